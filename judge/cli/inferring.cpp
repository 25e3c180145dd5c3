#include "judge/cli/inferring.hpp"

#include <algorithm>
#include <cstdio>
#include <memory>

#include "judge/cli/setup.hpp"
#include "judge/formats/solution_problem.hpp"
#include "judge/grading/checking/checker.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/report/inference.hpp"
#include "judge/report/terminal.hpp"
#include "judge/system/files.hpp"

namespace gavel::cli {
namespace {

/// The samples for a search whose inputs the user has described. A problem with a reference has no need of
/// them, and nothing that lies in the folder may stop the search.
std::vector<TestSpec> samples_beside_description(bool ad_hoc, const Target& target) {
  if (!target.options.solution || target.problem.reference || target.problem.imported) return {};
  const std::filesystem::path& solution = target.options.solution->path;
  // Looking for tests reads every folder below this one, which is too slow where there is no sign of any.
  const auto matches = [](const std::string& pattern) { return !glob(".", pattern).empty(); };
  const Words signs{"*.in", "in*.txt", "test*/*.in", "sample*/*.in", "?/*.in"};
  try {
    if (ad_hoc && std::ranges::none_of(signs, matches) && !stated_problem_of(solution, false)) return {};
    std::vector<TestSpec> tests = samples_of(ad_hoc ? samples_for(solution) : target.problem);
    const Hash usual = key_of(target.problem.usual);
    std::erase_if(tests, [&](const TestSpec& test) { return !ad_hoc && key_of(test.options) != usual; });
    return tests;
  } catch (const UserError&) {
    return {};
  }
}

}  // namespace

Problem samples_for(const std::filesystem::path& solution) {
  if (std::optional<Problem> stated = stated_problem_of(solution, true)) return std::move(*stated);
  Problem problem = empty_problem();
  problem.tests = plain_tests(".", problem.caveats);
  keep_tests_of({solution}, problem);
  // Tests in different folders may be those of different problems, so only the nearest are taken.
  const auto depth = [](const TestSpec& test) { return std::ranges::count(test.name, '/'); };
  if (problem.tests.empty()) return problem;
  const auto nearest = depth(*std::ranges::min_element(problem.tests, {}, depth));
  std::erase_if(problem.tests,
                [&](const TestSpec& test) { return depth(test) > std::min<long>(nearest, 1); });
  return problem;
}

Option options::statement() {
  return {"statement", "FILE", "infer the input from this text, Markdown, LaTeX or page"};
}

InferResult infer_and_warn(const Problem& problem, const InferOptions& options) {
  InferResult result = infer_input(problem, options);
  for (const Diagnostic& warning : result.warnings) report::complain("warning: ", warning.text());
  return result;
}

void infer_if_needed(const Arguments& arguments, bool ad_hoc, Target& target) {
  Problem& problem = target.problem;
  const std::optional<std::string> statement = arguments.text("statement");
  if (problem.input || !problem.stress.empty() || arguments.has("gen")) {
    if (statement)
      wrong_usage(arguments, "--statement is for a problem with no description and no generator");
    target.options.samples = samples_beside_description(ad_hoc, target);
    return;
  }
  // One given input needs no description.
  if (!statement && ((arguments.has("from") && !arguments.has("set")) || problem.interactor() != nullptr))
    return;
  Problem with_samples = ad_hoc ? samples_for(target.options.solution->path) : problem;
  if (!ad_hoc && target.options.solution) keep_tests_of({target.options.solution->path}, with_samples);
  if (!statement && !has_samples(with_samples)) return;
  // The solution's own folder may describe its input.
  if (with_samples.input && !statement) {
    problem.input = with_samples.input;
    target.options.samples = samples_beside_description(ad_hoc, target);
    return;
  }
  const InferResult result = infer_and_warn(
      with_samples, {statement.value_or(""), target.options.solution ? target.options.solution->path : "",
                     target.options.pins});
  std::fputs(report::inference_notice(result).c_str(), stderr);
  problem.input = result.description;
  target.options.samples = result.tests;
  // A validator program knows which inputs are valid.
  if (problem.validators.empty())
    target.options.inference = std::make_shared<infer::Inference>(result.inference);
}

}  // namespace gavel::cli
