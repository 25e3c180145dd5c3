#pragma once

#include <sys/stat.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "judge/run/supervisor/layers.hpp"
#include "judge/system/descriptor.hpp"
#include "judge/system/units.hpp"

namespace gavel::supervisor {

/// The room that a file takes on a disk. Even an empty one takes some, which bounds their number.
inline Bytes room_taken(const struct stat& file) {
  return std::max(Bytes{static_cast<std::uint64_t>(file.st_blocks) * 512}, kib(4));
}

/// The folder that programs run in: a tmpfs of its own with namespaces, and a folder under $TMPDIR without.
/// Once a program has changed it, it is replaced and not just emptied, so that no counter, time or mode is
/// left for the next program to read.
class WorkFolder {
 public:
  struct Use {
    Bytes taken;
    Bytes free_disk{UINT64_MAX};
    bool too_deep = false;
  };

  /// It is in memory if there is a `mount_point`.
  WorkFolder(const std::optional<std::filesystem::path>& mount_point, const Layers& layers);
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  ~WorkFolder();

  bool in_memory() const { return in_memory_; }
  /// Its path as the supervisor names it.
  const std::filesystem::path& path() const { return path_; }
  const Descriptor& handle() const { return handle_; }
  dev_t device() const { return device_; }
  Bytes capacity() const { return capacity_; }

  /// Makes it ready for a run. A tmpfs refuses writes past `capacity`; on a disk the caller must `measure`.
  void prepare(Bytes capacity);
  /// Discards whatever the last run left.
  void clear();

  /// Whether a file has been made in it since `prepare`, even one that is gone again.
  bool written() const;
  /// Whether something outside the sandbox has deleted it.
  bool deleted() const;
  Use measure() const;

 private:
  void create();
  void discard();

  const Layers& layers_;
  bool in_memory_;
  std::filesystem::path path_;
  Descriptor handle_;  ///< Empty between `clear` and `prepare`, if the folder was discarded.
  dev_t device_ = 0;
  Bytes capacity_;
};

}  // namespace gavel::supervisor
