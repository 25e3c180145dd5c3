#pragma once

#include "judge/formats/polygon/problem_xml.hpp"

namespace gavel::polygon {

/// Finds the statement in each language, and the examples that it shows. The tests have been read.
void read_statements(const ProblemXml& xml);

}  // namespace gavel::polygon
