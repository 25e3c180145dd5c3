#pragma once

#include <filesystem>
#include <optional>

#include "judge/search/search.hpp"

namespace gavel {

struct StressOptions {
  std::optional<Source> solution;  ///< By default the reference, which is then held against the naive solver.
  std::optional<Source> against;
  std::filesystem::path from;  ///< Try this input, and no others.
  SearchOptions search;
};

struct StressResult {
  std::filesystem::path solution;
  std::filesystem::path against;  ///< Empty if there was no second program.
  SearchResult search;            ///< Its finding has been shrunk.
  std::size_t tokens_found = 0;   ///< In the input as it was found.
  std::filesystem::path file;     ///< Where the finding's input was saved.
  /// How each of the two programs was run in the end.
  std::vector<std::pair<std::filesystem::path, warm::Way>> ways;
};

/// Looks for an input that breaks the solution, shrinks it and saves it.
StressResult stress_test(Workbench& bench, const StressOptions& options);

/// Saves an input among the findings under the program's name, without overwriting anything.
std::filesystem::path save_finding(const std::filesystem::path& program, std::string_view input);

}  // namespace gavel
