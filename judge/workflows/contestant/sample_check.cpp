#include "judge/workflows/contestant/sample_check.hpp"

#include <chrono>
#include <utility>
#include <variant>

#include "checkers/text.hpp"
#include "judge/grading/checking/checker_hint.hpp"
#include "judge/grading/test_file.hpp"
#include "judge/grading/validation.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostCheckedSamples = 5;
/// A brute force need not finish a sample, so the check stops at the first one that takes longer than this.
constexpr Duration kTimeForSample = std::chrono::seconds(1);

KnownCase known_case_of(const Problem& problem, const TestSpec& test) {
  const auto data_in = [&](const fs::path& file) { return as_test_data(problem, read_file(file), file); };
  const auto data_of = [&](const std::string& text) { return as_test_data(problem, Blob(text), test.name); };
  const auto* file = std::get_if<FileInput>(&test.input);
  KnownCase known{"the test " + printable(test.name),
                  file != nullptr ? data_in(file->file) : data_of(std::get<LiteralInput>(test.input).text),
                  std::nullopt};
  if (test.answer_text) known.answer = data_of(*test.answer_text);
  if (!test.answer.empty()) known.answer = data_in(test.answer);
  return known;
}

class SampleChecker {
 public:
  SampleChecker(const StressTarget& target, const ProgramPair& pair, bool trusts_other)
      : target_(target), pair_(pair), trusts_other_(trusts_other) {}

  SampleCheck result;

  /// Returns false if a program was too slow.
  bool check(const KnownCase& known) {
    const FreshRuns runs = target_.compare(known.input.view(), {.cpu_cap = kTimeForSample});
    if (!runs.solution) {
      check_solution_alone(known, runs.finding);
      return runs.finding.has_value();
    }
    if (runs.solution->timed_out()) return false;
    if (runs.reference) result.answers.emplace_back(runs.answer.view());
    if (runs.finding) {
      if (runs.finding->fault == Fault::of(Verdict::WA)) require_right_reference(known, runs);
      if (!result.differing || known.input.view().size() < result.differing->input.view().size())
        result.differing = known;
    } else if (const auto error = error_in(known, runs.solution->output)) {
      note(printable(pair_.solution_path().string()) + " gets WA on " + known.name +
           (pair_.against != nullptr ? ", as does " + printable(pair_.against_path().string()) : "") + ": " +
           printable(*error) + ".");
    }
    return true;
  }

  /// The second program may be written for the bounds of the search alone, so it is not run.
  bool check_outside_bounds(const KnownCase& known) {
    if (!known.answer) return true;
    const FreshRuns runs =
        target_.compare(known.input.view(), {.cpu_cap = kTimeForSample, .use_reference = false});
    if (!runs.solution || runs.solution->timed_out()) return false;
    if (const auto failure = failure_alone(known, runs)) {
      note(printable(pair_.solution_path().string()) + " gets " + std::string(name_of(failure->verdict)) +
           " on " + known.name +
           ", which is not among the inputs of this search: " + printable(failure->message) + ".");
    }
    return true;
  }

 private:
  /// How the solution has failed a case on which it ran alone, if it has.
  std::optional<Judgement> failure_alone(const KnownCase& known, const FreshRuns& runs) const {
    if (runs.finding) return Judgement{runs.finding->fault.verdict, runs.finding->message};
    const std::optional<std::string> error = error_in(known, runs.solution->output);
    return error ? std::optional(Judgement{Verdict::WA, *error}) : std::nullopt;
  }

  /// What the checker says, if the case has an answer and the output is wrong.
  std::optional<std::string> error_in(const KnownCase& known, const Blob& output) const {
    if (!known.answer) return std::nullopt;
    Judgement judgement = target_.checker.check(known.input, output, *known.answer);
    if (judgement.verdict != Verdict::WA) return std::nullopt;
    return std::move(judgement.message);
  }

  void note(std::string caveat) {
    if (result.caveats.empty()) result.caveats.push_back(std::move(caveat));
  }

  void require_right_reference(const KnownCase& known, const FreshRuns& runs) const {
    if (trusts_other_ || !runs.reference || error_in(known, runs.solution->output)) return;
    const std::optional<std::string> error = error_in(known, runs.answer);
    if (!error) return;
    const std::string hint = checker_hint(target_.checker.comparison(target_.prepared.problem.usual),
                                          runs.answer.view(), known.answer.value_or(Blob()).view());
    throw UserError({pair_.against_path()},
                    "the program to compare with gets WA on " + known.name +
                        ", which the solution passes: " + printable(*error),
                    hint.empty() ? "mend it, narrow the bounds with --set, or give --checker if several "
                                   "answers are right"
                                 : hint.substr(1));
  }

  void check_solution_alone(const KnownCase& known, const std::optional<Finding>& of_reference) {
    if (of_reference) {
      note(printable(pair_.against_path().string()) + " gets " +
           std::string(name_of(of_reference->fault.verdict)) + " on " + known.name +
           ", so its other failures may be its own fault too.");
    }
    const FreshRuns runs =
        target_.compare(known.input.view(), {.cpu_cap = kTimeForSample, .use_reference = false});
    if (result.uncompared_failure || !runs.solution || runs.solution->timed_out()) return;
    const std::optional<Judgement> failure = failure_alone(known, runs);
    if (!failure) return;
    result.uncompared_failure = Diagnostic{
        {pair_.solution_path()},
        "gets " + std::string(name_of(failure->verdict)) + " on " + known.name + ", for which " +
            printable(pair_.against_path().string()) + " gives no answer: " + printable(failure->message),
        "'gavel judge' shows that test"};
  }

  const StressTarget& target_;
  const ProgramPair& pair_;
  bool trusts_other_;
};

}  // namespace

std::vector<KnownCase> known_cases(const Problem& problem, const StressOptions& options) {
  std::vector<KnownCase> cases;
  for (const TestSpec& test : options.samples) {
    if (problem.is_interactive_or_multi_pass() || cases.size() == kMostCheckedSamples) break;
    try {
      cases.push_back(known_case_of(problem, test));
    } catch (const UserError&) {
      // Beside a description that the user gave, the files that lie about need not be tests at all.
      if (options.inference) throw;
    }
  }
  return cases;
}

SampleCheck check_samples(const StressTarget& target, const ProgramPair& pair,
                          const std::vector<KnownCase>& cases, bool trusts_other) {
  SampleChecker checker(target, pair, trusts_other);
  for (const KnownCase& known : cases) {
    const bool is_within =
        (target.inferred && !target.narrowed) ||
        (target.description && !input::validate(*target.description, known.input.view(), ""));
    if (!(is_within ? checker.check(known) : checker.check_outside_bounds(known))) break;
  }
  return std::move(checker.result);
}

}  // namespace gavel
