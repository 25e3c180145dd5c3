#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "generators/input/vary/hash_collision.hpp"
#include "generators/input/vary/variator.hpp"
#include "judge/toolchain/program.hpp"

/// What can be learnt from the constants in a program's source.
namespace gavel {

struct SourceNumber {
  input::Int value = 0;
  std::string_view line;  ///< The line of the source that has it.
};

/// The whole numbers in the program's own file, in order. A short constant expression, such as `1e9 + 7` or
/// `(1LL << 61) - 1`, counts as its value.
std::vector<SourceNumber> numbers_in(const Program& program);

/// The programs' numbers, and the words in their string literals.
input::Dictionary dictionary_of(std::span<const Program* const> programs);

/// The sets of one or two polynomial hashes that the programs' numbers could stand for, the likeliest first.
std::vector<std::vector<input::PolynomialHash>> possible_hashes(std::span<const Program* const> programs);

}  // namespace gavel
