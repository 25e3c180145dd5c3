#pragma once

#include "judge/formats/export.hpp"

namespace gavel::gavel_yaml {

/// Adds the statement in each language, and the files that go with it. Returns their paths, the main one
/// first.
Words write_statement(const Problem& problem, ExportedFiles& out);

}  // namespace gavel::gavel_yaml
