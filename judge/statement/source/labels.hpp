#pragma once

#include <string>

namespace gavel::statement {

/// The words that Gavel adds to a statement, such as "Time limit" for the key "time_limit". They are those of
/// config/statement/labels.yaml, and English for a language that it lacks.
const std::string& label(const std::string& language, const std::string& key);

bool has_labels(const std::string& language);

/// A section's heading in LaTeX, with the label of that key.
std::string heading(const std::string& language, const std::string& key);

}  // namespace gavel::statement
