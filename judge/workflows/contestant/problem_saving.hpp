#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/formats/companion/message.hpp"

namespace gavel {

struct SavedProblem {
  std::string name;
  std::string url;
  std::filesystem::path folder;
  bool is_new = true;  ///< Otherwise the folder held the problem already, and nothing was written.
  std::size_t samples = 0;
  std::optional<Duration> time_limit;
  std::optional<Bytes> memory_limit;
  std::vector<std::string> notes;
};

/// Writes a problem's samples and its gavel.yaml into a new folder directly in the current one. Nothing that
/// is there already is changed. Throws `system_error` if the folder cannot be written.
SavedProblem save_problem(const companion::Message& message);

}  // namespace gavel
