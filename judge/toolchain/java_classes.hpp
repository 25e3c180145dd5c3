#pragma once

#include <string>
#include <string_view>

namespace gavel {

/// What must be known of a Java source before it is compiled.
struct JavaClasses {
  std::string public_class;  ///< The file must have its name. Empty if there is none.
  std::string main;          ///< The binary name of the class to start, such as "app.Outer$Inner".
  std::string cannot_start;  ///< Why there is no such class, or more than one; otherwise empty.
};

/// Of several classes with a `main`, it picks the public one, then `Main`, then the one called `file_stem`,
/// and then one that is not nested.
JavaClasses find_java_classes(std::string_view text, const std::string& file_stem);

/// Java code with blanks for all that is not ASCII in its comments. To javac, an accent that was saved in
/// another encoding is an error even there.
std::string with_ascii_comments(std::string_view text);

}  // namespace gavel
