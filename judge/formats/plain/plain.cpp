#include "judge/formats/plain/plain.hpp"

#include "judge/formats/unused_files.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/system/files.hpp"

namespace gavel::plain {
namespace {

void read_plain_folder(Problem& problem, bool /*closed*/) {
  problem.tests = plain_tests(problem.folder, problem.caveats);
  note_unused_judging_files(problem.folder, problem);
}

}  // namespace

ProblemFormat format() {
  return {.name = "NAME.in files",
          .role = ProblemFormat::Role::bare_tests,
          // Only a walk through the whole folder tells, so that is left to the reader.
          .detect = [](const fs::path&) { return true; },
          .read = read_plain_folder};
}

}  // namespace gavel::plain
