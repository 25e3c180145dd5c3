#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/workflows/convert.hpp"
#include "judge/workflows/doctor.hpp"
#include "judge/workflows/gen.hpp"
#include "judge/workflows/validate.hpp"
#include "judge/workflows/verify.hpp"

/// What each workflow returns, as a person reads it on a terminal.
namespace gavel::report {

std::string text(const std::vector<SubmissionResult>& submissions);
std::string text(const VerifyResult& result);
std::string text(const GenResult& result);
std::string text(const ConvertResult& result);
std::string text(const std::vector<FileValidation>& files);
std::string text(const Judgement& judgement);
std::string text(const DoctorResult& machine);

}  // namespace gavel::report
