#pragma once

#include <string_view>

#include "judge/toolchain/language.hpp"

/// What a source loads before any of its own code takes effect. That can be done ahead of time, and once for
/// many programs, without a change in what they mean. So when in doubt, these functions name too little.
namespace gavel {

/// The headers in angle brackets that come before anything else but comments, in their order.
Words leading_includes(std::string_view source);

/// Those of `preloadable` that a Python script imports before it does anything that could tell the
/// difference.
Words leading_modules(std::string_view source, const Words& preloadable);

}  // namespace gavel
