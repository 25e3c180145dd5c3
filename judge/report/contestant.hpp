#pragma once

#include <string>
#include <string_view>

#include "judge/workflows/contestant/own_solution.hpp"
#include "judge/workflows/contestant/problem_saving.hpp"
#include "judge/workflows/contestant/run.hpp"

/// The views of `run`, of `listen`, and of `judge` with one solution.
namespace gavel::report {

std::string text(const OwnSolutionResult& result);
std::string json(const OwnSolutionResult& result);

/// What follows the program's own output. If `has_saved_input`, it can be run again on the same input.
std::string text(const ProgramRun& run, bool has_saved_input);
std::string json(const ProgramRun& run, std::string_view output, std::string_view errors);

std::string text(const SavedProblem& problem);
std::string json(const SavedProblem& problem);

/// A submission's tests and its verdict, with `details` between the two.
std::string submission_text(const SubmissionResult& result, const std::string& details);

}  // namespace gavel::report
