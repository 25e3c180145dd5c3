#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "judge/infer/layout/layout.hpp"
#include "judge/infer/text/formula.hpp"

namespace gavel::infer {

enum class ValueType : std::uint8_t { integer, real, text };

/// A value, an array or a column of a layout, with all that the samples hold for it.
struct Variable {
  std::size_t step = 0;
  std::size_t position = 0;
  std::optional<Count> array;
  std::optional<Count> rows;
  std::vector<std::size_t> blocks;  ///< The steps that open the blocks around it.
  bool is_tag = false;              ///< It is the first word of a choice.
  std::string tag;                  ///< The alternative of a choice that it belongs to.

  std::vector<const Token*> seen;
  std::vector<std::size_t> starts;  ///< Where each array, or each run of rows, starts in `seen`.
  std::vector<Count> lengths;       ///< The counts that equal its number of characters everywhere.

  ValueType type = ValueType::integer;
  std::string base;  ///< Its name in the statement, if it has one, and the subscript that is part of that.
  std::string index;
  std::string length_name;  ///< A name that the statement has for its length alone.
  long first_index = 1;
  std::optional<std::size_t> sentence;  ///< The sentence that introduces it.
  std::string identifier;               ///< Its name in the description.

  bool is_many() const { return array || rows; }
  bool is_number() const { return type != ValueType::text && !is_tag; }
  bool has_only(Token::Kind kind) const;
  bool has_any(Token::Kind kind) const;
  /// The extremes of its values in the samples, or of its lengths.
  Interval values_seen() const;
  Interval lengths_seen() const;
  std::vector<std::span<const Token* const>> runs() const;
};

/// The samples as a layout divides them.
struct Reading {
  Layout layout;
  std::vector<Variable> variables;  ///< In the order of the input.
  std::vector<std::string> inputs;  ///< The samples, with their blanks as a validator wants them.

  std::size_t variable_at(Slot slot) const;
  /// Whether a variable stands in the count of some lines or values, or gives the length of a string.
  bool gives_count(std::size_t variable) const;
  bool counts_block(std::size_t variable) const;
  Formula formula_of(const Count& count) const;
};

/// Its layout's cost then also says how well the values fit together. There is none if the lines of a choice
/// have no tags.
std::optional<Reading> read_samples(const Layout& layout, const std::vector<Sample>& samples);

}  // namespace gavel::infer
