#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/run/supervisor/jail.hpp"
#include "judge/system/descriptor.hpp"

namespace gavel::supervisor {

/// The devices that every program may read and write.
inline constexpr std::array kDevices{"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"};

/// What a program gets of the file system: paths to read, and a working folder. With namespaces it is a
/// jail; without, a temporary folder, and Landlock alone keeps the program to these paths.
class View {
 public:
  View(std::vector<std::string> readable, bool jailed);
  View(const View&) = delete;
  View& operator=(const View&) = delete;
  ~View();

  const std::vector<std::string>& readable() const { return readable_; }

  /// The folder to change root to, or null.
  const char* root() const { return jail_ ? jail_->root().c_str() : nullptr; }
  /// The working folder, as the program names it.
  std::string work_name() const { return jail_ ? Jail::kWork : work_.string(); }
  const Descriptor& work() const { return work_handle_; }

  /// Handles for Landlock's rules.
  const std::vector<Descriptor>& read_handles() const { return read_handles_; }
  const std::vector<Descriptor>& device_handles() const { return device_handles_; }

  void limit_work(Bytes size);
  void empty_work();

  /// Whether the working folder, with the deleted files that `program` holds open, is past its limit.
  /// A jail's never is: writing fails first.
  bool overfull(pid_t program) const;

 private:
  std::vector<std::string> readable_;
  std::optional<Jail> jail_;
  std::filesystem::path work_;
  Descriptor work_handle_;
  Bytes work_size_;
  std::vector<Descriptor> read_handles_;
  std::vector<Descriptor> device_handles_;
};

}  // namespace gavel::supervisor
