#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/toolchain/language.hpp"

namespace gavel {

struct Import {
  std::string name;   ///< A path from the file's own folder, or a system header.
  bool local = true;  ///< False if it can only be the system's.
};

/// The files that a source may need. Naming too many does no harm, so conditions and comments are ignored.
std::vector<Import> find_imports(std::string_view text, Imports kind);

/// Whether a source could start a program: it matches the language's `entry` outside comments, if there is
/// one.
bool has_entry(std::string_view text, const Language& language);

/// Whether `name` occurs in `text`, and not as a part of a longer name.
bool mentions(std::string_view text, const std::string& name);

/// Whether the extended regular expression `pattern`, which was written at `place`, occurs in `text`.
bool matches(std::string_view text, const std::string& pattern, const Place& place);

}  // namespace gavel
