#pragma once

#include <filesystem>
#include <string>

#include "judge/problem/problem.hpp"

namespace gavel {

/// Resolves the names of files that are written in a problem's configuration, or on the command line.
class ProblemFolder {
 public:
  /// An empty path is the current folder.
  explicit ProblemFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

  const std::filesystem::path& path() const { return folder_; }

  /// Each of these throws UserError at `place`, with the nearest name as a hint, if there is no such thing.
  std::filesystem::path existing(const std::string& name, const Place& place) const;
  /// One of the user's own programs. It may include other files of this folder.
  Source program(const std::string& name, const Place& place) const;
  /// A built-in checker's name, or a program.
  CheckerSpec checker(const std::string& name, const Place& place) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace gavel
