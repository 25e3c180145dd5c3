#pragma once

#include <vector>

#include "judge/batch/job.hpp"
#include "judge/grading/results.hpp"
#include "judge/problem/problem.hpp"

/// Gavel's side of a job that calls a function. The program in the sandbox gets only the arguments, and
/// writes the value that is returned. The problem's checker then compares it, as it would any output.
namespace gavel::batch {

/// How much of a returned value `explain_calls` needs.
constexpr Bytes kExplainedValue = kib(1);

/// The answer that stands for an expected value. Throws UserError if the checker cannot compare values.
Blob answer_for_call(const Blob& expected, const CheckerSpec& checker);

/// Turns the outputs into plain JSON and, under a built-in checker, words wrong answers in terms of values.
void explain_calls(const std::vector<InlineTest>& tests, const CheckerSpec& checker,
                   SubmissionResult& result);

}  // namespace gavel::batch
