#include "judge/formats/kattis/kattis.hpp"

#include "judge/formats/kattis/domjudge.hpp"
#include "judge/formats/kattis/reader.hpp"
#include "judge/formats/kattis/writer.hpp"
#include "judge/system/files.hpp"

namespace gavel::kattis {
namespace {

bool detect(const fs::path& folder) {
  std::error_code unreachable;
  if (has_entry(folder / "problem.yaml")) return true;
  const bool has_data = fs::is_directory(folder / "data/secret", unreachable);
  if (has_data && fs::is_directory(folder / "submissions", unreachable)) return true;
  // A gavel.yaml lists its own tests, so beside one, DOMjudge's file alone makes no package.
  if (!has_entry(folder / kDomjudgeFile) || has_entry(folder / kProblemFile)) return false;
  return has_data || has_entry(folder / "data/sample") || has_loose_tests(folder);
}

}  // namespace

ProblemFormat format() {
  return {
      .name = "Kattis",
      .detect = detect,
      .read = [](Problem& problem, bool /*closed*/) { read(problem); },
      .writers = {
          {"kattis", "2025-09", [](ExportSource& source) { return write(source, false); }, build_as_there},
          {"kattis-legacy", "", [](ExportSource& source) { return write(source, true); }, build_as_there}}};
}

}  // namespace gavel::kattis
