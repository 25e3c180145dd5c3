#include "judge/workflows/expectations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "judge/problem/pattern.hpp"

namespace gavel {
namespace {

using Verdicts = std::vector<Verdict>;

bool has(const Verdicts& verdicts, Verdict verdict) { return std::ranges::count(verdicts, verdict) > 0; }

/// The verdicts joined by "or". OLE is left out beside WA or RE, since other systems count it as one of
/// those.
std::string either(const Verdicts& verdicts) {
  std::string text;
  for (const Verdict verdict : verdicts) {
    if (verdict == Verdict::OLE && (has(verdicts, Verdict::WA) || has(verdicts, Verdict::RE))) continue;
    text += (text.empty() ? "" : " or ") + std::string(name_of(verdict));
  }
  return text;
}

std::string outcome_of(const TestResult& test) {
  return fmt::format("it gets {}: test {}{}{}", name_of(test.verdict), test.name,
                     test.message.empty() ? "" : ": ", test.message);
}

/// There is some slack, because expected scores are written with few decimals.
bool within(double score, std::pair<double, double> range) {
  const double slack = 1e-4 + 1e-9 * std::abs(score);
  return score >= range.first - slack && score <= range.second + slack;
}

std::string score_text(std::pair<double, double> range) {
  return range.first == range.second ? fmt::format("score {:g}", range.first)
                                     : fmt::format("score {:g}..{:g}", range.first, range.second);
}

/// What one expectation asks for, such as "few: WA, score 0".
std::string demands_of(const Expectation& wanted) {
  std::string text;
  const auto add = [&](const std::string& demand) { text += (text.empty() ? "" : ", ") + demand; };
  if (!wanted.verdicts.empty()) add(either(wanted.verdicts));
  Verdicts failures = wanted.permitted;
  std::erase(failures, Verdict::AC);
  if (!wanted.permitted.empty() && failures.empty()) {
    add("AC");
  } else if (!failures.empty() && either(failures) == either(wanted.required)) {
    add(either(failures) + " and no other failure");
  } else {
    if (!wanted.required.empty()) add(either(wanted.required) + " on some test");
    if (!wanted.permitted.empty()) add(either(wanted.permitted) + " on each test");
  }
  if (wanted.score) add(score_text(*wanted.score));
  if (wanted.short_of_best) add("less than the best score");
  if (!wanted.message.empty()) add("the message '" + wanted.message + "'");
  return text.empty() || wanted.tests.empty() ? text : wanted.tests + ": " + text;
}

/// One expectation, and the part of a result that it speaks of.
class ExpectationCheck {
 public:
  ExpectationCheck(const Problem& problem, const Expectation& wanted, const SubmissionResult& got)
      : problem_(problem), wanted_(wanted), got_(got) {
    for (const TestResult& test : got.tests) {
      if (covers(wanted.tests, test.name)) tests_.push_back(&test);
    }
    for (const GroupResult& group : got.groups) {
      const bool named = group.name == wanted.tests || (wanted.score && covers(wanted.tests, group.name));
      if (named && !wanted.tests.empty()) groups_.push_back(&group);
    }
    if (tests_.empty() && !groups_.empty()) find_tests_of_group();
  }

  std::vector<std::string> differences() {
    if (tests_.empty() && groups_.empty())
      return {"what it should get on '" + wanted_.tests + "' cannot hold: no test is named so"};
    if (!wanted_.verdicts.empty()) compare_verdict();
    compare_tests();
    if (wanted_.score) compare_score(*wanted_.score);
    const std::optional<double> best = problem_.scoring.best_score();
    if (wanted_.short_of_best && best && within(got_.score, {*best, *best}))
      differ("get a part of the score", "it gets all of it");
    return differences_;
  }

 private:
  /// For a group whose tests do not have its name in theirs.
  void find_tests_of_group() {
    const std::vector<Group>& groups = problem_.scoring.groups;
    const std::size_t number = std::ranges::find(groups, wanted_.tests, &Group::name) - groups.begin();
    std::set<std::string> names;
    for (const TestSpec& test : problem_.tests) {
      if (number < groups.size() && std::ranges::count(test.groups, number) > 0) names.insert(test.name);
    }
    for (const TestResult& test : got_.tests) {
      if (names.contains(test.name)) tests_.push_back(&test);
    }
  }

  void differ(const std::string& should, const std::string& but) {
    const std::string where = wanted_.tests.empty() ? "" : " in " + wanted_.tests;
    differences_.push_back("should " + should + where + ", but " + but);
  }

  void compare_verdict() {
    const Verdict verdict = groups_.empty() ? got_.root_verdict.value_or(got_.verdict) : groups_[0]->verdict;
    if (has(wanted_.verdicts, verdict)) return;
    const std::string name(name_of(verdict));
    const bool passes = got_.verdict == Verdict::AC;
    differ("get " + either(wanted_.verdicts),
           passes                   ? "it passes every test"
           : !groups_.empty()       ? "it gets " + name
           : verdict == Verdict::AC ? fmt::format("it is accepted with a score of {:g}", got_.score)
                                    : "it gets " + name + ": " + got_.message);
  }

  void compare_tests() {
    const auto any = [&](auto holds) { return std::ranges::find_if(tests_, holds); };
    const auto forbidden = any([&](const TestResult* test) {
      return test->verdict != Verdict::SKIP && !has(wanted_.permitted, test->verdict);
    });
    if (!wanted_.permitted.empty() && forbidden != tests_.end()) {
      differ((wanted_.permitted.size() == 1 ? "get " : "get only ") + either(wanted_.permitted),
             outcome_of(**forbidden));
    } else if (!wanted_.required.empty() && any([&](const TestResult* test) {
                                              return has(wanted_.required, test->verdict);
                                            }) == tests_.end()) {
      const auto failure = any([](const TestResult* test) { return is_rejection(test->verdict); });
      differ("get " + either(wanted_.required),
             failure == tests_.end() ? "it passes every test" : outcome_of(**failure));
    }
    if (any([&](const TestResult* test) {
          return std::ranges::count(test->expected_messages, wanted_.message) > 0;
        }) == tests_.end() &&
        !wanted_.message.empty())
      differ("be told '" + wanted_.message + "'", "no message has that");
  }

  void compare_score(std::pair<double, double> range) {
    // A pattern that matches several groups applies to each of them, but the name of the folder that holds
    // them all stands for the whole score.
    const bool whole = groups_.empty() || std::ranges::all_of(groups_, [&](const GroupResult* group) {
                         return group->name.starts_with(wanted_.tests + "/");
                       });
    std::vector<double> scores;
    for (const GroupResult* group : groups_) scores.push_back(group->earned);
    if (whole) scores = {got_.score};
    for (const double score : scores) {
      if (within(score, range)) continue;
      differ(score_text(range), fmt::format("it scores {:g}", score));
    }
  }

  const Problem& problem_;
  const Expectation& wanted_;
  const SubmissionResult& got_;
  std::vector<const TestResult*> tests_;
  std::vector<const GroupResult*> groups_;
  std::vector<std::string> differences_;
};

void check_margin(const Problem& problem, const SubmissionResult& got, VerifyResult& report) {
  const Timing& timing = *problem.timing;
  const auto slowest = std::ranges::max_element(got.tests, {}, &TestResult::cpu);
  // A run that was stopped would have taken longer still.
  const bool seen =
      slowest->cpu > problem.limits.cpu && (timing.strict || slowest->cpu <= problem.limits.kill_after());
  if (!seen || slowest->cpu >= scaled(problem.limits.cpu, timing.margin)) return;
  (timing.strict ? report.errors : report.warnings)
      .push_back({{got.path},
                  fmt::format("takes only {}, and should take {:g} times the time limit of {}",
                              to_text(slowest->cpu), timing.margin, to_text(problem.limits.cpu)),
                  "add a harder test"});
}

void check_room(const Problem& problem, const ExpectedSolution& solution, const SubmissionResult& got,
                VerifyResult& report) {
  Duration slowest{};
  for (const TestResult& test : got.tests) {
    const auto applies = [&](const std::string& pattern) { return covers(pattern, test.name); };
    if (std::ranges::any_of(solution.in_time_on, applies)) slowest = std::max(slowest, test.cpu);
  }
  const double room = problem.timing->room;
  if (scaled(slowest, room) <= problem.limits.cpu) return;
  report.errors.push_back(
      {{got.path},
       fmt::format("takes {}, and the time limit of {} should be at least {:g} times that", to_text(slowest),
                   to_text(problem.limits.cpu), room),
       "raise limits.time_limit, or lower ac_to_time_limit"});
}

}  // namespace

bool must_pass(const ExpectedSolution& solution) {
  const Verdicts accepted{Verdict::AC};
  if (std::ranges::any_of(solution.details, &Expectation::short_of_best)) return false;
  return solution.verdicts == accepted ||
         std::ranges::any_of(solution.details, [&](const Expectation& detail) {
           return detail.tests.empty() && detail.permitted == accepted;
         });
}

std::string expectation_text(const ExpectedSolution& solution) {
  std::string text = either(solution.verdicts);
  for (const Expectation& detail : solution.details) {
    if (const std::string demands = demands_of(detail); !demands.empty())
      text += (text.empty() ? "" : "; ") + demands;
  }
  return text;
}

bool check_expectations(const Problem& problem, const ExpectedSolution& solution, const SubmissionResult& got,
                        VerifyResult& report) {
  const auto judge_error = std::ranges::find(got.tests, Verdict::JE, &TestResult::verdict);
  if (got.verdict == Verdict::JE || judge_error != got.tests.end()) {
    report.errors.push_back(
        {{got.path},
         "cannot be judged: " + (got.verdict == Verdict::JE ? got.message : outcome_of(*judge_error))});
    return false;
  }
  if (got.verdict == Verdict::CE && solution.verdicts.empty()) {
    report.errors.push_back({{got.path}, "does not compile: " + got.message});
    return false;
  }
  const std::size_t errors = report.errors.size();
  std::vector<Expectation> all = solution.details;
  all.insert(all.begin(), {.verdicts = solution.verdicts});
  for (const Expectation& wanted : all) {
    for (const std::string& difference : ExpectationCheck(problem, wanted, got).differences())
      (wanted.advisory ? report.warnings : report.errors).push_back({{got.path}, difference});
  }
  const bool as_expected = report.errors.size() == errors;
  const std::optional<double> best = problem.scoring.best_score();
  if (as_expected && must_pass(solution) && best && !within(got.score, {*best, *best}))
    report.warnings.push_back(
        {{got.path},
         fmt::format("is accepted, but scores {:g} and not the best score, {:g}", got.score, *best)});
  if (as_expected && solution.too_slow && problem.timing) check_margin(problem, got, report);
  if (as_expected && problem.timing && problem.timing->strict_room)
    check_room(problem, solution, got, report);
  return as_expected;
}

}  // namespace gavel
