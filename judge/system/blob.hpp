#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "judge/system/descriptor.hpp"
#include "judge/system/units.hpp"

namespace gavel {

/// Bytes that never change, and are cheap to copy: a test, an output, a source file.
class Blob {
 public:
  Blob() = default;
  explicit Blob(std::string bytes);

  /// All that `file` holds. A large regular file is mapped; a pipe is read to its end. Throws `length_error`
  /// past `most`.
  static Blob of(const Descriptor& file, Bytes most = {UINT64_MAX});

  /// Bytes that the caller keeps alive for as long as the blob is used.
  static Blob borrowed(std::string_view bytes) {
    Blob blob;
    blob.view_ = bytes;
    return blob;
  }

  std::string_view view() const { return view_; }
  std::size_t size() const { return view_.size(); }

  /// A new file in memory with these bytes, which can be read, sought and mapped but not changed.
  Descriptor sealed_copy() const;

 private:
  std::shared_ptr<const void> owner_;
  std::string_view view_;
};

/// A new, empty file that lives in memory.
Descriptor memory_file();

/// The same, with a name that /proc shows for it.
Descriptor named_memory_file(const char* name);

}  // namespace gavel
