#pragma once

#include <map>
#include <string>

#include "judge/formats/export.hpp"
#include "judge/formats/package_folder.hpp"

namespace gavel::kattis {

/// Finds the statement in each language, and what it shows in place of the samples. `name` is the key of that
/// name in problem.yaml, or null. The problem's constants have been read.
void read_statement(const PackageFolder& package, const yaml::Node* name);

/// Adds the statement in each language, with its pictures. Returns the problem's name in each.
std::map<std::string, std::string> write_statement(const Problem& problem, bool legacy, ExportedFiles& out);

}  // namespace gavel::kattis
