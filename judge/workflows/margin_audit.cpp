#include "judge/workflows/margin_audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "judge/grading/grade.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// The limits that a setter would write, in order.
std::vector<Duration> round_limits() {
  std::vector<Duration> limits{100ms, 200ms, 300ms, 500ms, 700ms, 1s, 1500ms};
  for (Duration limit = 2s; limit <= 600s; limit += limit < 10s ? 1s : 5s) limits.push_back(limit);
  return limits;
}

/// The round limit nearest to the present one that leaves room on both sides.
std::optional<Duration> suggest_limit(const TimeMargin& margin, const Timing& timing) {
  const auto is_safe = [&](Duration limit) {
    const bool parts = !margin.fastest_too_slow || margin.cut_short ||
                       scaled(limit, timing.margin) <= *margin.fastest_too_slow;
    return parts && limit >= scaled(margin.slowest_accepted, timing.room);
  };
  if (is_safe(margin.limit)) return margin.limit;
  std::vector<Duration> safe = round_limits();
  std::erase_if(safe, std::not_fn(is_safe));
  if (safe.empty()) return std::nullopt;
  return std::ranges::min(safe, {}, [&](Duration limit) { return std::chrono::abs(limit - margin.limit); });
}

/// The tests that a wrong solution is known to fail.
struct KnownFailures {
  std::set<Hash> inputs;
  std::string last;    ///< The name of one of them.
  Duration longest{};  ///< Its longest run out of time.
  bool only_slow = true;
};

class MarginAudit {
 public:
  MarginAudit(const PreparedProblem& prepared, const std::vector<Test>& tests, VerifyResult& report)
      : prepared_(prepared),
        tests_(tests),
        report_(report),
        timing_(prepared.problem.timing.value_or(Timing())) {
    const Problem& problem = prepared.problem;
    margin_.limit = problem.limits.cpu;
    // Where a package's margin is only advice, a run that was stopped as usual is taken to keep it.
    const double usual = seconds(problem.limits.kill_after()) / seconds(margin_.limit);
    far_too_slow_ = problem.timing && !timing_.strict ? std::min(usual, timing_.margin) : timing_.margin;
  }

  void run() {
    for (const SolutionCheck& check : report_.solutions) {
      const Source* source = source_of(check.result.path);
      if (source == nullptr || check.role == SolutionCheck::Role::naive || !check.as_expected) continue;
      if (check.must_pass) measure_accepted(*source, check.result);
      if (!check.must_pass && check.result.first_failure() != nullptr) measure_wrong(*source, check.result);
    }
    if (slowest_.empty()) return;
    margin_.suggested = suggest_limit(margin_, timing_);
    report_.margin = margin_;
    const std::string hint = margin_.suggested
                                 ? "a limit of " + to_text(*margin_.suggested) + " would be safer"
                                 : "no limit is safe on both sides; try 'gavel hack' for harder tests";
    if (!timing_.strict_room && scaled(margin_.slowest_accepted, timing_.room) > margin_.limit) {
      report_.warnings.push_back(
          {{slowest_},
           fmt::format("should pass, but takes {:.0f}% of the time limit", percent(margin_.slowest_accepted)),
           hint});
    }
    // A problem that states its own margin has it among its expectations.
    if (margin_.fastest_too_slow && !margin_.cut_short && !prepared_.problem.timing) {
      report_.warnings.push_back({{fastest_},
                                  fmt::format("should be too slow, but takes only {:.0f}% of the time limit",
                                              percent(*margin_.fastest_too_slow)),
                                  hint});
    }
  }

 private:
  double percent(Duration time) const { return 100 * seconds(time) / seconds(margin_.limit); }

  /// Null if it is not a program: a submission may be a folder of outputs.
  const Source* source_of(const std::filesystem::path& path) const {
    const Problem& problem = prepared_.problem;
    if (problem.reference && problem.reference->path == path) return &*problem.reference;
    for (const ExpectedSolution& solution : problem.solutions) {
      if (solution.source.path == path && !problem.output_only()) return &solution.source;
    }
    return nullptr;
  }

  Duration unscaled(const Source& source, Duration time) const {
    return scaled(time, 1 / prepared_.builder.plan(source).settings.time_multiplier);
  }

  void measure_accepted(const Source& source, const SubmissionResult& result) {
    const Duration time = unscaled(source, result.longest_time());
    if (time < margin_.slowest_accepted) return;
    margin_.slowest_accepted = time;
    slowest_ = source.path;
  }

  /// Notes the failures among `tests`, and returns those that were not run.
  std::vector<Test> note_failures(const Source& source, const std::vector<Test>& tests,
                                  const SubmissionResult& result, KnownFailures& failures) const {
    std::vector<Test> unrun;
    for (std::size_t index = 0; index < tests.size(); ++index) {
      const TestResult& test = result.tests[index];
      if (test.verdict == Verdict::SKIP) unrun.push_back(tests[index]);
      if (!is_rejection(test.verdict) && test.fraction.value_or(1) == 1 && !test.points) continue;
      failures.inputs.insert(tests[index].input.hash);
      failures.last = test.name;
      if (!is_rejection(test.verdict)) continue;
      // One that was stopped for sleeping has no time to compare.
      const Duration time = unscaled(source, test.cpu);
      failures.only_slow &= test.verdict == Verdict::TLE && time > margin_.limit;
      failures.longest = std::max(failures.longest, time);
    }
    return unrun;
  }

  bool is_far_too_slow(const KnownFailures& failures) const {
    return failures.longest >= scaled(margin_.limit, 0.99 * far_too_slow_);
  }

  void measure_wrong(const Source& source, const SubmissionResult& result) {
    KnownFailures failures;
    std::vector<Test> unrun = note_failures(source, tests_, result, failures);
    // One that was not expected to be slow was stopped too early to tell by how much.
    for (std::size_t index = 0; index < tests_.size() && failures.only_slow && !is_far_too_slow(failures);
         ++index) {
      if (result.tests[index].verdict == Verdict::TLE) unrun.push_back(tests_[index]);
    }
    // A wrong answer is the cheapest to find on a small test, and slowness the likeliest on a large one.
    std::ranges::stable_sort(unrun, {}, [](const Test& test) { return test.input.size; });
    if (failures.only_slow) std::ranges::reverse(unrun);
    const std::vector<Verdict> rejections{Verdict::WA, Verdict::TLE, Verdict::MLE, Verdict::OLE, Verdict::RE};
    const Submission submission{source, TestSelection::all, rejections, far_too_slow_, false};
    // Where verdicts are passed up the score tree, a part of the tests cannot be graded alone.
    while (!unrun.empty() && !prepared_.problem.scoring.verdict_from_root &&
           (failures.inputs.size() < 2 || (failures.only_slow && !is_far_too_slow(failures)))) {
      std::vector<Test> rest =
          note_failures(source, unrun, grade(prepared_, unrun, {submission}, Reuse::yes)[0], failures);
      if (rest.size() == unrun.size()) break;
      unrun = std::move(rest);
    }
    if (unrun.empty() && failures.inputs.size() == 1 && tests_.size() > 1) {
      report_.warnings.push_back({{source.path},
                                  "only one test catches it: " + failures.last,
                                  "add another, so that a slightly different mistake is caught too"});
    }
    if (failures.inputs.empty() || !failures.only_slow ||
        failures.longest >= margin_.fastest_too_slow.value_or(Duration::max()))
      return;
    margin_.fastest_too_slow = failures.longest;
    margin_.cut_short = is_far_too_slow(failures);
    fastest_ = source.path;
  }

  const PreparedProblem& prepared_;
  const std::vector<Test>& tests_;
  VerifyResult& report_;
  Timing timing_;
  double far_too_slow_ = 1;  ///< A run of this many times the limit is far too slow.
  TimeMargin margin_;
  std::string slowest_;  ///< The accepted solution that sets the margin.
  std::string fastest_;  ///< The too-slow one that does.
};

}  // namespace

void audit_margins(const PreparedProblem& prepared, const std::vector<Test>& tests, VerifyResult& report) {
  MarginAudit(prepared, tests, report).run();
}

}  // namespace gavel
