// A problem's folder with one configuration file, whose name the first byte picks. It opens or is refused.

#include <array>

#include "judge/formats/open.hpp"
#include "judge/system/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel;
  constexpr std::array names{"gavel.yaml",
                             "problem.yaml",
                             "problem.xml",
                             "data/secret/testdata.yaml",
                             "data/secret/test_group.yaml",
                             "submissions/submissions.yaml",
                             "generators/generators.yaml"};
  if (size == 0) return 0;
  const std::size_t kind = static_cast<unsigned char>(data[0]) % names.size();
  const fs::path folder = fs::current_path() / "problem" / std::to_string(kind);
  if (!fs::exists(folder)) {
    for (const char* file :
         {"a.cpp", "tests/01", "data/secret/1.in", "data/secret/1.ans", "submissions/accepted/a.cpp"}) {
      write_file(folder / file, "1\n");
    }
    if (kind == 3) write_file(folder / "problem.yaml", "type: scoring\n");
    if (kind > 3)
      write_file(folder / "problem.yaml",
                 "problem_format_version: 2025-09\nname: a\nuuid: b\ntype: scoring\n");
  }
  write_file(folder / names[kind], {data + 1, size - 1});
  try {
    open_problem(folder);
  } catch (const UserError&) {
    // A refusal is a right answer.
  }
  return 0;
}
