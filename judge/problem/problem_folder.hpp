#pragma once

#include <filesystem>
#include <string>
#include <unordered_set>

#include "judge/problem/problem.hpp"
#include "judge/yaml/yaml.hpp"

namespace gavel {

/// Whether something has this name, even a link that leads nowhere. Such a link is a mistake to report, and
/// must not pass for a file that was left out on purpose.
bool has_entry(const std::filesystem::path& path);

/// Resolves the names of files that are written in a problem's configuration, or on the command line.
class ProblemFolder {
 public:
  /// An empty path is the current folder. If it is `closed`, no name or link may lead out of it.
  explicit ProblemFolder(std::filesystem::path folder, bool closed = false);

  const std::filesystem::path& path() const { return folder_; }

  /// Returns `path`, which need not exist. Throws UserError, at `place` if that is known, if it leaves a
  /// closed folder.
  std::filesystem::path confined(const std::filesystem::path& path, const Place& place) const;

  /// A YAML file with each `{{name}}` of `constants` filled in; a null node if there is no such file. Given
  /// `repeats`, it is read by `yaml::parse_as_python`.
  yaml::Node yaml(const std::filesystem::path& name, const std::map<std::string, std::string>& constants = {},
                  std::vector<Diagnostic>* repeats = nullptr) const;

  /// Each of these throws UserError at `place`, with the nearest name as a hint, if there is no such thing.
  std::filesystem::path existing(const std::string& name, const Place& place) const;
  /// One of the user's own programs. It may include other files of this folder.
  Source program(const std::string& name, const Place& place) const;
  /// A built-in checker's name, or a program.
  CheckerSpec checker(const std::string& name, const Place& place) const;

 private:
  std::filesystem::path folder_;
  std::filesystem::path bound_;  ///< The folder's real path if it is closed, and otherwise empty.
  /// Folders that are known to lie within it, so that each of their files takes one system call to check.
  mutable std::unordered_set<std::string> inside_;
};

}  // namespace gavel
