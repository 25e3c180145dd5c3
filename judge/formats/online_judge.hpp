#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "judge/formats/package_folder.hpp"

/// What the readers of DMOJ's and Hydro's problems share.
namespace gavel {

/// Names tests after their input files, which several of them may share.
class TestNames {
 public:
  /// A test with no input file is named by its number.
  std::string next(const std::filesystem::path& input);

 private:
  std::set<std::string> taken_;
};

/// These judges have testlib.h installed, so their packages lack it. Returns the user's copy in the problem's
/// folder or in one of the two above it, if there is one.
std::vector<std::filesystem::path> installed_testlib(const PackageFolder& package);

/// For a group in which the worst test counts, and whose tests are worth `worths`. Returns the least of them,
/// and notes a caveat if they differ, since a partial score is then a part of that and not of the test's own.
double least_worth(const std::vector<double>& worths, const Place& place, Problem& problem);

}  // namespace gavel
