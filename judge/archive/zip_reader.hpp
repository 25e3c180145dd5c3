#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "judge/system/units.hpp"

namespace gavel {

/// What a zip says of one entry. None of it is checked.
struct ZipEntry {
  enum class Kind : std::uint8_t { file, program, folder, link };

  std::string name;  ///< Empty if it is marked as UTF-8 and is not.
  Kind kind = Kind::file;
  Bytes size;
  std::string target;  ///< Of a link.
  bool encrypted = false;
};

/// Goes through a zip once. Its methods throw UserError if the zip is damaged, and the reader is then of no
/// more use.
class ZipReader {
 public:
  virtual ~ZipReader() = default;

  virtual std::optional<ZipEntry> next() = 0;
  /// The next part of the entry's bytes, valid until the next call; empty at their end.
  virtual std::string_view read() = 0;
};

/// What the module "zip" exports. The caller owns the reader and keeps `bytes` alive; `place` is for errors.
extern "C" ZipReader* gavel_read_zip(std::string_view bytes, const Place& place);

}  // namespace gavel
