#include "judge/workflows/rivals.hpp"

#include "judge/system/files.hpp"

namespace gavel {

fs::path Rivals::save_finding(const Finding& finding, Progress& progress) const {
  const fs::path program = finding.fault.side == Fault::Side::reference ? against_path() : solution_path();
  try {
    return write_numbered_file(kFindingsFolder, fs::weakly_canonical(program).stem(), ".in", finding.input);
  } catch (const std::system_error& error) {
    progress.warn({{kFindingsFolder}, "the input cannot be saved here: " + error.code().message()});
    return {};
  }
}

std::optional<SavedTest> Rivals::save_as_test(const PreparedProblem& prepared, const Finding& finding,
                                              const std::optional<Origin>& origin) const {
  if (finding.fault.side != Fault::Side::solution) return std::nullopt;
  const Arena arena(prepared, solution, against);
  const auto shows_same = [&](std::string_view input) {
    const std::optional<Finding> other = arena.confirm(input);
    return other && other->fault == finding.fault;
  };
  const std::string name = fs::weakly_canonical(solution_path()).stem().string() + "-" +
                           std::string(name_of(finding.fault.verdict));
  return NewTests(prepared).add(name, finding, origin, shows_same);
}

Rivals prepare_rivals(const PreparedProblem& prepared, const StressOptions& options,
                      const std::optional<Source>& for_reference) {
  const Problem& problem = prepared.problem;
  const std::optional<Source>& solution = options.solution ? options.solution : problem.reference;
  if (!solution)
    throw UserError({problem.folder}, "there is no solution to test",
                    "name one, or add 'reference' to gavel.yaml");
  const bool is_reference = problem.reference && fs::equivalent(solution->path, problem.reference->path);
  const std::optional<Source>& against = options.against ? options.against
                                         : is_reference  ? for_reference
                                                         : problem.reference;
  if (options.save && !against && !problem.reference) {
    throw UserError({problem.folder}, "a saved test would have no answer",
                    "name a 'reference' in gavel.yaml, or give --against");
  }

  std::vector<Source> programs = problem.validators;
  programs.push_back(*solution);
  if (against) programs.push_back(*against);
  if (const auto* checker = std::get_if<Source>(&problem.checker)) programs.push_back(*checker);
  for (const GeneratorCall& call : problem.stress) programs.push_back(call.source);
  prepared.compile_ahead(programs);
  return {prepared.builder.require(*solution), against ? &prepared.builder.require(*against) : nullptr};
}

void refuse_barren_search(const Problem& problem) {
  throw UserError(
      {}, "no input was tried",
      problem.validators.empty() ? "raise --time" : "the validator may refuse every sampled input");
}

}  // namespace gavel
