#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "judge/cache/cache.hpp"
#include "judge/problem/problem.hpp"

namespace gavel {

/// A file's device, inode, time of change and size. It changes when the file does, and links share it.
using FileStamp = std::array<std::uint64_t, 5>;

/// A test's input or answer. It stays on disk until it is needed.
struct TestFile {
  Hash hash;
  std::uint64_t size = 0;
  std::filesystem::path file;  ///< The user's own file; empty if the bytes are in the cache.
  /// Cleaning changed the bytes: it dropped a byte order mark or CRs, or added a final newline.
  bool cleaned = false;
  FileStamp stamp{};              ///< That of `file` when it was hashed.
  bool unclean = false;           ///< It is a user's file that cleaning would change, and was not cleaned.
  std::optional<Blob> in_memory;  ///< The bytes, if they are neither in a file nor in the cache.

  /// The bytes that `hash` stands for. Throws UserError if the user's file no longer has them.
  Blob load(const Cache& cache) const;
};

/// A TestFile with its bytes, which are read only if they are asked for, and then once.
class LazyTestFile {
 public:
  LazyTestFile(const Cache& cache, TestFile file, std::optional<Blob> bytes = {})
      : cache_(cache), file_(std::move(file)), bytes_(std::move(bytes)) {}

  /// One of the user's files, cleaned unless its `exact_bytes` are wanted.
  LazyTestFile(const Cache& cache, const std::filesystem::path& file, bool exact_bytes);

  const TestFile& file() const { return file_; }
  const Blob& bytes();

 private:
  const Cache& cache_;
  TestFile file_;
  std::optional<Blob> bytes_;
};

/// `bytes` as programs are to see them: as they are if the problem has `exact_bytes`, and otherwise cleaned
/// as by `as_clean_text`. `name` is for errors.
Blob as_test_data(const Problem& problem, Blob bytes, const std::string& name);

}  // namespace gavel
