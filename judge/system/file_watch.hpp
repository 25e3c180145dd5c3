#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "judge/system/descriptor.hpp"

namespace gavel {

/// Notices files being saved, from the moment that it is made.
class FileWatch {
 public:
  /// A folder is watched with all below it. A file is watched with the others of its folder, since editors
  /// save by renaming and programs have headers. Hidden files, backups and `ignored` paths do not count.
  FileWatch(const std::vector<std::filesystem::path>& paths, std::vector<std::filesystem::path> ignored);

  /// Returns once a file has changed and the changes have paused.
  void wait();

 private:
  void add(const std::filesystem::path& folder);
  bool counts(const std::filesystem::path& path) const;
  bool read_changes();

  Descriptor events_;
  std::vector<std::filesystem::path> ignored_;
  std::map<int, std::filesystem::path> folders_;
};

}  // namespace gavel
