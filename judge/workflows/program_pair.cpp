#include "judge/workflows/program_pair.hpp"

#include "judge/system/files.hpp"

namespace gavel {

fs::path save_input(std::string_view input, const fs::path& program, Progress& progress) {
  try {
    return write_numbered_file(kFindingsFolder, fs::weakly_canonical(program).stem(), ".in", input);
  } catch (const std::system_error& error) {
    progress.warn({{kFindingsFolder}, "the input cannot be saved here: " + error.code().message()});
    return {};
  }
}

fs::path ProgramPair::save_finding(const Finding& finding, Progress& progress) const {
  return save_input(finding.input,
                    finding.fault.side == Fault::Side::reference ? against_path() : solution_path(),
                    progress);
}

std::optional<SavedTest> ProgramPair::save_as_test(const StressTarget& target, const Finding& finding,
                                                   const std::optional<SeededInput>& seeded) const {
  if (finding.fault.side != Fault::Side::solution) return std::nullopt;
  const auto shows_same = [&](std::string_view input) {
    const std::optional<Finding> other = target.compare(input).finding;
    return other && other->fault == finding.fault;
  };
  const std::string name = fs::weakly_canonical(solution_path()).stem().string() + "-" +
                           std::string(name_of(finding.fault.verdict));
  return NewTests(target.prepared).add(name, finding, seeded, shows_same);
}

ProgramPair prepare_pair(const PreparedProblem& prepared, const StressOptions& options,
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
  ProgramPair pair{prepared.builder.require(*solution)};
  if (against) {
    pair.against = &prepared.builder.require(*against);
    if (!options.trusts_other) pair.sanitized = std::make_unique<SanitizedReference>(prepared, *pair.against);
  }
  return pair;
}

}  // namespace gavel
