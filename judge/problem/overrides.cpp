#include "judge/problem/overrides.hpp"

#include "judge/problem/problem_folder.hpp"

namespace gavel {

Problem with_overrides(Problem problem, const ProblemOverrides& overrides) {
  if (overrides.time_limit) state_time_limit(problem, *overrides.time_limit);
  if (overrides.memory_limit) state_memory_limit(problem, *overrides.memory_limit);
  problem.limits.output = overrides.output_limit.value_or(problem.limits.output);
  if (overrides.checker) set_checker(problem, ProblemFolder({}).checker(*overrides.checker, {"--checker"}));
  if (overrides.interactor) {
    if (overrides.checker && std::holds_alternative<Comparison>(problem.checker))
      throw UserError({"--checker"}, "a built-in checker has nothing to compare in an interactive problem",
                      "let the interactor decide");
    problem.task = InteractiveTask{ProblemFolder({}).program(*overrides.interactor, {"--interactor"}),
                                   problem.passes(), problem.log_is_next_input()};
  }
  // A reader may have noted that nothing uses a program which is named now.
  for (const auto& program : {overrides.checker, overrides.interactor}) {
    std::erase_if(problem.caveats, [&](const Diagnostic& caveat) {
      std::error_code none;
      return program && !problem.imported && std::filesystem::equivalent(caveat.place.file, *program, none);
    });
  }
  if (overrides.input) problem.input = input::parse(*overrides.input, {"--input", 1, 1});
  if (!overrides.input_file.empty()) problem.input_file = overrides.input_file;
  if (!overrides.output_file.empty()) problem.output_file = overrides.output_file;
  for (const std::string& name : overrides.standards)
    problem.languages.standards.push_back({name, {"--std"}});
  problem.languages.preferred = overrides.preferred_languages;
  problem.languages.sanitize = overrides.sanitize;
  problem.trusts_checker |= overrides.trusts_checker;
  problem.exact_bytes |= overrides.exact_bytes;
  return problem;
}

}  // namespace gavel
