#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/run/request.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel {

/// A program as a user names it.
struct Source {
  /// A file, or a folder all of whose files belong to the program.
  std::filesystem::path path;
  /// The folder within which a file's includes and imports are followed. If empty, the file stands alone.
  std::filesystem::path reach;
  /// Whether it may include other sources too, and not only headers. Beside a submission those may be
  /// others'.
  bool includes_sources = false;
  /// The id of its language, if that is not to be told from the extension.
  std::string language;
};

/// The files that a compiler is given.
struct SourceFiles {
  std::vector<NamedBlob> files;
  std::string main;      ///< The file where the program starts.
  Words sources;         ///< The files to compile: the main one, and a folder's others that nothing includes.
  Words system_headers;  ///< What they include from outside, in the order met.
  std::string main_class;  ///< For Java.
};

/// The most that one program's files may hold together.
constexpr Bytes kLargestSource = mib(64);

/// The files of `source` that have one of `extensions`. For a file that is the file itself.
std::vector<std::filesystem::path> files_in(const Source& source, const Words& extensions);

/// Reads a program and what it includes. Throws UserError if a folder holds no program, or two.
SourceFiles gather(const Source& source, const Language& language);

}  // namespace gavel
