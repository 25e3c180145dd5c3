#pragma once

#include <map>

#include "judge/formats/package.hpp"

/// Kattis's problem package format, which the ICPC uses, in its three versions.
namespace gavel::kattis {

bool is_package(const std::filesystem::path& folder);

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
void read_generators(const Package& package, Data& data);

/// Reads the tests, the self-tests and how they are scored.
void read_data(const Package& package, const Metadata& metadata);

/// Makes groups, and tallies where the package has graders, from the settings of the folders.
void read_scoring(const Package& package, const Metadata& metadata, const Data& data);

/// The value of one of `keys` for a case or folder: its own, or else that of the nearest folder above it.
const yaml::Node* setting(const Data& data, std::filesystem::path name, const Words& keys);

/// Reads the example submissions and what they must get.
void read_submissions(const Package& package, const Metadata& metadata);

}  // namespace gavel::kattis
