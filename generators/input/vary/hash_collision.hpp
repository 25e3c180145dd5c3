#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "generators/input/vary/editor.hpp"

namespace gavel::input {

/// The hash of a string s that is the sum of s[i] * base^i modulo `modulus`, with i counted from either end.
struct PolynomialHash {
  std::uint64_t base = 0;
  std::uint64_t modulus = 0;  ///< 0 stands for 2^64.
};

/// Two different strings of the letters 'a' and 'b', of one length.
struct Collision {
  std::string first;
  std::string second;
};

/// Strings that have the same value under each of the hashes, whichever end they are read from and whatever
/// numbers stand for the letters. Under one hash, each is also the other read backwards. There are none if
/// they would be longer than `longest`.
std::optional<Collision> find_collision(std::span<const PolynomialHash> hashes, std::size_t longest,
                                        Random& random);

/// Puts the two strings, apart or joined, into the strings of the editor's working copy, and has positions
/// point at their ends. Returns false if they do not fit.
bool plant(Editor& editor, const Collision& collision, Random& random);

}  // namespace gavel::input
