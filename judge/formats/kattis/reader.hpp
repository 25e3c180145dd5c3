#pragma once

#include <map>

#include "judge/formats/package_folder.hpp"

/// The parts of reading a package.
namespace gavel::kattis {

/// Fills in `problem` from the package in its folder.
void read(Problem& problem);

enum class Version : std::uint8_t { legacy, draft, v2025 };

/// What problem.yaml says that the other parts of a package depend on.
struct Metadata {
  Version version = Version::legacy;
  bool scoring = false;
  bool checker_scores = false;
  bool default_checker = true;
  Words checker_flags;
};

/// What data/ holds, or what generators.yaml would put there. Names are paths from data/, without extensions.
struct Data {
  std::map<std::filesystem::path, SelfTest> cases;       ///< A test is one without an output.
  std::map<std::filesystem::path, yaml::Node> settings;  ///< Of folders and of cases.
};

/// The ids of Gavel's languages for one of Kattis's codes.
Words languages_for(const std::string& code);

/// Adds the cases of BAPCtools' generators/generators.yaml that data/ does not hold.
void read_generators(const PackageFolder& package, Data& data);

/// Reads the tests, the self-tests and how they are scored.
void read_data(const PackageFolder& package, const Metadata& metadata);

/// Makes the score tree from the settings of the folders, and notes those that have no effect on it.
void read_scoring(const PackageFolder& package, const Metadata& metadata, const Data& data);

/// The value of one of `keys` for a case or folder: its own, or else that of the nearest folder above it.
const yaml::Node* setting(const Data& data, std::filesystem::path name, const Words& keys);

/// Reads the example submissions and what they must get.
void read_submissions(const PackageFolder& package, const Metadata& metadata);

}  // namespace gavel::kattis
