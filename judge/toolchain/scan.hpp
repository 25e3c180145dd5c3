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

struct JavaClasses {
  std::string file_stem;  ///< The public class, whose name the file must have; empty if there is none.
  std::string main;       ///< The binary name of the class with `main`, such as "app.Outer$Inner".
};

JavaClasses find_java_classes(std::string_view text);

/// Java code with blanks for all that is not ASCII in its comments. To javac, an accent that was saved in
/// another encoding is an error even there.
std::string with_ascii_comments(std::string_view text);

/// Whether a source could start a program: it matches the language's `entry` outside comments, if there is
/// one.
bool has_entry(std::string_view text, const Language& language);

/// Whether `name` occurs in `text`, and not as a part of a longer name.
bool mentions(std::string_view text, const std::string& name);

/// Whether the extended regular expression `pattern`, which was written at `place`, occurs in `text`.
bool matches(std::string_view text, const std::string& pattern, const Place& place);

}  // namespace gavel
