#pragma once

#include <string>

namespace gavel {

/// Whether `pattern`, with `*`, `?` and `{a,b}`, matches `name` or a folder that it is in. An empty pattern
/// matches everything.
bool covers(const std::string& pattern, const std::string& name);

}  // namespace gavel
