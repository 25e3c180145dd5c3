#pragma once

#include <map>
#include <optional>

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
  bool answers_are_outputs = true;
  Words checker_flags;
  std::optional<yaml::Node> grading;  ///< The legacy key of problem.yaml.
};

/// What data/ holds, or what generators.yaml would put there. Names are paths from data/, without extensions.
struct Data {
  std::map<std::filesystem::path, SelfTest> cases;       ///< A test is one without an output.
  std::map<std::filesystem::path, yaml::Node> settings;  ///< Of folders and of cases.
};

/// The ids of Gavel's languages for one of Kattis's codes.
Words languages_for(const std::string& code);

/// Has programs built and timed as Kattis's and DOMjudge's own tools do it.
void build_as_there(LanguageChoices& languages);

/// Notes each key of `map` that is not `known`. It is an error unless it is `of_other_version`.
void check_keys(const PackageFolder& package, const yaml::Node& map, Words known,
                const Words& of_other_version);
/// Checks keys that differ between the legacy version and the later ones.
void check_keys(const PackageFolder& package, Version version, const yaml::Node& map, Words known,
                const Words& legacy, const Words& later);

/// Those of the `names` in `folder` that the version does not ignore. An ignored one is noted if it is a
/// folder, a test's input or a program.
Words usable_names(const PackageFolder& package, const Metadata& metadata,
                   const std::filesystem::path& folder, Words names);

/// The names of the programs in a folder. A program that was saved as NAME.cpp.txt is noted.
Words programs_in(const PackageFolder& package, const Metadata& metadata,
                  const std::filesystem::path& folder);

/// A list's texts, or the words of a text. The tools know no quotes there.
Words flags_of(const yaml::Node& node);

/// Reads `limits`, and the time limit from wherever the package has it.
void read_limits(const PackageFolder& package, Version version, const yaml::Node& limits);

/// Reads the input validators, and the output validator or interactor. `kinds` are the words of `type` and
/// `validation`.
void read_validators(const PackageFolder& package, const Words& kinds, Metadata& metadata);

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
