#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace gavel {

/// Returns the result of a system call, or throws `errno` with `what` if the call failed.
template <typename Result>
Result checked(Result result, std::string_view what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), std::string(what));
  return result;
}

/// Calls again for as long as a signal interrupts the call.
template <typename Call>
auto uninterrupted(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor() {
    if (fd_ >= 0) ::close(fd_);
  }

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

  void write_all(std::string_view bytes, std::string_view what) const {
    while (!bytes.empty()) {
      bytes.remove_prefix(
          checked(uninterrupted([&] { return ::write(fd_, bytes.data(), bytes.size()); }), what));
    }
  }

 private:
  int fd_ = -1;
};

/// The name by which a process opens its own descriptor `fd` again.
inline std::string descriptor_path(int fd) { return "/proc/self/fd/" + std::to_string(fd); }

}  // namespace gavel
