#pragma once

#include <string>

#include "judge/workflows/statement/statement.hpp"

namespace gavel::report {

std::string text(const StatementResult& result);
std::string json(const StatementResult& result);

}  // namespace gavel::report
