#pragma once

#include <vector>

#include "judge/report/html_page.hpp"
#include "judge/report/judging_facts.hpp"

namespace gavel::report::page {

struct GridRow {
  const SubmissionResult& result;
  RowFacts facts;
  bool is_accepted = false;    ///< It counts in the charts of how near the limits are.
  Json more = Json::object();  ///< Further members of its Row.
};

/// The section with a problem's submissions by its tests. There is a row for each of them, in their order.
Json of_judged_problem(Page& page, const ReportContext& context,
                       const std::vector<SubmissionResult>& submissions, const std::vector<GridRow>& rows);

/// The same for a problem that `verify` has checked.
Json of_verified_problem(Page& page, const VerifyResult& problem);

}  // namespace gavel::report::page
