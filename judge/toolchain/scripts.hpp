#pragma once

#include <vector>

#include "judge/toolchain/source.hpp"

namespace gavel {

/// What a problem's own tools may be written in, and submissions may not.
std::vector<Language> tool_languages();

/// The id of the tool language of a folder that has a `build` or a `run` script.
constexpr const char* kScripted = "build-and-run";

/// Whether `source` is such a folder.
bool is_scripted(const Source& source);

/// The id of the tool language that older packages name for their programs.
constexpr const char* kPython2 = "python2";

}  // namespace gavel
