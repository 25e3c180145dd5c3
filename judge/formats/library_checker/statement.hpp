#pragma once

#include <filesystem>
#include <vector>

#include "judge/formats/library_checker/info.hpp"
#include "judge/problem/statement_text.hpp"

namespace gavel::library_checker {

/// The English and the Japanese statement, which are both in `file`.
std::vector<StatementText> statements_in(const std::filesystem::path& file, const Info& info);

}  // namespace gavel::library_checker
