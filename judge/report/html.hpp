#pragma once

#include <string>
#include <vector>

#include "judge/workflows/mutate.hpp"
#include "judge/workflows/profile.hpp"
#include "judge/workflows/report_context.hpp"
#include "judge/workflows/verify.hpp"

/// What each workflow returns, as one page that needs no other file and no network. The page holds the
/// results as JSON, and the scripts in page/ draw them.
namespace gavel::report {

std::string html(const std::vector<SubmissionResult>& submissions, const ReportContext& context);
std::string html(const std::vector<VerifyResult>& problems);
std::string html(const ProfileResult& result);
std::string html(const MutateResult& result);

}  // namespace gavel::report
