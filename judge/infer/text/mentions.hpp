#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "judge/infer/text/formula.hpp"
#include "judge/infer/text/statement.hpp"

namespace gavel::infer {

/// A number that equal counts share however they are spelled, such as `2n` and `n * 2`.
using CountKey = long double;

/// `formula` has names, and no variables.
CountKey key_of_count(const Formula& formula);

/// Something that a statement says the input holds.
struct Mention {
  std::string base;        ///< Its name, or nothing.
  std::string index;       ///< A subscript that is part of its name, as in x_1.
  bool is_family = false;  ///< It has many values, such as a_i.
  bool is_matrix = false;
  bool is_text = false;
  bool is_number = false;
  std::optional<bool> starts_line;
  std::optional<CountKey> count;  ///< How many values or characters it has.
  std::string length_name;        ///< The n of "a string of length n", if the input does not give it.
  long first_index = 1;
  Interval bounds = unbounded();
  std::optional<std::size_t> sentence;
  double weight = 0;  ///< How sure it is that the input holds it.
};

struct Mentions {
  std::vector<Mention> values;     ///< In the order of the input, as far as the statement follows that.
  std::set<CountKey> counts;       ///< What may be a number of lines, values or characters.
  std::set<CountKey> sure_counts;  ///< What surely is a number of lines or values.
  std::set<CountKey> widths;       ///< What is called a number of integers.
  bool repeats_format = false;     ///< Some line is said to be like an earlier one.
};

/// The values that a block such as "N K / A_1 ... A_N" shows.
Mentions mentions_in_format(const std::vector<std::string>& lines);

Mentions mentions_in(const Statement& statement);

/// The value of a word such as "three".
std::optional<int> number_word(std::string_view word);

}  // namespace gavel::infer
