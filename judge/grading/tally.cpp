#include "judge/grading/tally.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "checkers/number.hpp"
#include "checkers/tokens.hpp"

namespace gavel {
namespace {

struct Mark {
  Verdict verdict = Verdict::AC;
  double score = 0;
};

/// A tally's program failed, or its score is out of range.
struct TallyFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::string_view word_for(Verdict verdict) {
  if (verdict == Verdict::RE || verdict == Verdict::MLE) return "RTE";
  return name_of(verdict == Verdict::OLE ? Verdict::WA : verdict);
}

Verdict ruling_on(const Tally& tally, const std::vector<Mark>& marks) {
  const auto has = [&](Verdict verdict) { return std::ranges::count(marks, verdict, &Mark::verdict) > 0; };
  if (tally.ruling == Tally::Ruling::accept || (tally.any_accepts && has(Verdict::AC))) return Verdict::AC;
  if (tally.ruling == Tally::Ruling::worst) {
    for (const Verdict verdict : {Verdict::RE, Verdict::MLE, Verdict::TLE, Verdict::OLE}) {
      if (has(verdict)) return verdict;
    }
  }
  const auto failed = std::ranges::find_if(marks, is_rejection, &Mark::verdict);
  return failed == marks.end() ? Verdict::AC : failed->verdict;
}

double total_of(const Tally& tally, const std::vector<Mark>& marks) {
  const auto [least, most] = std::ranges::minmax(marks, {}, &Mark::score);
  if (tally.total == Tally::Total::min) return least.score;
  if (tally.total == Tally::Total::max) return most.score;
  double sum = 0;
  for (const Mark& mark : marks) sum += mark.score;
  return tally.total == Tally::Total::sum ? sum : sum / static_cast<double>(marks.size());
}

class Count {
 public:
  Count(const PreparedProblem& prepared, const std::vector<Test>& tests, SubmissionResult& result)
      : prepared_(prepared), tallies_(prepared.problem.tallies), tests_(tests), result_(result) {}

  /// Counts the folder that holds the next test, and moves past all its tests.
  Mark count(std::size_t index) {
    const Tally& tally = tallies_[index];
    std::vector<Mark> marks;
    bool stopped = false;
    while (next_ < tests_.size() && tests_[next_].name().starts_with(tally.folder)) {
      if (stopped) {
        ++next_;
        continue;
      }
      const Mark mark = count_next_in(index);
      if (mark.verdict != Verdict::SKIP) marks.push_back(mark);
      stopped = tally.stops && is_rejection(mark.verdict);
    }
    if (marks.empty()) return {Verdict::SKIP};
    if (tally.last_only) marks = {marks.back()};
    const Mark mark =
        tally.program ? ask(*tally.program, marks) : Mark{ruling_on(tally, marks), total_of(tally, marks)};
    constexpr double kSlack = 1e-6;
    if (mark.verdict == Verdict::AC &&
        (mark.score < tally.lowest - kSlack || mark.score > tally.highest + kSlack)) {
      throw TallyFault(fmt::format("the score {} of data/{} is outside its range {}..{}", mark.score,
                                   tally.folder, tally.lowest, tally.highest));
    }
    if (tally.group) {
      result_.groups[*tally.group].verdict = mark.verdict;
      result_.groups[*tally.group].earned = mark.score;
    }
    return mark;
  }

 private:
  Mark count_next_in(std::size_t parent) {
    for (std::size_t index = parent + 1; index < tallies_.size(); ++index) {
      if (tests_[next_].name().starts_with(tallies_[index].folder)) return count(index);
    }
    const TestResult& test = result_.tests[next_++];
    const Tally& tally = tallies_[parent];
    if (test.verdict == Verdict::JE) throw TallyFault("test " + test.name + ": " + test.message);
    if (test.verdict != Verdict::AC) return {test.verdict, tally.rejected_score};
    return {Verdict::AC, test.earned(tally.accepted_score)};
  }

  Mark ask(const GeneratorCall& call, const std::vector<Mark>& marks) const {
    std::string lines;
    for (const Mark& mark : marks) lines += fmt::format("{} {}\n", word_for(mark.verdict), mark.score);
    const Hash key =
        Key("tally").add(prepared_.builder.plan(call.source).key).add(call.arguments).add(lines).hash();
    std::optional<Words> said = prepared_.runtime.cache.recall(key);
    if (!said) {
      Job job = prepared_.tool_job(call.source);
      job.add_arguments(call.arguments);
      const RunResult run = prepared_.runtime.runner.run(job.request(Blob(lines)));
      if (!run.succeeded()) throw TallyFault("the grader failed: " + describe_with_errors(run, job.limits));
      said = Words{std::string(run.output.view().substr(0, 100))};
      prepared_.runtime.cache.remember(key, *said);
    }
    TokenReader words(said->at(0));
    const std::string_view word = words.next();
    const std::optional<double> score = parse_real(words.next());
    for (const Verdict verdict : {Verdict::AC, Verdict::WA, Verdict::TLE, Verdict::RE}) {
      if (word == word_for(verdict) && score && words.next().empty()) return {verdict, *score};
    }
    throw TallyFault("the grader wrote '" + said->at(0) + "', not a verdict and a score");
  }

  const PreparedProblem& prepared_;
  const std::vector<Tally>& tallies_;
  const std::vector<Test>& tests_;
  SubmissionResult& result_;
  std::size_t next_ = 0;
};

}  // namespace

bool passes_rejection_on(const Tally& tally) {
  return !tally.program && !tally.any_accepts && !tally.last_only && tally.ruling != Tally::Ruling::accept;
}

void score_by_tallies(const PreparedProblem& prepared, const std::vector<Test>& tests,
                      SubmissionResult& result) {
  for (GroupResult& group : result.groups) group.earned = 0;
  result.score = 0;
  try {
    const Mark mark = Count(prepared, tests, result).count(0);
    if (mark.verdict != Verdict::SKIP) result.tallied = mark.verdict;
    if (mark.verdict == Verdict::AC) result.score = mark.score;
  } catch (const TallyFault& fault) {
    result.verdict = Verdict::JE;
    result.message = fault.what();
  }
}

}  // namespace gavel
