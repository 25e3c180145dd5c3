#pragma once

#include "judge/run/limits.hpp"
#include "judge/yaml/yaml.hpp"

namespace gavel {

/// config/defaults.yaml.
struct Defaults {
  Limits solutions;
  Limits tools;
  Limits compilers;
};

const Defaults& defaults();

/// `limits`, changed by the `time_limit`, `memory_limit` and `output_limit` that `map` has.
Limits read_limits(const yaml::Node& map, Limits limits);

/// A factor on a limit.
double read_multiplier(const yaml::Node& node);

/// Reads and parses a YAML file.
yaml::Node read_yaml(const std::string& file);

}  // namespace gavel
