#include "judge/workflows/report_context.hpp"

namespace gavel {

ReportContext report_context_of(const PreparedProblem& prepared, const std::vector<Test>& tests) {
  const Problem& problem = prepared.problem;
  ReportContext context{problem.name, problem.limits};
  context.tests.resize(tests.size());
  prepared.runtime.cores.for_each(tests.size(), [&](std::size_t index) {
    const Test& test = tests[index];
    context.tests[index] = {test.name(), head_of(test.input.load(prepared.runtime.cache).view()),
                            head_of(test.answer.load(prepared.runtime.cache).view())};
  });
  return context;
}

}  // namespace gavel
