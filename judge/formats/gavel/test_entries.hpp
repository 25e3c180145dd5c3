#pragma once

#include "judge/problem/problem_folder.hpp"
#include "judge/yaml/yaml.hpp"

namespace gavel::gavel_yaml {

/// Adds the tests that the `tests` map of a gavel.yaml stands for. `problem` has its description and
/// programs.
void read_test_entries(const yaml::Node& tests, Problem& problem, const ProblemFolder& folder);

/// Whether contestants see the tests of such an entry, if it does not say.
bool is_sample_name(const std::string& entry);

/// Adds the `self_tests`, as `read_test_entries` adds the `tests`.
void read_self_tests(const yaml::Node& map, Problem& problem, const ProblemFolder& folder);

/// Changes `options` by the `checker_args` and `validator_args` of `map`.
void read_test_options(const yaml::Node& map, TestOptions& options);

/// `[program, argument...]`, or the program alone.
GeneratorCall read_generator_call(const yaml::Node& node, const ProblemFolder& folder);

}  // namespace gavel::gavel_yaml
