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

/// Writes the problem, with its tests as files, whole or not at all. `target` is a vacant folder or NAME.zip.
ConvertResult convert_problem(const PreparedProblem& prepared, const FormatWriter& writer,
                              const std::filesystem::path& target);

}  // namespace gavel
