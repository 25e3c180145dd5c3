// Web pages of judged submissions, of gradebooks and of verified problems.

#include "judge/report/contest_facts.hpp"
#include "judge/report/html.hpp"
#include "judge/report/html_grid.hpp"
#include "judge/report/rows.hpp"

namespace gavel::report {
namespace {

using namespace page;

std::vector<GridRow> judged_rows(const std::vector<SubmissionResult>& submissions) {
  const fs::path folder = shared_folder(submissions);
  std::vector<GridRow> rows;
  rows.reserve(submissions.size());
  for (const SubmissionResult& result : submissions)
    rows.push_back({result, row_facts(result, folder), result.verdict == Verdict::AC});
  return rows;
}

/// The section of one problem, in which each submission goes by its student's name.
Json of_assigned_problem(Page& page, const Gradebook& book, std::size_t column) {
  const Gradebook::Column& problem = book.columns[column];
  std::vector<GridRow> rows = judged_rows(problem.judged.submissions);
  for (const Gradebook::Row& student : book.rows) {
    const Gradebook::Cell& cell = student.cells[column];
    if (!cell.submission) continue;
    GridRow& row = rows[*cell.submission];
    row.more["file"] = printable(row.result.path.native());
    row.facts.name = student_label(book, student);
    if (cell.score != row.result.score)
      row.facts.note = "late, so it counts as " + number_text(cell.score) +
                       (row.facts.note.empty() ? "" : "; ") + row.facts.note;
  }
  Json grid = of_judged_problem(page, problem.judged.context, problem.judged.submissions, rows);
  grid["id"] = grid["name"] = printable(problem.problem.name);
  if (problem.title != problem.problem.name)
    grid["facts"].insert(grid["facts"].begin(), printable(problem.title));
  return grid;
}

Json of_student(const Gradebook& book, const Gradebook::Row& row) {
  Json marks = Json::array();
  for (std::size_t column = 0; column < book.columns.size(); ++column) {
    const Gradebook::Cell& cell = row.cells[column];
    marks.push_back({{"row", cell.submission ? Json(*cell.submission) : Json()},
                     {"cell", of_cell(score_cell(book, row, column))},
                     {"score", cell.score},
                     {"isLate", cell.late}});
  }
  return {{"name", printable(student_label(book, row))},
          {"id", printable(row.id)},
          {"handedIn", row.handed_in},
          {"marks", std::move(marks)},
          {"total", Json::array({total_cell(book, row).text, row.total})},
          {"notes", list(teacher_notes(book, row), message)},
          {"isSettled", book.is_settled(row)}};
}

Json of_gradebook(const Gradebook& book) {
  Json problems = Json::array();
  for (const Gradebook::Column& column : book.columns) {
    problems.push_back({{"section", problems.size() + 1},
                        {"heading", printable(column_heading(column))},
                        {"best", column.best_score ? number_text(*column.best_score) : ""}});
  }
  return {{"kind", "gradebook"},
          {"id", "gradebook"},
          {"title", "Gradebook"},
          {"name", printable(book.title)},
          {"conclusion", of_sentence({class_text(book)})},
          {"unsettled", unsettled_text(book)},
          {"problems", std::move(problems)},
          {"students", list(book.rows, [&](const Gradebook::Row& row) { return of_student(book, row); })}};
}

}  // namespace

std::string html(const std::vector<SubmissionResult>& submissions, const ReportContext& context) {
  Page page;
  return page.finish(Json::array({of_judged_problem(page, context, submissions, judged_rows(submissions))}));
}

std::string html(const Gradebook& book) {
  Page page;
  Json sections = Json::array({of_gradebook(book)});
  for (std::size_t column = 0; column < book.columns.size(); ++column)
    sections.push_back(of_assigned_problem(page, book, column));
  return page.finish(sections, true);
}

std::string html(const ContestVerification& result) {
  Page page;
  Json sections = Json::array();
  if (result.problems.size() > 1) {
    sections.push_back({{"kind", "overview"},
                        {"id", "overview"},
                        {"title", "Verification"},
                        {"name", printable(result.contest.title)},
                        {"conclusion", of_sentence(conclusion(result))},
                        {"table", of_table(overview_table(result))}});
  }
  for (const VerifyResult& problem : result.problems) sections.push_back(of_verified_problem(page, problem));
  return page.finish(sections);
}

}  // namespace gavel::report
