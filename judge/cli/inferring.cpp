#include "judge/cli/inferring.hpp"

#include <algorithm>
#include <cstdio>

#include "judge/cli/setup.hpp"
#include "judge/formats/solution_problem.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/report/inference.hpp"

namespace gavel::cli {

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

void infer_if_needed(const Arguments& arguments, bool ad_hoc, Target& target) {
  Problem& problem = target.problem;
  const std::optional<std::string> statement = arguments.text("statement");
  if (problem.input || !problem.stress.empty() || arguments.has("gen")) {
    if (statement)
      wrong_usage(arguments, "--statement is for a problem with no description and no generator");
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
    return;
  }
  const InferResult result = infer_input(with_samples, statement.value_or(""));
  std::fputs(report::inference_notice(result).c_str(), stderr);
  problem.input = result.description;
  target.options.samples = result.tests;
  // A validator program knows which inputs are valid.
  target.options.inferred = problem.validators.empty();
}

}  // namespace gavel::cli
