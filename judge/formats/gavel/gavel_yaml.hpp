#pragma once

#include "judge/formats/format.hpp"

/// Gavel's own format: a gavel.yaml with the files that it names.
namespace gavel::gavel_yaml {

ProblemFormat format();

ExportedFiles write(ExportSource& source);

}  // namespace gavel::gavel_yaml
