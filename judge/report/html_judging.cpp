// Web pages of judged submissions and verified problems.

#include "judge/report/html.hpp"
#include "judge/report/html_grid.hpp"
#include "judge/report/rows.hpp"

namespace gavel::report {

std::string html(const std::vector<SubmissionResult>& submissions, const ReportContext& context) {
  const fs::path folder = shared_folder(submissions);
  std::vector<page::GridRow> rows;
  rows.reserve(submissions.size());
  for (const SubmissionResult& result : submissions) rows.push_back(page::judged_row(result, folder));
  page::Page page;
  return page.finish(Json::array({page::of_judged_problem(page, context, submissions, rows)}));
}

std::string html(const std::vector<VerifyResult>& problems) {
  page::Page page;
  return page.finish(
      list(problems, [&](const VerifyResult& problem) { return page::of_verified_problem(page, problem); }));
}

}  // namespace gavel::report
