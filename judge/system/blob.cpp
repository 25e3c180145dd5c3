#include "judge/system/blob.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <array>

#include "judge/system/units.hpp"

namespace gavel {
namespace {

/// Below this size a copy is cheaper than a mapping.
constexpr std::size_t kMappedFrom = kib(128).count;
constexpr Bytes kLargestStream = mib(2048);

std::string read_stream(const Descriptor& file) {
  std::string bytes;
  std::array<char, 65536> buffer;
  while (const auto got = checked(
             uninterrupted([&] { return ::read(file.get(), buffer.data(), buffer.size()); }), "read")) {
    bytes.append(buffer.data(), got);
    if (bytes.size() > kLargestStream.count) throw std::system_error(EFBIG, std::generic_category());
  }
  return bytes;
}

}  // namespace

Blob::Blob(std::string bytes) {
  auto owner = std::make_shared<const std::string>(std::move(bytes));
  view_ = *owner;
  owner_ = std::move(owner);
}

Blob Blob::of(const Descriptor& file) {
  struct stat status {};
  checked(::fstat(file.get(), &status), "fstat");
  if (!S_ISREG(status.st_mode)) return Blob(read_stream(file));
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size < kMappedFrom) {
    std::string bytes(size, '\0');
    bytes.resize(checked(::pread(file.get(), bytes.data(), size, 0), "read"));
    return Blob(std::move(bytes));
  }
  void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  checked(address == MAP_FAILED ? -1 : 0, "mmap");
  Blob blob;
  blob.owner_ = std::shared_ptr<void>(address, [size](void* mapped) { ::munmap(mapped, size); });
  blob.view_ = {static_cast<const char*>(address), size};
  return blob;
}

Descriptor Blob::sealed_copy() const {
  Descriptor file = memory_file();
  file.write_all(view_, "write to a file in memory");
  checked(::lseek(file.get(), 0, SEEK_SET), "lseek");
  // F_SEAL_WRITE would also refuse a shared read-only mapping before Linux 6.7.
  checked(::fcntl(file.get(), F_ADD_SEALS, F_SEAL_FUTURE_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL),
          "seal");
  return file;
}

Descriptor memory_file() {
  return Descriptor(checked(::memfd_create("gavel", MFD_CLOEXEC | MFD_ALLOW_SEALING), "memfd_create"));
}

}  // namespace gavel
