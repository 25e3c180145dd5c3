#include "judge/report/judging_facts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/report/rows.hpp"

namespace gavel::report {
namespace {

/// Outputs that were handed in, and runs that the machine could not start, have no time or memory.
bool was_measured(const TestResult& test) { return test.cpu.count() > 0 || test.memory.count > 0; }

std::string at_least_if(bool is_bound, const std::string& amount) {
  return is_bound ? "≥ " + amount : amount;
}

std::size_t reused_tests(const SubmissionResult& result) {
  return std::ranges::count_if(result.tests, &TestResult::reused);
}

std::string reuse_words(std::size_t count) {
  return count == 0 ? "" : counted(count, "result") + " reused from earlier runs";
}

}  // namespace

std::string shown_time(const TestResult& test) {
  if (test.waited) return "stopped";
  return was_measured(test) ? at_least_if(test.stopped, to_text(test.cpu)) : "";
}

std::string shown_memory(const TestResult& test) {
  return was_measured(test) ? at_least_if(test.verdict == Verdict::MLE, to_text(test.memory)) : "";
}

std::string shown_time(const SubmissionResult& result) {
  const auto any = [&](auto holds) { return std::ranges::any_of(result.tests, holds); };
  const bool too_slow =
      any([](const TestResult& test) { return test.verdict == Verdict::TLE && !test.waited; });
  if (any(&TestResult::waited) && !too_slow) return "stopped";
  return any(was_measured) ? at_least_if(any(&TestResult::stopped), to_text(result.longest_time())) : "";
}

std::string shown_memory(const SubmissionResult& result) {
  if (std::ranges::none_of(result.tests, was_measured)) return "";
  return at_least_if(std::ranges::count(result.tests, Verdict::MLE, &TestResult::verdict) > 0,
                     to_text(result.most_memory()));
}

std::string shown_score(const SubmissionResult& result) {
  return result.verdict == Verdict::JE ? "?" : number_text(result.score);
}

RowFacts row_facts(const SubmissionResult& result, const std::filesystem::path& folder) {
  return {result.path.lexically_proximate(folder),
          {std::string(name_of(result.verdict)), tone_of(result.verdict)},
          shown_score(result),
          shown_time(result),
          shown_memory(result),
          gist(result)};
}

RowFacts row_facts(const SolutionCheck& check, const std::filesystem::path& folder) {
  const SubmissionResult& result = check.result;
  RowFacts row = row_facts(result, folder);
  row.verdict.tone = check.as_expected ? Tone::good : Tone::bad;
  row.note = check.role == SolutionCheck::Role::reference ? "the reference" : "";
  if (check.role == SolutionCheck::Role::naive) {
    row.note = fmt::format("the naive solver: agrees on {} of {}",
                           std::ranges::count(result.tests, Verdict::AC, &TestResult::verdict),
                           counted(result.tests.size(), "test"));
    row.score.clear();
  } else if (const TestResult* failure = result.first_failure()) {
    row.note = "on test " + failure->name;
  }
  return row;
}

Table::Cell group_share(const GroupResult& group) {
  // A checker may give points in a group that states no worth, or more than it states.
  const bool has_worth = group.points > 0 && group.earned <= group.points;
  if (!has_worth) return group_outcome(group);
  return {number_text(group.earned) + " of " + number_text(group.points),
          group.earned == group.points ? Tone::good : Tone::bad, true};
}

Table::Cell group_outcome(const GroupResult& group) {
  const bool scored = group.earned != 0 || (group.verdict == Verdict::AC && group.points > 0);
  if (!scored) return {std::string(name_of(group.verdict)), tone_of(group.verdict), true};
  return {number_text(group.earned), group.earned >= group.points ? Tone::good : Tone::doubtful, true};
}

Table group_table(const VerifyResult& result) {
  Table table;
  if (result.solutions.empty() || result.solutions[0].result.groups.size() < 2) return table;
  std::vector<Table::Cell> names{{"by group", Tone::faint}};
  for (const GroupResult& group : result.solutions[0].result.groups)
    names.push_back({std::filesystem::path(group.name).filename(), Tone::faint, true});
  table.add(std::move(names));
  for (const SolutionCheck& check : result.solutions) {
    if (check.role == SolutionCheck::Role::naive) continue;
    std::vector<Table::Cell> cells{{check.result.path.lexically_proximate(result.folder)}};
    for (const GroupResult& group : check.result.groups) cells.push_back(group_outcome(group));
    table.add(std::move(cells));
  }
  return table;
}

std::string acceptance_text(const std::vector<SubmissionResult>& submissions) {
  const auto count = [&](Verdict verdict) -> std::size_t {
    return std::ranges::count(submissions, verdict, &SubmissionResult::verdict);
  };
  // A class list adds a row for each student who has no submission.
  const std::size_t absent = count(Verdict::SKIP);
  return fmt::format("{} of {} accepted{}", with_commas(count(Verdict::AC)),
                     counted(submissions.size() - absent, "submission"),
                     absent == 0 ? "" : "; " + counted(absent, "student") + " with none");
}

std::string reuse_text(const std::vector<SubmissionResult>& submissions) {
  std::size_t count = 0;
  for (const SubmissionResult& result : submissions) count += reused_tests(result);
  return reuse_words(count);
}

std::string extent_text(const VerifyResult& result) {
  if (result.obstacle != VerifyResult::Obstacle::none && result.tests == 0) return "not examined";
  return counted(result.tests, "test") +
         (result.self_tests == 0 ? "" : ", " + counted(result.self_tests, "self-test")) +
         (result.limit_derived ? "; the solutions give a time limit of " + to_text(result.time_limit) : "");
}

std::string margin_text(const TimeMargin& margin) {
  std::string text = fmt::format("Time limit {}: the slowest accepted run takes {}", to_text(margin.limit),
                                 to_text(margin.slowest_accepted));
  if (margin.fastest_too_slow) {
    text += fmt::format(", the fastest too-slow solution {}{}", margin.cut_short ? "over " : "",
                        to_text(*margin.fastest_too_slow));
  }
  return text + (margin.suggested ? "; suggested limit " + to_text(*margin.suggested) : "");
}

std::vector<Sentence> remarks(const VerifyResult& result) {
  std::vector<Sentence> all;
  const auto add = [&](const char* label, Tone tone, const std::vector<Diagnostic>& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) all.push_back({label, tone, diagnostic.text()});
  };
  add("not checked: ", Tone::doubtful, result.unchecked);
  add("warning: ", Tone::doubtful, result.warnings);
  add("error: ", Tone::bad, result.errors);
  return all;
}

Sentence conclusion(const VerifyResult& result) {
  Sentence sentence{"OK", Tone::good};
  if (!result.ok()) sentence = {"FAILED", Tone::bad, " with " + counted(result.errors.size(), "error")};
  if (!result.unchecked.empty())
    sentence.rest += "; " + counted(result.unchecked.size(), "part") + " not checked";
  std::size_t reused = 0;
  for (const SolutionCheck& check : result.solutions) reused += reused_tests(check.result);
  if (reused > 0) sentence.rest += "; " + reuse_words(reused);
  return sentence;
}

}  // namespace gavel::report
