#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/problem/contest.hpp"
#include "judge/workflows/judge.hpp"

namespace gavel {

/// What a class got on a contest: a row for each student and a column for each problem.
struct Gradebook {
  struct Column {
    ContestProblem problem;
    std::string title;
    std::optional<double> best_score;  ///< Before the weight. There is none if scores have no bound.
    /// The results of all who handed something in for this problem, as `judge PROBLEM` gives them. Each one's
    /// `path` is that of the student's file.
    JudgeResult judged;
  };

  struct Cell {
    /// Its place among the column's `judged.submissions`. There is none if nothing was judged.
    std::optional<std::size_t> submission;
    bool ambiguous = false;  ///< Several files could be the program, so none was judged. A note names them.
    bool late = false;
    double score = 0;  ///< The submission's score, less what being late costs, and before the weight.
  };

  struct Row {
    std::string name;
    std::string id;         ///< From the class list or the course's site; often empty.
    bool handed_in = true;  ///< If not, the student is known only from the class list.
    /// A program of theirs fits no problem, or cannot be read. It may be for any cell that is empty.
    bool has_stray_program = false;
    std::vector<Cell> cells;  ///< One for each column.
    double total = 0;         ///< The sum of each cell's score times its problem's weight.
    /// What the scores do not say, such as a file that matches no problem. The student may be shown these.
    std::vector<std::string> notes;
  };

  std::string title;
  std::vector<Column> columns;
  std::vector<Row> rows;

  /// The result in a row's cell; null if nothing was judged there.
  const SubmissionResult* result(const Row& row, std::size_t column) const {
    const std::optional<std::size_t>& index = row.cells[column].submission;
    return index ? &columns[column].judged.submissions[*index] : nullptr;
  }

  /// Whether the score in a cell can be relied on. If not, it is 0 until the teacher has mended the cause.
  bool is_settled(const Row& row, std::size_t column) const {
    const SubmissionResult* judged = result(row, column);
    return !row.cells[column].ambiguous &&
           (judged == nullptr ? !row.has_stray_program : judged->verdict != Verdict::JE);
  }
  bool is_settled(const Row& row) const {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (!is_settled(row, column)) return false;
    }
    return true;
  }

  /// The best total; there is none if the scores of a problem that counts have no bound.
  std::optional<double> best_total() const {
    double total = 0;
    for (const Column& column : columns) {
      if (column.problem.weight > 0 && !column.best_score) return std::nullopt;
      total += column.problem.weight * column.best_score.value_or(0);
    }
    return total;
  }
};

}  // namespace gavel
