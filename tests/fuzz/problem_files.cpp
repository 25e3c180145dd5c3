// The data becomes the one configuration file in a problem's folder, and its first byte picks the file's
// name. The problem must open or be refused with a UserError. The seed for the name at position N is
// seeds/N-*.

#include <array>

#include "judge/formats/open.hpp"
#include "judge/system/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel;
  constexpr std::array names{"gavel.yaml",
                             "problem.yaml",
                             "problem.xml",
                             "data/secret/g/testdata.yaml",
                             "data/secret/g/test_group.yaml",
                             "submissions/submissions.yaml",
                             "generators/generators.yaml",
                             "task.yaml",
                             "gen/GEN",
                             "gen/cases.gen"};
  if (size == 0) return 0;
  const std::size_t kind = static_cast<unsigned char>(data[0]) % names.size();
  const fs::path folder = fs::current_path() / "problem" / std::to_string(kind);
  if (!fs::exists(folder)) {
    for (const char* file :
         {"a.cpp", "a.h", "tests/01", "data/secret/g/1.in", "data/secret/g/1.ans",
          "submissions/accepted/a.cpp", "generators/a.cpp", "generators/a.in", "graders/a.cpp"}) {
      write_file(folder / file, "1\n");
    }
    if (kind == 1) write_file(folder / "output_validator/a.cpp", "");
    if (kind == 3) write_file(folder / "problem.yaml", "type: scoring\n");
    if (kind > 6) {
      for (const char* file : {"gen/generator.cpp", "sol/solution.cpp", "gen/GEN"})
        write_file(folder / file, "1\n");
      write_file(folder / "task.yaml", "name: a\n");
    }
    if (kind > 3 && kind < 7)
      write_file(folder / "problem.yaml",
                 "problem_format_version: 2025-09\nname: a\nuuid: b\ntype: scoring\n");
    if (kind > 4) write_file(folder / "data/secret/g/test_group.yaml", "max_score: 100\n");
  }
  write_file(folder / names[kind], {data + 1, size - 1});
  try {
    open_problem(folder);
  } catch (const UserError&) {
    // A refusal is a right answer.
  }
  return 0;
}
