#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/grading/results.hpp"

/// What the terminal, the spreadsheet and the page all need in order to give a submission one short row.
namespace gavel::report {

/// Whether any of its tests was run.
bool was_run(const SubmissionResult& result);

/// Its message as one line: the first, and the one that names the error if that comes later.
std::string gist(const SubmissionResult& result);

/// The deepest folder that all the submissions are below, which their names need not repeat. It may be empty.
std::filesystem::path shared_folder(const std::vector<SubmissionResult>& submissions);

}  // namespace gavel::report
