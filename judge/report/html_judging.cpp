// Web pages of judged submissions and verified problems.

#include "judge/report/html.hpp"
#include "judge/report/html_page.hpp"
#include "judge/report/rows.hpp"

namespace gavel::report {
namespace {

using namespace page;

Json of_run(const TestResult& test) {
  if (test.message.empty() && test.evidence.empty()) return nullptr;
  const Evidence evidence = unpack_evidence(test.evidence);
  return {message(test.message),       evidence.output_is_answer,   of_excerpt(evidence.output),
          of_excerpt(evidence.answer), of_excerpt(evidence.errors), of_excerpt(evidence.transcript)};
}

Json of_row(Page& page, const SubmissionResult& result, const fs::path& folder,
            const ReportContext& context) {
  const auto of_group = [](const GroupResult& group) -> Json {
    return {printable(group.name), group.earned, group.points};
  };
  return {{"name", printable(result.path.lexically_proximate(folder).native())},
          {"language", printable(result.language)},
          {"worker", printable(result.worker)},
          {"verdict", name_of(result.verdict)},
          {"score", result.score},
          {"message", message(result.message)},
          {"gist", message(was_run(result) ? "" : gist(result))},
          {"groups", list(result.groups, of_group)},
          {"limits", of_limits(context.limits)},
          {"verdicts", list(result.tests, [](const TestResult& test) { return name_of(test.verdict); })},
          {"times", list(result.tests, [](const TestResult& test) { return milliseconds(test.cpu); })},
          {"memories", list(result.tests, [](const TestResult& test) { return test.memory.count / 1024; })},
          {"runs", page.attach(Page::Part::details, list(result.tests, of_run))}};
}

/// Rows are attached one by one, so that 1,000 of them are never one tree in memory.
Json of_grid(Page& page, const ReportContext& context, Json rows) {
  const auto of_test = [](const ReportContext::TestExcerpt& test) -> Json {
    return {{"input", of_excerpt(test.input)}, {"answer", of_excerpt(test.answer)}};
  };
  return {{"kind", "grid"},
          {"name", printable(context.name)},
          {"limits", of_limits(context.limits)},
          {"tests",
           list(context.tests, [](const ReportContext::TestExcerpt& test) { return printable(test.name); })},
          {"files", page.attach(Page::Part::details, list(context.tests, of_test))},
          {"rows", std::move(rows)}};
}

Json of_problem(Page& page, const VerifyResult& problem) {
  const ReportContext& context = problem.context;
  const auto of_check = [&](const SolutionCheck& check) {
    Json row = of_row(page, check.result, problem.folder, context);
    row["asExpected"] = check.as_expected;
    return page.attach(Page::Part::outline, row);
  };
  const auto of_diagnostic = [](const Diagnostic& diagnostic) { return message(diagnostic.text()); };
  Json grid = of_grid(page, context, list(problem.solutions, of_check));
  grid["errors"] = list(problem.errors, of_diagnostic);
  grid["warnings"] = list(problem.warnings, of_diagnostic);
  grid["unchecked"] = list(problem.unchecked, of_diagnostic);
  return grid;
}

}  // namespace

std::string html(const std::vector<SubmissionResult>& submissions, const ReportContext& context) {
  Page page;
  const fs::path folder = shared_folder(submissions);
  Json rows = list(submissions, [&](const SubmissionResult& result) {
    return page.attach(Page::Part::outline, of_row(page, result, folder, context));
  });
  return page.finish("Results", Json::array({of_grid(page, context, std::move(rows))}));
}

std::string html(const std::vector<VerifyResult>& problems) {
  Page page;
  Json sections = Json::array();
  for (const VerifyResult& problem : problems) sections.push_back(of_problem(page, problem));
  return page.finish("Verification", sections);
}

}  // namespace gavel::report
