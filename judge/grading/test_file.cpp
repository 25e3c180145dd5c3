#include "judge/grading/test_file.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "checkers/text.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

/// All zero if the file cannot be reached.
FileStamp stamp_of_file(const fs::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) return {};
  return {status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_ctim.tv_sec),
          static_cast<std::uint64_t>(status.st_ctim.tv_nsec), static_cast<std::uint64_t>(status.st_size)};
}

}  // namespace

Blob TestFile::load(const Cache& cache) const {
  if (in_memory) return *in_memory;
  if (file.empty()) return cache.get(hash);
  Blob bytes = cleaned ? read_text(file) : read_file(file);
  if (stamp_of_file(file) != stamp && hash_of(bytes.view()) != hash)
    throw UserError({file}, "this file was changed while it was in use", "run the command again");
  return bytes;
}

LazyTestFile::LazyTestFile(const Cache& cache, const fs::path& file, bool exact_bytes) : cache_(cache) {
  // Packages repeat a test in several groups by links, and a derived time limit has all tests built twice.
  static Memo<std::pair<FileStamp, bool>, TestFile> known;
  const FileStamp stamp = stamp_of_file(file);
  const auto read = [&] {
    const Blob stored = read_file(file);
    bytes_ = exact_bytes ? stored : as_clean_text(stored, file);
    const bool cleaned = bytes_->view().data() != stored.view().data();
    return TestFile{
        hash_of(bytes_->view()), bytes_->size(), {}, cleaned, stamp, exact_bytes && !is_clean(stored.view())};
  };
  file_ = stamp[1] == 0 ? read() : known.get({stamp, exact_bytes}, read);
  file_.file = file;
}

const Blob& LazyTestFile::bytes() {
  if (!bytes_) bytes_ = file_.load(cache_);
  return *bytes_;
}

Blob as_test_data(const Problem& problem, Blob bytes, const std::string& name) {
  if (problem.exact_bytes) return bytes;
  bytes = as_clean_text(std::move(bytes), name);
  if (!problem.lone_cr_ends_line || bytes.view().find('\r') == std::string_view::npos) return bytes;
  std::string text(bytes.view());
  std::ranges::replace(text, '\r', '\n');
  return Blob(std::move(text));
}

}  // namespace gavel
