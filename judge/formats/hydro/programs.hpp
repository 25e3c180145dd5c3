#pragma once

#include "judge/formats/hydro/subtasks.hpp"

namespace gavel::hydro {

/// Reads the checker or, if the problem is `interactive`, the interactor.
void read_judging_program(const yaml::Node& root, bool interactive, const DataFolder& data);

/// Reads what config.yaml says of submissions: their languages, their time and the files that they get.
void read_submission_rules(const yaml::Node& root, const DataFolder& data);

}  // namespace gavel::hydro
