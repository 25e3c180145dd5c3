#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checkers/diagnostic.hpp"

/// Writes a description of a problem's input from its samples and, if there is one, its statement.
namespace gavel::infer {

/// The text of a file, and its name for messages.
struct NamedText {
  std::string name;
  std::string text;
};

struct Inference {
  /// In the input language. It takes every sample, once that has single spaces and no blanks at its line
  /// ends. Its comments mark the guesses and quote the guarantees that it does not express.
  std::string description;
  std::vector<std::string> unexpressed;  ///< Those guarantees.
};

/// There is at least one sample. Throws UserError, at `place` or in a file, if it cannot tell.
Inference infer_description(const std::vector<NamedText>& samples, const std::optional<NamedText>& statement,
                            const Place& place);

}  // namespace gavel::infer
