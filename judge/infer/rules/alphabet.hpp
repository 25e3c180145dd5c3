#pragma once

#include <string>
#include <string_view>

#include "judge/infer/layout/variables.hpp"

/// An alphabet is a string that has each of its characters once, in order.
namespace gavel::infer {

std::string alphabet_of(std::string_view characters);
std::string alphabet_between(char first, char last);
std::string alphabet_seen(const Variable& variable);

/// The samples' characters, and the rest of the letters or digits where the samples have many of those.
std::string guessed_alphabet(const Variable& variable);

/// As the input language writes it, such as `a-z0-9 "_"`.
std::string alphabet_text(const std::string& alphabet);

/// As the input language quotes it.
std::string quoted_text(std::string_view text);

}  // namespace gavel::infer
