#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "judge/run/trace/record.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel {

/// The language, changed so that its programs write a trace. There is none but for C, C++ and Python.
std::optional<Language> tracing(Language language);

/// Replaces `records` with the trace in a traced program's output. It is empty if the program wrote none.
void read_trace(std::string_view output, std::vector<trace::Record>& records);

}  // namespace gavel
