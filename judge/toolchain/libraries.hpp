#pragma once

#include <string_view>

#include "judge/toolchain/program.hpp"

namespace gavel {

/// The files and folders outside a program on which its build and its runs depend. Some may not exist: they
/// are the places where a library that is installed later would be found.
///
/// `reported` is what the compiler printed for the language's `dependency_flags`. In a language without
/// those, the modules that the program imports are looked up in the library folders, and then the ones that
/// they import.
Words library_files(const BuildPlan& plan, std::string_view reported);

}  // namespace gavel
