#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "judge/workflows/contestant/problem_saving.hpp"

namespace gavel {

struct ListenOptions {
  /// By default it is the first that is free of those to which the extension sends.
  std::optional<std::uint16_t> port;
  bool once = false;  ///< Stop after one problem, or all of one contest.
  std::function<void(std::uint16_t port)> on_listening;
  std::function<void(const SavedProblem&)> on_saved;
  std::function<void(const std::string& cause)> on_refused;
};

/// Saves in the current folder the problems that Competitive Companion sends. It returns only under `once`,
/// and then says whether all were saved. Throws UserError if no port is free.
bool listen_for_problems(const ListenOptions& options);

}  // namespace gavel
