#pragma once

#include "judge/formats/export.hpp"
#include "judge/yaml/emit.hpp"
#include "judge/yaml/yaml.hpp"

/// The keys of problem.yaml that say who made a problem.
namespace gavel::kattis {

/// They bear on no verdict, so a value of an unexpected shape is passed over.
void read_credits(const yaml::Node& root, Credits& credits);

/// Adds all but the UUID to `root`.
void write_credits(const Credits& credits, bool legacy, yaml::Value& root, ExportedFiles& out);

}  // namespace gavel::kattis
