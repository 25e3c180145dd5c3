// A gradebook on a terminal, as JSON, as CSV and as JUnit XML.

#include <fmt/format.h>

#include <algorithm>

#include "checkers/text.hpp"
#include "judge/report/contest_facts.hpp"
#include "judge/report/contest_views.hpp"
#include "judge/report/json_values.hpp"
#include "judge/report/tables.hpp"
#include "judge/report/terminal.hpp"

namespace gavel::report {
namespace {

using StudentRow = Gradebook::Row;

/// A verdict, or why there is none.
std::string state_of_cell(const Gradebook& book, const StudentRow& row, std::size_t column) {
  if (const SubmissionResult* result = book.result(row, column)) return std::string(name_of(result->verdict));
  return row.cells[column].ambiguous ? "ambiguous" : "missing";
}

std::string notes_for_teacher(const Gradebook& book, const StudentRow& row) {
  return fmt::format("{}", fmt::join(teacher_notes(book, row), "; "));
}

Json json_of_student(const Gradebook& book, const StudentRow& row) {
  Json problems = Json::array();
  for (std::size_t column = 0; column < book.columns.size(); ++column) {
    const SubmissionResult* result = book.result(row, column);
    problems.push_back({{"name", book.columns[column].problem.name},
                        {"verdict", state_of_cell(book, row, column)},
                        {"score", json_of_score(row.cells[column].score)},
                        {"late", row.cells[column].late},
                        {"submission", result != nullptr ? json_of_submission(*result) : Json()}});
  }
  return {{"name", row.name},
          {"id", row.id},
          {"handed_in", row.handed_in},
          {"score", json_of_score(row.total)},
          {"settled", book.is_settled(row)},
          {"notes", row.notes},
          {"problems", std::move(problems)}};
}

}  // namespace

std::string text(const Gradebook& book) {
  std::vector<Table::Cell> headings{{"student", Tone::faint}};
  std::vector<Table::Cell> accepted{{"accepted", Tone::faint}};
  for (const Gradebook::Column& column : book.columns) {
    headings.push_back({column_heading(column), Tone::faint, true});
    accepted.push_back(
        {fmt::format("{} of {}",
                     std::ranges::count(column.judged.submissions, Verdict::AC, &SubmissionResult::verdict),
                     column.judged.submissions.size()),
         Tone::faint, true});
  }
  headings.push_back({"total", Tone::faint, true});
  Table table;
  table.add(std::move(headings));
  for (const StudentRow& row : book.rows) {
    std::vector<Table::Cell> cells{{student_label(book, row)}};
    for (std::size_t column = 0; column < book.columns.size(); ++column)
      cells.push_back(score_cell(book, row, column));
    cells.push_back(total_cell(book, row));
    table.add(std::move(cells), printable(notes_for_teacher(book, row)));
  }
  table.add(std::move(accepted));
  const std::string unsettled = unsettled_text(book);
  return table.text() + class_text(book) + "\n" + (unsettled.empty() ? "" : unsettled + "\n");
}

std::string json(const Gradebook& book) {
  const auto if_any = [](std::optional<double> score) { return score ? json_of_score(*score) : Json(); };
  const auto of_column = [&](const Gradebook::Column& column) -> Json {
    return {{"name", column.problem.name},
            {"letter", column.problem.letter},
            {"title", column.title},
            {"weight", json_of_score(column.problem.weight)},
            {"best_score", if_any(column.best_score)}};
  };
  std::string text = dump({{"title", book.title},
                           {"best_score", if_any(book.best_total())},
                           {"problems", list(book.columns, of_column)}});
  // Students are written one at a time, since the tree of a large class would take many times the memory of
  // its text.
  text.replace(text.rfind('}'), std::string::npos, R"(,"students":[)");
  for (const StudentRow& row : book.rows) {
    text += dump(json_of_student(book, row));
    text.back() = ',';
  }
  if (!book.rows.empty()) text.pop_back();
  return text + "]}\n";
}

std::string csv(const Gradebook& book) {
  std::string text = "\xEF\xBB\xBFname,id,score";
  for (const char* kind : {"score ", "verdict "}) {
    for (const Gradebook::Column& column : book.columns) text += "," + text_cell(kind + column.problem.name);
  }
  text += ",settled,notes\r\n";
  for (const StudentRow& row : book.rows) {
    text += text_cell(row.name) + "," + text_cell(row.id) + "," + number_text(row.total);
    for (const Gradebook::Cell& cell : row.cells) text += "," + number_text(cell.score);
    for (std::size_t column = 0; column < book.columns.size(); ++column)
      text += "," + state_of_cell(book, row, column);
    text += (book.is_settled(row) ? ",yes," : ",no,") + text_cell(notes_for_teacher(book, row)) + "\r\n";
  }
  return text;
}

std::string junit(const Gradebook& book) {
  std::vector<SubmissionResult> suites;
  for (const StudentRow& row : book.rows) {
    for (std::size_t column = 0; column < book.columns.size(); ++column) {
      const SubmissionResult* result = book.result(row, column);
      const std::string cause =
          row.cells[column].ambiguous ? notes_for_teacher(book, row) : "no file is for this problem";
      suites.push_back(result != nullptr ? *result
                                         : SubmissionResult{.verdict = Verdict::CE, .message = cause});
      suites.back().path = row.name + "/" + book.columns[column].problem.name;
    }
  }
  return junit(suites);
}

std::string text(const QueuedContest& queued) {
  return fmt::format(
      "The farm has a batch for each problem: {}. To collect them, run this command with --resume in place "
      "of --detach.\n",
      fmt::join(queued.batches, ", "));
}

std::string json(const QueuedContest& queued) { return dump({{"batches", queued.batches}}); }

}  // namespace gavel::report
