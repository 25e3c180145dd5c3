#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/workflows/verify.hpp"

/// Results for other programs to read. docs/grading.md describes the columns and the elements.
namespace gavel::report {

/// A text as a cell of CSV. A spreadsheet takes a cell that starts with one of "=+-@" for a formula, quoted
/// or not, so such a text gets an apostrophe.
std::string text_cell(std::string_view bytes, std::size_t longest = std::string_view::npos);

/// One row for each submission, as a spreadsheet expects it: UTF-8 with a byte order mark, and CRLF.
std::string csv(const std::vector<SubmissionResult>& submissions);

/// A suite for each submission, with a case for each test.
std::string junit(const std::vector<SubmissionResult>& submissions);

/// A suite for each problem, with a case for each solution and one for the problem as a whole.
std::string junit(const std::vector<VerifyResult>& problems);

}  // namespace gavel::report
