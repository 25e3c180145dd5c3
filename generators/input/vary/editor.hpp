#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "generators/input/language/description.hpp"
#include "generators/input/vary/rows.hpp"
#include "generators/random.hpp"

namespace gavel::input {

/// Holds a working copy of one input, changes it, and writes it out as a valid input. Use one for each
/// thread.
class Editor {
 public:
  explicit Editor(const Description& description);

  /// Throws UserError if the text is not valid.
  InputTable read(std::string_view text) const { return InputTable::read(grammar, text); }

  /// Appends the working copy to `out`, with its values moved into their bounds. Returns false, with `out`
  /// unchanged, if it breaks a rule even so.
  bool write(std::string& out);

  /// Sets one value. If that is a size, rows are repeated or left out to match. Returns false if the input
  /// would grow past `most_values`.
  bool set(const Cell& cell, Int value, std::size_t most_values);

  /// Spells one string of the input as `text`, and sets its length to match. `outer` is the row that holds
  /// the string. Returns false if the alphabet or the length does not allow that.
  bool spell(const Field& letters, std::size_t outer, std::string_view text);

  /// A value of the working copy, from any field that `fields` has. It has no field if none was found.
  Cell any_cell(std::span<const Field* const> fields, Random& random) const;
  /// The value of a size that counts the rows of a loop in one row around it. It has no field if there is
  /// none.
  Cell size_of(const Loop& loop, std::size_t outer) const;

  const Description description;
  const Grammar& grammar;
  const FieldRoles roles;
  std::vector<const Field*> variables;  ///< The fields that can have more than one value.
  std::vector<const Field*> numbers;    ///< Those among them that are numbers.
  std::vector<const Field*> sizes;      ///< Those among them that count rows.
  std::vector<const Field*> strings;    ///< The letters of strings.
  InputTable table;                     ///< The working copy.

 private:
  Replayer replayer_;
  TableEdits edits_;
};

}  // namespace gavel::input
