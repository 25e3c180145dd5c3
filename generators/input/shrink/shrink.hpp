#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "generators/input/language/description.hpp"
#include "generators/input/sample/stop.hpp"

namespace gavel::input {

/// Gets valid inputs, the most promising first, and returns the index of the first that fails as the original
/// did.
using Oracle = std::function<std::optional<std::size_t>(std::span<const std::string> candidates)>;

struct Shrunk {
  std::string input;
  std::size_t tokens_before = 0;
  std::size_t tokens_after = 0;
  bool finished = false;  ///< False if it was stopped while there was more to try.
};

/// The smallest valid input found that still fails: fewest tokens, then fewest characters in strings, then
/// values nearest zero. `input` is taken to fail. Throws UserError if it is not valid. When `stop` is
/// reached, it returns the best input so far; the oracle itself is never interrupted.
///
/// The last pass is a random search. If that finds nothing, it ends after a fixed number of candidates or
/// after `search_time`, whichever comes first.
Shrunk shrink(const Description& description, std::string_view input, const Oracle& oracle,
              const StopCondition& stop,
              std::chrono::milliseconds search_time = std::chrono::milliseconds(1500));

/// The number of words between white space.
std::size_t count_tokens(std::string_view text);

}  // namespace gavel::input
