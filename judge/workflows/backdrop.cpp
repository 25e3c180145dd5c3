#include "judge/workflows/backdrop.hpp"

namespace gavel {

Backdrop backdrop_of(Workbench& bench, const std::vector<Test>& tests) {
  const Problem& problem = bench.problem;
  Backdrop backdrop{problem.name, problem.limits};
  for (const Language& language : bench.toolchain.languages()) {
    const BuildPlan plan{.runtime =
                             bench.toolchain.sanitizes(language) ? language.sanitized : language.usual};
    backdrop.language_limits[language.name] = plan.limits(problem.limits);
  }
  backdrop.tests.resize(tests.size());
  parallel_for(tests.size(), bench.jobs, [&](std::size_t index) {
    const Test& test = tests[index];
    backdrop.tests[index] = {test.name(), head_of(test.input.load(bench.cache).view()),
                             head_of(test.answer.load(bench.cache).view())};
  });
  return backdrop;
}

}  // namespace gavel
