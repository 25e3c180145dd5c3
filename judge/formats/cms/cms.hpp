#pragma once

#include "judge/formats/format.hpp"

/// The tasks of the Contest Management System in its Italian format, which task-maker builds too. A task.yaml
/// has the limits, and the names of files and folders say all the rest.
namespace gavel::cms {

ProblemFormat format();

}  // namespace gavel::cms
