#pragma once

#include "judge/problem/problem.hpp"
#include "judge/yaml/emit.hpp"
#include "judge/yaml/yaml.hpp"

/// The keys that a gavel.yaml has in common with the `settings` of a contest.yaml.
namespace gavel::gavel_yaml {

/// Reads the limits, the choices of languages and the credits that `map` has.
void read_common_settings(const yaml::Node& map, Problem& problem);

/// Reads what the contest.yaml in the folder above says for all its problems. Call it before the problem's
/// own files are read, so that those win. Another system's package keeps its own rules.
void read_shared_settings(Problem& problem);

/// Throws UserError if a contest's `settings` has a key that problems cannot share.
void check_shared_keys(const yaml::Node& settings);

void write_credit_keys(const Credits& credits, yaml::Value& root);

}  // namespace gavel::gavel_yaml
