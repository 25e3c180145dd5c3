#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "generators/input/language/description.hpp"
#include "generators/input/vary/rows.hpp"

namespace gavel {

/// Something that is true of an input, such as "n is at its least", "k = n" or "a is sorted".
using Fact = std::uint32_t;

/// Finds the facts of inputs: the corner cases that a careful setter would list, whatever the programs do.
class FactTable {
 public:
  explicit FactTable(const input::Description& description);

  /// Replaces `facts` with those of the table, and `numbers` with its single numbers.
  void list(const input::InputTable& table, std::vector<Fact>& facts, std::vector<input::Int>& numbers) const;

  std::string text(Fact fact) const;
  /// Whether a setter would name it as the reason for a test. Lesser facts, such as parity, only add variety.
  static bool is_notable(Fact fact);

 private:
  /// A variable that stands once in an input or in a case, or one element of a short array of fixed length.
  struct Single {
    input::Cell cell;
    std::size_t rows = 1;  ///< What the field has where this applies.
  };

  class Lister;

  input::FieldRoles roles_;
  std::vector<Single> singles_;
  std::vector<const input::Field*> columns_;
};

}  // namespace gavel
