#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/input/language/arithmetic.hpp"

namespace gavel {

/// A class of answers, such as "NO", -1 or a positive number. Programs tend to reach each by code of its own.
using AnswerKind = std::uint16_t;

/// Sorts answers into kinds by their first token, and by whether more follow. A word is a kind of its own if
/// a program's source spells it out.
class AnswerKinds {
 public:
  explicit AnswerKinds(std::vector<std::string> words) : words_(std::move(words)) {}

  AnswerKind of(std::string_view answer) const;
  /// The kinds of the first tokens of an answer, each as if it stood alone and each once.
  std::vector<AnswerKind> of_tokens(std::string_view answer) const;

  /// Such as "the answer NO" or "an answer that starts with 0".
  std::string text(AnswerKind kind) const;
  /// Whether the kind is one fixed word or number, and not a range of values.
  static bool is_exact(AnswerKind kind);

 private:
  AnswerKind of_token(std::string_view token) const;

  std::vector<std::string> words_;
};

/// The whole part of the number that an answer starts with, if it starts with one.
std::optional<input::Int> leading_number(std::string_view answer);

}  // namespace gavel
