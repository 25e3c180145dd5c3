#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "generators/input/language/range.hpp"
#include "generators/input/sample/wishes.hpp"
#include "generators/random.hpp"

namespace gavel::input {

/// All the values that a field will have in one run of its scope, made ahead as a whole.
struct Column {
  enum class Status {
    kNone,     ///< values are drawn one by one
    kDue,      ///< to be filled when the first is needed
    kAdvice,   ///< each is used if it fits
    kBinding,  ///< each is known to fit
  };

  Int operator[](std::size_t position) const {
    const std::uint64_t offset = offsets[position];
    if (stride == 1) return range.low + offset;
    return offset == range.span() / stride ? range.high
                                           : static_cast<Int>(static_cast<UInt>(range.low) + offset * stride);
  }

  Status status = Status::kNone;
  Range range;
  UInt stride = 1;  ///< more than 1 only for a range of over 64 bits
  std::vector<std::uint64_t> offsets;
};

/// Fills columns from the generator library, reusing its memory.
class Columns {
 public:
  Columns(const Format& format, Random& random) : columns_(format.nodes.size()), random_(random) {}

  Column& operator[](const Field& field) { return columns_[field.id]; }

  /// Values in `range`, which must hold `count` if they are to be `distinct`, in the field's order.
  void fill_values(const Field& field, const Shape& shape, std::size_t count, const Range& range,
                   bool distinct);
  /// Both ends of every edge. The numbers must fit together.
  void fill_edges(const Graph& graph, const Shape& shape, Int vertices, std::size_t edges);
  /// Distinct rows out of `variety`, the product of the ranges that the fields' columns have been given.
  void fill_rows(std::span<const Field* const> fields, std::size_t count, std::uint64_t variety);

 private:
  void fill_rooted_tree(int vertices, TreeShape shape);

  std::vector<Column> columns_;
  Random& random_;
  std::vector<Edge> edges_;
  std::vector<std::uint64_t> numbers_;
  std::string letters_;
  std::string alphabet_;
};

}  // namespace gavel::input
