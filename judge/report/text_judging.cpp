// Terminal views of judged submissions and verified problems.

#include <fmt/core.h>

#include <algorithm>

#include "checkers/text.hpp"
#include "judge/report/contestant.hpp"
#include "judge/report/rows.hpp"
#include "judge/report/terminal.hpp"
#include "judge/report/text.hpp"

namespace gavel::report {
namespace {

using Cell = Table::Cell;

/// With more submissions than this, each gets a row and not a table of its tests.
constexpr std::size_t kMostInDetail = 3;

Cell cell(Verdict verdict) { return {std::string(name_of(verdict)), tone_of(verdict)}; }
Cell right(std::string text) { return {std::move(text), Tone::plain, true}; }

std::size_t reused(const SubmissionResult& result) {
  return std::ranges::count_if(result.tests, &TestResult::reused);
}

std::string reuse_note(std::size_t count) {
  return count == 0 ? "" : counted(count, "result") + " reused from earlier runs";
}

std::vector<Cell> summary(const SubmissionResult& result, std::string name) {
  const bool ran = was_run(result);
  return {{std::move(name)},
          cell(result.verdict),
          right(number_text(result.score)),
          right(ran ? to_text(result.longest_time()) : ""),
          right(ran ? to_text(result.most_memory()) : "")};
}

std::vector<Cell> heading(const char* first) {
  return {{first, Tone::faint},
          {"verdict", Tone::faint},
          {"score", Tone::faint, true},
          {"time", Tone::faint, true},
          {"memory", Tone::faint, true}};
}

std::string class_table(const std::vector<SubmissionResult>& submissions) {
  const std::filesystem::path folder = shared_folder(submissions);
  Table table;
  table.add(heading("submission"));
  for (const SubmissionResult& result : submissions)
    table.add(summary(result, result.path.lexically_proximate(folder)), printable(gist(result), 200));
  return table.text() + fmt::format("{} of {} accepted\n",
                                    std::ranges::count(submissions, Verdict::AC, &SubmissionResult::verdict),
                                    counted(submissions.size(), "submission"));
}

void add_check(Table& table, const SolutionCheck& check, const std::filesystem::path& folder) {
  const SubmissionResult& result = check.result;
  std::vector<Cell> cells = summary(result, result.path.lexically_proximate(folder));
  cells[1].tone = check.as_expected ? Tone::good : Tone::bad;
  std::string note = check.role == SolutionCheck::Role::reference ? "the reference" : "";
  if (check.role == SolutionCheck::Role::naive) {
    note = fmt::format("the naive solver: agrees on {} of {}",
                       std::ranges::count(result.tests, Verdict::AC, &TestResult::verdict),
                       counted(result.tests.size(), "test"));
    cells[2].text.clear();
  } else if (const TestResult* failure = result.first_failure()) {
    note = "on test " + failure->name;
  }
  table.add(std::move(cells), check.as_expected ? note : "NOT AS EXPECTED " + note);
}

/// What each solution gets in each group: its points, or else why it has none.
std::string group_table(const VerifyResult& result) {
  if (result.solutions.empty() || result.solutions[0].result.groups.size() < 2) return "";
  Table table;
  std::vector<Cell> names{{"by group", Tone::faint}};
  for (const GroupResult& group : result.solutions[0].result.groups)
    names.push_back({std::filesystem::path(group.name).filename(), Tone::faint, true});
  table.add(std::move(names));
  for (const SolutionCheck& check : result.solutions) {
    if (check.role == SolutionCheck::Role::naive) continue;
    std::vector<Cell> cells{{check.result.path.lexically_proximate(result.folder)}};
    for (const GroupResult& group : check.result.groups) {
      const bool scored = group.earned != 0 || (group.verdict == Verdict::AC && group.points > 0);
      const Tone tone = group.earned >= group.points ? Tone::good : Tone::doubtful;
      cells.push_back({scored ? number_text(group.earned) : std::string(name_of(group.verdict)),
                       scored ? tone : tone_of(group.verdict), true});
    }
    table.add(std::move(cells));
  }
  return "\n" + table.text();
}

std::string margin_line(const TimeMargin& margin) {
  std::string text = fmt::format("Time limit {}: the slowest accepted run takes {}", to_text(margin.limit),
                                 to_text(margin.slowest_accepted));
  if (margin.fastest_too_slow) {
    text += fmt::format(", the fastest too-slow solution {}{}", margin.cut_short ? "over " : "",
                        to_text(*margin.fastest_too_slow));
  }
  return text + (margin.suggested ? "; suggested limit " + to_text(*margin.suggested) + "\n" : "\n");
}

}  // namespace

std::string submission_text(const SubmissionResult& result, const std::string& details) {
  std::string text = printable(result.path.string()) +
                     (result.language.empty() ? "" : " (" + printable(result.language) + ")") + "\n";
  const std::string verdict = tinted(name_of(result.verdict), tone_of(result.verdict));
  if (!was_run(result)) {
    // A compiler's lines are not indented, so that an editor can follow them.
    const std::string indent = result.verdict == Verdict::CE ? "" : "  ";
    return text + indent + safe_lines(result.message, indent) + "\n" + verdict + ", score 0\n";
  }

  Table tests;
  for (const TestResult& test : result.tests) {
    if (test.verdict == Verdict::SKIP) {
      tests.add({{test.name, Tone::faint}, cell(test.verdict)});
    } else {
      tests.add({{test.name}, cell(test.verdict), right(to_text(test.cpu)), right(to_text(test.memory))},
                test.message);
    }
  }
  Table groups;
  for (const GroupResult& group : result.groups) {
    groups.add({{"group " + group.name},
                {number_text(group.earned) + " of " + number_text(group.points),
                 group.earned == group.points ? Tone::good : Tone::bad, true}});
  }
  const auto failure = std::ranges::find(result.tests, result.verdict, &TestResult::verdict);
  const bool names_test = result.verdict != Verdict::AC && failure != result.tests.end();
  return text + tests.text() + groups.text() + details +
         fmt::format("{}{}, score {}; at most {} and {}\n", verdict,
                     names_test ? " on test " + printable(failure->name) : "", number_text(result.score),
                     to_text(result.longest_time()), to_text(result.most_memory()));
}

std::string text(const std::vector<SubmissionResult>& submissions) {
  std::string text = submissions.size() > kMostInDetail ? class_table(submissions) : "";
  std::size_t from_cache = 0;
  for (const SubmissionResult& result : submissions) {
    if (submissions.size() <= kMostInDetail) text += (text.empty() ? "" : "\n") + submission_text(result, "");
    from_cache += reused(result);
  }
  return text + (from_cache == 0 ? "" : reuse_note(from_cache) + "\n");
}

std::string text(const VerifyResult& result) {
  std::string text = fmt::format(
      "{} ({}): {}{}{}\n", printable(result.name), printable(result.folder.string()),
      counted(result.tests, "test"),
      result.self_tests == 0 ? "" : ", " + counted(result.self_tests, "self-test"),
      result.limit_derived ? "; the solutions give a time limit of " + to_text(result.time_limit) : "");
  Table table;
  if (!result.solutions.empty()) table.add(heading("solution"));
  std::size_t from_cache = 0;
  for (const SolutionCheck& check : result.solutions) {
    add_check(table, check, result.folder);
    from_cache += reused(check.result);
  }
  text += table.text() + group_table(result);
  if (result.margin) text += margin_line(*result.margin);
  for (const Diagnostic& part : result.unchecked)
    text += tinted("not checked: ", Tone::doubtful) + safe_lines(part.text(), "    ") + "\n";
  for (const Diagnostic& warning : result.warnings)
    text += tinted("warning: ", Tone::doubtful) + safe_lines(warning.text(), "    ") + "\n";
  for (const Diagnostic& error : result.errors)
    text += tinted("error: ", Tone::bad) + safe_lines(error.text(), "    ") + "\n";
  text += result.ok() ? tinted("OK", Tone::good)
                      : tinted("FAILED", Tone::bad) + " with " + counted(result.errors.size(), "error");
  if (!result.unchecked.empty()) text += "; " + counted(result.unchecked.size(), "part") + " not checked";
  return text + (from_cache == 0 ? "" : "; " + reuse_note(from_cache)) + "\n";
}

std::string text(const Judgement& judgement) {
  return tinted(name_of(judgement.verdict), tone_of(judgement.verdict)) +
         (judgement.message.empty() ? "" : ": ") + safe_lines(judgement.message, "    ") + "\n";
}

}  // namespace gavel::report
