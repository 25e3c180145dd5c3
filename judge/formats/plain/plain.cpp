#include "judge/formats/plain/plain.hpp"

#include "judge/problem/plain_tests.hpp"

namespace gavel::plain {

ProblemFormat format() {
  return {.name = "NAME.in files",
          .role = ProblemFormat::Role::bare_tests,
          // Only a walk through the whole folder tells, so that is left to the reader.
          .detect = [](const std::filesystem::path&) { return true; },
          .read = [](Problem& problem,
                     bool /*closed*/) { problem.tests = plain_tests(problem.folder, problem.caveats); }};
}

}  // namespace gavel::plain
