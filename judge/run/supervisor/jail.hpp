#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "judge/system/units.hpp"

namespace gavel::supervisor {

/// The devices that every program may read and write.
inline constexpr std::array kDevices{"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"};

/// Mounts a file system in memory. With `MS_REMOUNT` in `flags`, resizes the one that is there.
void mount_tmpfs(const std::filesystem::path& folder, Bytes size, unsigned long flags = 0);

/// A root folder that holds only the given paths, read-only and under their own names, with /proc, a few
/// devices and a mount point for the working folder. It needs the supervisor's own mount namespace.
class Jail {
 public:
  /// The working folder, as the program sees it.
  static constexpr const char* kWork = "/gavel-work";

  /// Makes the place where jails are built, and tries all that they need. Throws if something is denied.
  static void set_up();

  /// Paths that do not exist are left out.
  explicit Jail(const std::vector<std::string>& readable);
  Jail(const Jail&) = delete;
  Jail& operator=(const Jail&) = delete;
  ~Jail();

  const std::filesystem::path& root() const { return root_; }
  std::filesystem::path work() const { return root_.string() + kWork; }

 private:
  void bind(const std::filesystem::path& path);

  std::filesystem::path root_;
};

}  // namespace gavel::supervisor
