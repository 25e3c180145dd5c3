#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/diagnostic.hpp"

/// JSON whose numbers keep every digit, as the answers to contest problems need.
namespace gavel::batch {

constexpr std::size_t kDeepestJson = 200;
/// The most values that are kept one by one. That leaves room for the most tests that a job may have.
constexpr std::size_t kMostJsonValues = 1'000'000;

struct JsonValue {
  enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  /// The characters of a string. For any other scalar, and for a container that is kept whole, its JSON.
  std::string text = "null";
  std::vector<std::string> keys;  ///< Those of an object, in the order of `items`.
  std::vector<JsonValue> items;

  /// The value as JSON, in ASCII and without blanks.
  std::string json() const;
};

struct JsonReading {
  JsonValue value;                  ///< After an error, it has the members that were read to their end.
  std::optional<Diagnostic> error;  ///< Its place has only a column.
};

/// Containers inside `levels` others are kept whole, as their text, which takes far less memory.
JsonReading read_json(std::string_view text, std::size_t levels);

enum class JsonStyle : std::uint8_t {
  compact,
  /// Equal values give equal texts, in which blanks stand between all the parts and nowhere else. A built-in
  /// checker can then compare them as tokens. call_function.py writes values in this way too.
  tokens,
  /// Likewise, but a real stays a real even if it is whole, so that a tolerance applies to it.
  tokens_with_reals,
};

/// The same value in another style; nothing if `json` is not valid.
std::optional<std::string> restyled(std::string_view json, JsonStyle style);

}  // namespace gavel::batch
