#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/infer/text/formula.hpp"

/// Finds formulas in the running text of a statement.
namespace gavel::infer {

/// Reads the longest expression that starts at `at`, and moves `at` past it.
std::optional<Formula> read_formula(std::string_view text, std::size_t& at);

/// A run of comparisons, such as `1 <= n, m <= 100`. Each operator stands between two lists.
struct Chain {
  std::vector<std::vector<Formula>> lists;
  std::vector<std::string> operators;  ///< As the input language spells them.
  std::size_t begin = 0;
  std::size_t end = 0;
};

std::vector<Chain> chains_in(std::string_view text);

/// A name, which may have a subscript, and where it stands.
struct NameAt {
  std::string base;
  std::string index;
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Every word that could name a value. The article "a" and text in backticks are left out.
std::vector<NameAt> names_in(std::string_view text);

/// Whether a subscript stands for any element, as in `a_i` and `a_{i,j}`.
bool is_generic_index(std::string_view index);

}  // namespace gavel::infer
