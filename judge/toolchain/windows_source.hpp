#pragma once

#include <string>

namespace gavel {

/// C or C++ with Microsoft's spellings for 64-bit integers, `__int64` and `%I64d`, replaced by the standard
/// ones. The GNU C library would take `%I64d` for an `int` in a field of 64 characters.
std::string with_standard_integers(std::string source);

}  // namespace gavel
