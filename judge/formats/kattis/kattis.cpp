#include "judge/formats/kattis/kattis.hpp"

#include "judge/formats/kattis/domjudge.hpp"
#include "judge/formats/kattis/icpc_contest.hpp"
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

template <bool kWithZips>
Package contest_of_packages(const Contest& contest, const std::vector<ExportedProblem>& problems) {
  return write_icpc_contest(contest, problems, kWithZips);
}

}  // namespace

ProblemFormat format() {
  return {.name = "Kattis",
          .detect = detect,
          .read = [](Problem& problem, bool /*closed*/) { read(problem); },
          .writers = {{"kattis", "2025-09", [](ExportSource& source) { return write(source, false); },
                       build_as_there, contest_of_packages<false>},
                      {"kattis-legacy", "", [](ExportSource& source) { return write(source, true); },
                       build_as_there, contest_of_packages<false>},
                      {"domjudge",
                       "",
                       write_for_domjudge,
                       build_as_there,
                       contest_of_packages<true>,
                       {"problem.pdf", "problem.html"}}}};
}

}  // namespace gavel::kattis
