#pragma once

#include <string>
#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/workflows/convert.hpp"
#include "judge/workflows/doctor.hpp"
#include "judge/workflows/gen.hpp"
#include "judge/workflows/validate.hpp"
#include "judge/workflows/verify.hpp"

/// What each workflow returns, as one JSON object and a line break. docs/commands.md lists the members.
namespace gavel::report {

std::string json(const std::vector<SubmissionResult>& submissions);
std::string json(const std::vector<VerifyResult>& problems);
std::string json(const GenResult& result);
std::string json(const ConvertResult& result);
std::string json(const std::vector<FileValidation>& files);
std::string json(const Judgement& judgement);
std::string json(const DoctorResult& machine);

/// An object with one text in it, such as an error.
std::string json(const std::string& key, std::string_view text);

}  // namespace gavel::report
