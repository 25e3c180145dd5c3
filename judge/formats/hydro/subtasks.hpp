#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/formats/package_folder.hpp"

namespace gavel::hydro {

/// The folder of a package that holds the test data and its configuration.
struct DataFolder {
  const PackageFolder& package;
  std::filesystem::path name;  ///< From the package's top.

  /// A file's name from the package's top. Hydro keeps no folders, so "input/1.in" is 1.in if that exists.
  std::filesystem::path name_of(const std::string& written) const;
  std::filesystem::path file(const std::string& written, const Place& place) const {
    return package.file(name_of(written), place);
  }
};

/// What a case, a subtask or the whole problem may state. Zero stands for what it does not.
struct Stated {
  Place place;
  std::optional<std::int64_t> id;
  double score = 0;
  Duration time{};
  Bytes memory;
};

struct Case : Stated {
  std::string input;
  std::string answer;
};

struct Subtask : Stated {
  Group::Rule rule = Group::Rule::min;
  std::vector<Case> cases;
  std::vector<yaml::Node> dependencies;  ///< The ids of other subtasks.
};

Stated stated_in(const yaml::Node& map);

/// The subtasks that config.yaml lists, which may have no cases.
std::vector<Subtask> listed_subtasks(const yaml::Node& root, const PackageFolder& package);

/// The subtasks of the older config.ini, which has a line for each case.
std::vector<Subtask> subtasks_of_ini(const std::filesystem::path& file);

/// Finds the cases by their files' names, and puts them in the `listed` subtasks or in new ones.
std::vector<Subtask> subtasks_by_names(std::vector<Subtask> listed, const DataFolder& data);

/// Gives the problem its tests, its groups and its limits. `usual` is what the whole problem states.
void add_subtasks(std::vector<Subtask> subtasks, const Stated& usual, const DataFolder& data);

}  // namespace gavel::hydro
