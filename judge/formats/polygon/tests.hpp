#pragma once

#include <vector>

#include "judge/formats/polygon/problem_xml.hpp"
#include "judge/formats/polygon/programs.hpp"

namespace gavel::polygon {

/// Adds the limits, the tests of every testset, and the groups. It comes after the checker is known.
void read_testsets(const ProblemXml& xml, Programs& programs);

/// Adds the tests of a checker or a validator. `of` is "checker" or "validator".
void read_self_tests(const ProblemXml& xml, const Node& testset, const std::string& of);

/// Puts the problem's first tests, which are those of `nodes`, into the groups of their `testset`. If the
/// package has no points, it gets no groups.
void read_groups(const ProblemXml& xml, const Node& testset, const std::vector<Node>& nodes);

}  // namespace gavel::polygon
