#include "judge/workflows/contest/convert_contest.hpp"

#include <algorithm>

namespace gavel {

Package package_of(const Contest& contest, const std::vector<const PreparedProblem*>& problems,
                   const FormatWriter& writer) {
  std::vector<ExportedProblem> exported;
  std::vector<Words> losses;
  for (std::size_t index = 0; index < problems.size(); ++index) {
    Package package = package_of(*problems[index], writer);
    exported.push_back({contest.problems[index], problems[index]->problem, std::move(package.files)});
    losses.push_back(std::move(package.losses));
  }
  Package whole = writer.write_contest(contest, exported);
  for (std::size_t index = 0; index < problems.size(); ++index) {
    for (const std::string& loss : losses[index]) {
      const bool is_common =
          std::ranges::all_of(losses, [&](const Words& one) { return std::ranges::count(one, loss) > 0; });
      if (!is_common || index == 0)
        whole.losses.push_back(is_common ? loss : "for " + contest.problems[index].name + ", " + loss);
    }
  }
  for (const Diagnostic& caveat : contest.caveats) whole.losses.push_back(caveat.text());
  return whole;
}

}  // namespace gavel
