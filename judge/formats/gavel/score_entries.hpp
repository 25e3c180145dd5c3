#pragma once

#include "judge/problem/problem_folder.hpp"
#include "judge/yaml/yaml.hpp"

namespace gavel::gavel_yaml {

/// Reads the `groups` of a gavel.yaml into `problem`, which has its description and tests.
void read_groups(const yaml::Node& map, Problem& problem);

/// Reads its `solutions`. `problem` has its groups.
std::vector<ExpectedSolution> read_solutions(const yaml::Node& map, const Problem& problem,
                                             const ProblemFolder& folder);

}  // namespace gavel::gavel_yaml
