#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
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

/// What a user has asked of a variable, such as "1..500" of "n" or "a-z" of "s".
struct AskedRange {
  std::string name;
  std::string range;
};

/// A rule that all the samples obey, and that the problem may have although the description lacks it.
struct Precaution {
  std::string note;  ///< Such as "the values of a are distinct".
  double likelihood = 0;
};

struct Precautions {
  std::vector<Precaution> all;  ///< The likeliest first.
  /// The description with those of them that are chosen by their places in `all`. It is empty if they cannot
  /// be stated together.
  std::function<std::string(std::span<const std::size_t> chosen)> description_with;
};

struct Inference {
  /// In the input language. It takes every sample, once that has single spaces and no blanks at its line
  /// ends. Its comments mark the guesses and quote the guarantees that it does not express.
  std::string description;
  std::vector<std::string> unexpressed;  ///< Those guarantees.
  bool has_guesses = false;
  bool statement_shows_sample = false;
  std::string misfit;  ///< Why the statement seems to be another problem's, if it does.

  /// These two are worked out when they are called, since only a search needs them.
  std::function<Precautions()> precautions;
  std::function<std::vector<Inference>()> other_layouts;  ///< The likeliest first.

  /// Whether there is a known reason to think that the description allows an input that is not valid.
  bool is_doubtful() const { return has_guesses || !unexpressed.empty(); }
};

/// There is at least one sample. A bound or an alphabet that would be a guess takes in what is `asked`.
/// Throws UserError, at `place` or in a file, if it cannot tell.
Inference infer_description(const std::vector<NamedText>& samples, const std::optional<NamedText>& statement,
                            const Place& place, const std::vector<AskedRange>& asked = {});

}  // namespace gavel::infer
