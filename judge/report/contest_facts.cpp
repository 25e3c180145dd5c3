#include "judge/report/contest_facts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checkers/text.hpp"
#include "judge/report/rows.hpp"

namespace gavel::report {
namespace {

void add_overview_row(Table& table, const ContestProblem& listed, const VerifyResult& result) {
  const bool was_examined = result.time_limit != Duration();
  const auto figure = [&](std::string text) {
    return Table::Cell{was_examined ? std::move(text) : "", Tone::plain, true};
  };
  std::string note;
  for (const auto& [list, what] : {std::pair{&result.errors, "error"},
                                   {&result.warnings, "warning"},
                                   {&result.unchecked, "unchecked part"}}) {
    if (!list->empty()) note += (note.empty() ? "" : ", ") + counted(list->size(), what);
  }
  table.add({{listed.letter},
             {listed.name},
             figure(std::to_string(result.tests)),
             figure(std::to_string(result.solutions.size())),
             figure(to_text(result.time_limit)),
             figure(result.margin ? to_text(result.margin->slowest_accepted) : ""),
             result.ok() ? Table::Cell{"OK", Tone::good} : Table::Cell{"FAILED", Tone::bad}},
            note);
}

}  // namespace

Table overview_table(const ContestVerification& result) {
  Table table;
  table.add({{""},
             {"problem", Tone::faint},
             {"tests", Tone::faint, true},
             {"solutions", Tone::faint, true},
             {"limit", Tone::faint, true},
             {"slowest accepted", Tone::faint, true}});
  for (std::size_t index = 0; index < result.problems.size(); ++index)
    add_overview_row(table, result.contest.problems[index], result.problems[index]);
  return table;
}

Sentence conclusion(const ContestVerification& result) {
  std::string failed;
  for (std::size_t index = 0; index < result.problems.size(); ++index) {
    if (!result.problems[index].ok())
      failed += (failed.empty() ? "; FAILED: " : ", ") + printable(result.contest.problems[index].name);
  }
  return {fmt::format("{} of {} OK", std::ranges::count_if(result.problems, &VerifyResult::ok),
                      counted(result.problems.size(), "problem")),
          failed.empty() ? Tone::good : Tone::bad, failed};
}

std::string column_heading(const Gradebook::Column& column) {
  const ContestProblem& problem = column.problem;
  return problem.name + (problem.weight == 1 ? "" : " ×" + number_text(problem.weight));
}

std::string student_label(const Gradebook& book, const Gradebook::Row& row) {
  const bool has_namesake =
      !row.id.empty() && std::ranges::count(book.rows, row.name, &Gradebook::Row::name) > 1;
  return row.name + (has_namesake ? " (" + row.id + ")" : "");
}

Table::Cell score_cell(const Gradebook& book, const Gradebook::Row& row, std::size_t column) {
  const SubmissionResult* result = book.result(row, column);
  if (result == nullptr)
    return !book.is_settled(row, column) ? Table::Cell{"?", Tone::doubtful, true}
                                         : Table::Cell{"-", Tone::faint, true};
  const std::string verdict(name_of(result->verdict));
  if (result->verdict == Verdict::JE) return {"JE ?", Tone::doubtful, true};
  return {(result->verdict == Verdict::AC ? "" : verdict + " ") + number_text(row.cells[column].score),
          tone_of(result->verdict), true};
}

Table::Cell total_cell(const Gradebook& book, const Gradebook::Row& row) {
  const bool is_settled = book.is_settled(row);
  return {number_text(row.total) + (is_settled ? "" : "?"), is_settled ? Tone::plain : Tone::doubtful, true};
}

std::vector<std::string> teacher_notes(const Gradebook& book, const Gradebook::Row& row) {
  constexpr std::size_t kLongestCause = 200;
  Words notes = row.notes;
  for (std::size_t column = 0; column < book.columns.size(); ++column) {
    const SubmissionResult* result = book.result(row, column);
    if (result != nullptr && result->verdict == Verdict::JE)
      notes.push_back(book.columns[column].problem.name +
                      " could not be judged: " + printable(gist(*result), kLongestCause));
  }
  return notes;
}

std::string class_text(const Gradebook& book) {
  std::string text = counted(book.rows.size(), "student");
  if (const auto best = book.best_total()) text += "; the best total is " + number_text(*best);
  if (const auto absent = std::ranges::count(book.rows, false, &Gradebook::Row::handed_in))
    text += fmt::format("; {} handed in nothing", absent);
  return text;
}

std::string unsettled_text(const Gradebook& book) {
  const std::size_t open =
      std::ranges::count_if(book.rows, [&](const Gradebook::Row& row) { return !book.is_settled(row); });
  if (open == 0) return "";
  return fmt::format("{} marked '?' {} a score that could not be given; see the notes",
                     counted(open, "total"), open == 1 ? "lacks" : "lack");
}

}  // namespace gavel::report
