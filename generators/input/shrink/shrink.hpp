#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "generators/input/language/description.hpp"

namespace gavel::input {

/// Gets valid inputs, best first, and returns the index of the first that fails as the original did.
using Oracle = std::function<std::optional<std::size_t>(std::span<const std::string> candidates)>;

struct Shrunk {
  std::string input;
  std::size_t tokens_before = 0;
  std::size_t tokens_after = 0;
  bool finished = false;  ///< False if the deadline came while there was more to try.
};

/// The smallest valid input found that still fails: fewest tokens, then fewest characters in strings, then
/// values nearest zero. `input` is taken to fail. Throws UserError if it is not valid.
Shrunk shrink(const Description& description, std::string_view input, const Oracle& oracle,
              std::chrono::steady_clock::time_point deadline);

/// The number of words between white space.
std::size_t count_tokens(std::string_view text);

}  // namespace gavel::input
