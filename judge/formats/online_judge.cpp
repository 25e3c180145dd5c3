#include "judge/formats/online_judge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/system/files.hpp"

namespace gavel {

std::string TestNames::next(const fs::path& input) {
  const bool has_usual_ending = input.extension() == ".in" || input.extension() == ".txt";
  const std::string number = std::to_string(taken_.size() + 1);
  std::string name = has_usual_ending ? input.stem() : input.filename();
  if (name.empty() || name.starts_with('.')) name = number;
  while (!taken_.insert(name).second) name += "-" + number;
  return name;
}

std::vector<fs::path> installed_testlib(const PackageFolder& package) {
  if (package.has("testlib.h")) return {package.path("testlib.h")};
  const fs::path above = fs::canonical(package.problem.folder).parent_path();
  for (const fs::path& file : {above / "testlib.h", above.parent_path() / "testlib.h"}) {
    // A link there might have come with the package, and lead anywhere.
    if (std::error_code none; fs::is_regular_file(fs::symlink_status(file, none))) return {file};
  }
  return {};
}

double least_worth(const std::vector<double>& worths, const Place& place, Problem& problem) {
  const auto [least, most] = std::ranges::minmax(worths);
  if (least != most) {
    problem.caveats.push_back(
        {place, fmt::format("the worst of these tests counts and their points differ, so each is worth {:g}",
                            least)});
  }
  return least;
}

}  // namespace gavel
