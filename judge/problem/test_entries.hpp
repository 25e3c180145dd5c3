#pragma once

#include "judge/problem/problem_folder.hpp"
#include "judge/yaml/yaml.hpp"

namespace gavel {

/// The tests that the `tests` map of a gavel.yaml stands for. `problem` has its description and reference.
std::vector<TestSpec> read_test_entries(const yaml::Node& tests, const Problem& problem,
                                        const ProblemFolder& folder);

/// `[program, argument...]`, or the program alone.
GeneratorCall read_generator_call(const yaml::Node& node, const ProblemFolder& folder);

}  // namespace gavel
