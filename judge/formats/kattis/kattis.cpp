#include "judge/formats/kattis/kattis.hpp"

#include "judge/formats/kattis/reader.hpp"
#include "judge/formats/kattis/writer.hpp"
#include "judge/system/files.hpp"

namespace gavel::kattis {
namespace {

bool detect(const fs::path& folder) {
  std::error_code unreachable;
  return has_entry(folder / "problem.yaml") || (fs::is_directory(folder / "data/secret", unreachable) &&
                                                fs::is_directory(folder / "submissions", unreachable));
}

}  // namespace

ProblemFormat format() {
  return {.name = "Kattis",
          .detect = detect,
          .read = [](Problem& problem, bool /*closed*/) { read(problem); },
          .writers = {{"kattis", "2025-09", [](ExportSource& source) { return write(source, false); }},
                      {"kattis-legacy", "", [](ExportSource& source) { return write(source, true); }}}};
}

}  // namespace gavel::kattis
