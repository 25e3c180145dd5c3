#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/formats/format.hpp"
#include "judge/grading/prepared_problem.hpp"

namespace gavel {

struct ConvertResult {
  std::filesystem::path folder;
  std::size_t files = 0;
  std::vector<std::string> losses;  ///< What the format cannot express, or the problem lacks for it.
};

/// The problem in the writer's format, with its tests as files. Those are read later, so `prepared` must
/// outlive it.
Package package_of(const PreparedProblem& prepared, const FormatWriter& writer);

/// Writes it whole or not at all. `target` is a vacant folder or NAME.zip.
ConvertResult write_package(Package package, const std::filesystem::path& target, std::size_t jobs);

}  // namespace gavel
