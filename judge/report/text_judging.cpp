// Terminal views of judged submissions and verified problems.

#include <fmt/core.h>

#include <algorithm>

#include "checkers/text.hpp"
#include "judge/report/contestant.hpp"
#include "judge/report/judging_facts.hpp"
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

std::vector<Cell> summary(const RowFacts& row) {
  return {{row.name}, row.verdict, right(row.score), right(row.time), right(row.memory)};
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
  for (const SubmissionResult& result : submissions) {
    const RowFacts row = row_facts(result, folder);
    table.add(summary(row), printable(row.note, 200));
  }
  return table.text() + acceptance_text(submissions) + "\n";
}

/// The end of a submission's last line, with the most that it used.
std::string usage_clause(const SubmissionResult& result) {
  if (shown_memory(result).empty()) return "";
  if (std::ranges::any_of(result.tests, &TestResult::stopped)) return "; it was stopped";
  return fmt::format("; at most {} and {}", shown_time(result), shown_memory(result));
}

}  // namespace

std::string submission_text(const SubmissionResult& result, const std::string& details) {
  std::string text = printable(result.path.string()) +
                     (result.language.empty() ? "" : " (" + printable(result.language) + ")") + "\n";
  const std::string verdict = tinted(name_of(result.verdict), tone_of(result.verdict));
  if (!was_run(result)) {
    // A compiler's lines are not indented, so that an editor can follow them.
    const std::string indent = result.verdict == Verdict::CE ? "" : "  ";
    return text + indent + safe_lines(result.message, indent) + "\n" + verdict + ", score " +
           shown_score(result) + "\n";
  }

  Table tests;
  for (const TestResult& test : result.tests) {
    if (test.verdict == Verdict::SKIP) {
      tests.add({{test.name, Tone::faint}, cell(test.verdict)});
    } else {
      tests.add({{test.name}, cell(test.verdict), right(shown_time(test)), right(shown_memory(test))},
                test.message);
    }
  }
  Table groups;
  for (const GroupResult& group : result.groups) {
    if (result.verdict != Verdict::JE) groups.add({{"group " + group.name}, group_share(group)});
  }
  const auto failure = std::ranges::find(result.tests, result.verdict, &TestResult::verdict);
  const bool names_test = result.verdict != Verdict::AC && failure != result.tests.end();
  return text + tests.text() + groups.text() + details +
         fmt::format("{}{}, score {}{}\n", verdict, names_test ? " on test " + printable(failure->name) : "",
                     shown_score(result), usage_clause(result));
}

std::string text(const std::vector<SubmissionResult>& submissions) {
  std::string text;
  if (submissions.size() > kMostInDetail) {
    text = class_table(submissions);
  } else {
    for (const SubmissionResult& result : submissions)
      text += (text.empty() ? "" : "\n") + submission_text(result, "");
  }
  const std::string reuse = reuse_text(submissions);
  return text + (reuse.empty() ? "" : reuse + "\n");
}

std::string text(const VerifyResult& result) {
  std::string text = fmt::format("{} ({}): {}\n", printable(result.name), printable(result.folder.string()),
                                 extent_text(result));
  Table table;
  if (!result.solutions.empty()) table.add(heading("solution"));
  for (const SolutionCheck& check : result.solutions) {
    const RowFacts row = row_facts(check, result.folder);
    table.add(summary(row), check.as_expected ? row.note : "NOT AS EXPECTED " + row.note);
  }
  text += table.text();
  if (const Table groups = group_table(result); !groups.rows().empty()) text += "\n" + groups.text();
  if (result.margin) text += margin_text(*result.margin) + "\n";
  for (const Sentence& remark : remarks(result))
    text += tinted(remark.lead, remark.tone) + safe_lines(remark.rest, "    ") + "\n";
  return text + conclusion(result).text() + "\n";
}

std::string text(const Judgement& judgement) {
  return tinted(name_of(judgement.verdict), tone_of(judgement.verdict)) +
         (judgement.message.empty() ? "" : ": ") + safe_lines(judgement.message, "    ") + "\n";
}

}  // namespace gavel::report
