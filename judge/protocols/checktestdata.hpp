#pragma once

#include "judge/toolchain/source.hpp"

namespace gavel {

/// Whether a validator is a Checktestdata script. Whatever protocol the problem states, such a script accepts
/// an input with status 0. It can be given no arguments, because it would take one for the input's name.
inline bool is_checktestdata(const Source& validator) { return validator.path.extension() == ".ctd"; }

}  // namespace gavel
