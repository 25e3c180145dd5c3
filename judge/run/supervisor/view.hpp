#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "judge/run/supervisor/jail.hpp"
#include "judge/run/supervisor/work_folder.hpp"

namespace gavel::supervisor {

/// What a program gets of the file system: paths to read, and a working folder. Namespaces hide everything
/// else. Where there are none, Landlock denies access to it.
class View {
 public:
  /// `own_folder` is the readable path that holds the program's own files, or empty.
  View(std::vector<std::string> readable, std::string own_folder, const Layers& layers);

  const std::vector<std::string>& readable() const { return readable_; }

  /// The folder to change root to, or null.
  const char* root() const { return jail_ ? jail_->root().c_str() : nullptr; }
  /// The working folder, as the program names it.
  std::string work_name() const { return jail_ ? Jail::kWork : work_.path().string(); }
  WorkFolder& work() { return work_; }
  const WorkFolder& work() const { return work_; }

  /// Handles for Landlock's rules.
  const std::vector<Descriptor>& read_handles() const { return read_handles_; }
  const std::vector<Descriptor>& device_handles() const { return device_handles_; }

  /// Whether a readable path has been deleted, made or replaced since the view was built. The view still
  /// shows the old one. Unless `thorough`, the system's own folders are not looked at.
  bool outdated(bool thorough) const;

  /// Whether any of the program's own files is gone. `arguments` are those of its command.
  bool lacks_own_files(const std::vector<std::string>& arguments) const;

 private:
  using FileId = std::pair<dev_t, ino_t>;

  std::vector<std::string> readable_;
  std::vector<FileId> identities_;  ///< Of the readable paths, in their order.
  std::string own_folder_;
  std::size_t own_files_;
  std::optional<Jail> jail_;
  WorkFolder work_;
  std::vector<Descriptor> read_handles_;
  std::vector<Descriptor> device_handles_;
};

}  // namespace gavel::supervisor
