#include "judge/problem/plain_tests.hpp"

#include <algorithm>

#include "judge/system/files.hpp"

namespace gavel {

fs::path answer_beside(const fs::path& input) {
  for (const char* extension : {".ans", ".out", ".ANS", ".OUT"}) {
    fs::path answer = fs::path(input).replace_extension(extension);
    if (answer != input && fs::is_regular_file(answer)) return answer;
  }
  return {};
}

std::vector<TestSpec> plain_tests(const fs::path& folder) {
  if (!fs::is_directory(folder)) throw UserError({folder}, "there is no such folder");
  std::vector<fs::path> files = files_below(folder);
  std::erase_if(files,
                [](const fs::path& file) { return file.extension() != ".in" && file.extension() != ".IN"; });
  check_test_count(files.size(), {folder});
  std::vector<TestSpec> tests;
  for (const fs::path& file : files) {
    const fs::path name = file.lexically_relative(folder).replace_extension();
    if (std::find(name.begin(), name.end(), kFindingsFolder) != name.end()) continue;
    const fs::path input = file.lexically_normal();
    tests.push_back({name, {input}, FileInput{input}, answer_beside(input)});
  }
  return tests;
}

}  // namespace gavel
