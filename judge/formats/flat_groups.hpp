#pragma once

#include "judge/formats/export.hpp"

namespace gavel {

/// Reduces the score tree to a list of groups that are added up, each with points and the rule `min`, `sum`
/// or `all`, which is what the writers can express. Notes each way in which that may change a score.
void flatten_groups(ExportSource& source, ExportedFiles& out);

}  // namespace gavel
