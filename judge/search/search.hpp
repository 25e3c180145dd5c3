#pragma once

#include <optional>

#include "generators/input/sample/enumerator.hpp"
#include "judge/search/arena.hpp"

namespace gavel {

struct SearchOptions {
  Duration time = Duration::max();
  std::uint64_t cases = UINT64_MAX;
  std::uint64_t seed = 0;
  std::size_t jobs = 1;
  std::uint64_t largest = UINT64_MAX;  ///< The most values in a sampled case.
  /// End early if the description allows no input that has not been tried.
  bool stop_when_exhausted = false;
  Progress* progress = nullptr;
};

struct SearchResult {
  std::uint64_t cases = 0;    ///< Inputs on which all programs ran and were compared.
  std::uint64_t dropped = 0;  ///< Inputs on which the reference ran out of time.
  Duration time{};
  std::optional<Finding> finding;  ///< Confirmed, but not yet shrunk.
  input::Enumerator::Round enumerated;
  std::size_t largest_input = 0;  ///< In bytes.
  std::optional<std::uint64_t> too_slow_from;
  /// How many different inputs the generator programs made, if they did little but repeat themselves.
  std::optional<std::size_t> few_generated;
};

/// Looks for an input on which the arena's solution fails, among those that the problem's description and its
/// `stress` generators give. Throws UserError if there is neither.
SearchResult search(Arena& arena, const SearchOptions& options);

}  // namespace gavel
