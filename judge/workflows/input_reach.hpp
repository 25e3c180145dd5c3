#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generators/input/language/description.hpp"

namespace gavel {

/// Which of a description's bounds, and which of its kinds of query, some inputs have.
class InputReach {
 public:
  explicit InputReach(input::Description description) : description_(std::move(description)) {}

  /// Adds a valid input.
  void add(std::string_view input);
  /// Adds what `Inspection::reached` gave for another.
  void add_reached(std::string_view reached);

  /// For each that none has, the end of a sentence that begins "no test", such as "reaches the upper bound of
  /// n, 10^6". `add` must have been called.
  std::vector<std::string> missing() const;

 private:
  input::Description description_;
  input::Inspection names_;
  std::string reached_;
};

}  // namespace gavel
