#include "judge/cli/inferring.hpp"

#include <cstdio>

#include "judge/cli/setup.hpp"
#include "judge/formats/open.hpp"
#include "judge/report/inference.hpp"

namespace gavel::cli {
namespace {

/// The tests in the current folder, as a problem. It has none if the folder is no problem.
Problem samples_here() {
  try {
    return open_problem(".");
  } catch (const UserError&) {
    return empty_problem();
  }
}

}  // namespace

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
  const Problem with_samples = ad_hoc ? samples_here() : problem;
  if (!statement && !has_samples(with_samples)) return;
  const InferResult result = infer_input(with_samples, statement.value_or(""));
  std::fputs(report::inference_notice(result).c_str(), stderr);
  problem.input = result.description;
  // A validator program knows which inputs are valid.
  target.options.inferred = problem.validators.empty();
}

}  // namespace gavel::cli
