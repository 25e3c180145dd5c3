#pragma once

#include <string>
#include <vector>

#include "judge/workflows/contest/gradebook.hpp"
#include "judge/workflows/contest/verify_contest.hpp"
#include "judge/workflows/mutate.hpp"
#include "judge/workflows/profile.hpp"
#include "judge/workflows/report_context.hpp"

/// What each workflow returns, as one page that needs no other file and no network. The page holds the
/// results as JSON, and the scripts in page/ draw them.
namespace gavel::report {

std::string html(const std::vector<SubmissionResult>& submissions, const ReportContext& context);
std::string html(const Gradebook& book);
/// With several problems, it starts with an overview.
std::string html(const ContestVerification& result);
std::string html(const ProfileResult& result);
std::string html(const MutateResult& result);

}  // namespace gavel::report
