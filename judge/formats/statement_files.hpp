#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/problem/problem.hpp"

namespace gavel {

/// Sets the problem's `statement_texts` from the names of `files`. The first is the main text, such as
/// statement.md, and NAME.de.md or NAME.de.tex beside it is a translation. A name without a code is English.
void find_statement_texts(const std::vector<std::filesystem::path>& files, Problem& problem);

/// The language code in a name such as statement.pt-BR.md; empty if it has none.
std::string language_in_name(const std::filesystem::path& file);

}  // namespace gavel
