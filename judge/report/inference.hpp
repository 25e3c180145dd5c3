#pragma once

#include <string>

#include "judge/workflows/infer.hpp"

namespace gavel::report {

/// Such as "from 2 samples and statement.md".
std::string sources_text(const InferResult& result);

/// What a searching command says before it starts: where its description came from, and the description.
std::string inference_notice(const InferResult& result);

std::string json(const InferResult& result);

}  // namespace gavel::report
