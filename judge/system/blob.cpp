#include "judge/system/blob.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <array>

namespace gavel {
namespace {

/// Below this size a copy is cheaper than a mapping.
constexpr std::size_t kMappedFrom = kib(128).count;

constexpr const char* kWritingToMemory = "writing a file in memory, which 'ulimit -f' bounds too";

/// Copies up to a little more than `most`, so that the copy's size shows whether there was more.
Descriptor copy_of_stream(const Descriptor& stream, Bytes most) {
  Descriptor copy = memory_file();
  std::array<char, 65536> buffer;
  for (std::uint64_t total = 0; total <= most.count;) {
    const std::size_t got =
        checked(uninterrupted([&] { return ::read(stream.get(), buffer.data(), buffer.size()); }), "read");
    if (got == 0) break;
    copy.write_all({buffer.data(), got}, kWritingToMemory);
    total += got;
  }
  return copy;
}

}  // namespace

Blob::Blob(std::string bytes) {
  auto owner = std::make_shared<const std::string>(std::move(bytes));
  view_ = *owner;
  owner_ = std::move(owner);
}

Blob Blob::of(const Descriptor& file, Bytes most) {
  struct stat status {};
  checked(::fstat(file.get(), &status), "fstat");
  if (!S_ISREG(status.st_mode)) return of(copy_of_stream(file, most), most);
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size > most.count) throw std::length_error("it is larger than " + to_text(most));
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
  file.write_all(view_, kWritingToMemory);
  checked(::lseek(file.get(), 0, SEEK_SET), "lseek");
  // F_SEAL_WRITE would also refuse a shared read-only mapping before Linux 6.7.
  checked(::fcntl(file.get(), F_ADD_SEALS, F_SEAL_FUTURE_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL),
          "seal");
  return file;
}

Descriptor memory_file() { return named_memory_file("gavel"); }

Descriptor named_memory_file(const char* name) {
  return Descriptor(checked(::memfd_create(name, MFD_CLOEXEC | MFD_ALLOW_SEALING), "memfd_create"));
}

}  // namespace gavel
