#pragma once

#include <string>
#include <vector>

#include "judge/report/terminal.hpp"
#include "judge/workflows/contest/gradebook.hpp"
#include "judge/workflows/contest/verify_contest.hpp"

/// What there is to say of a verified contest and of a gradebook. The terminal and the web page only lay
/// these out.
namespace gavel::report {

/// A heading, and a row for each problem that begins with its letter and its name.
Table overview_table(const ContestVerification& result);
/// Such as "4 of 5 problems OK; FAILED: sum".
Sentence conclusion(const ContestVerification& result);

/// The problem's name, and its weight unless that is 1.
std::string column_heading(const Gradebook::Column& column);
/// The student's name, and the id too if another student has that name. It may hold any bytes.
std::string student_label(const Gradebook& book, const Gradebook::Row& row);
/// Such as "100", "WA 30", "-" for a problem with no file, or "?" if no score could be given.
Table::Cell score_cell(const Gradebook& book, const Gradebook::Row& row, std::size_t column);
Table::Cell total_cell(const Gradebook& book, const Gradebook::Row& row);
/// The row's own notes, and the cause of each score that is not settled. They may hold any bytes.
std::vector<std::string> teacher_notes(const Gradebook& book, const Gradebook::Row& row);

/// The number of students, the best total, and how many handed in nothing.
std::string class_text(const Gradebook& book);
/// How many totals lack a score; empty if none does.
std::string unsettled_text(const Gradebook& book);

}  // namespace gavel::report
