#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "generators/input/language/range.hpp"
#include "generators/input/sample/sampling_hints.hpp"
#include "generators/input/validate/occurrences.hpp"
#include "generators/random.hpp"

namespace gavel::input {

/// All the values that a field will have in one run of its scope. They are made together in advance when they
/// must follow a shape, an order or `distinct`.
struct Column {
  enum class Status {
    kNone,       ///< There is no column, and values are drawn one by one.
    kUnfilled,   ///< It will be filled when its first value is needed.
    kSuggested,  ///< Each value is used if it meets the other rules.
    kFinal,      ///< Each value is known to meet all rules.
  };

  Int operator[](std::size_t position) const {
    const std::uint64_t offset = offsets[position];
    if (stride == 1) return range.low + offset;
    return offset == range.span() / stride ? range.high
                                           : static_cast<Int>(static_cast<UInt>(range.low) + offset * stride);
  }

  Status status = Status::kNone;
  Range range;
  /// What each offset is multiplied by; 1 unless the range is wider than 64 bits.
  UInt stride = 1;
  std::vector<std::uint64_t> offsets;
};

/// Fills columns from the generator library, reusing its memory.
class Columns {
 public:
  Columns(const Grammar& grammar, Random& random) : columns_(grammar.nodes.size()), random_(random) {}

  Column& operator[](const Field& field) { return columns_[field.id]; }

  /// Fills a field's column with `count` values of `range`, in the field's order. If they are to be
  /// `distinct`, the range must hold that many.
  void fill_values(const Field& field, const Shape& shape, std::size_t count, const Range& range,
                   bool distinct);
  /// Fills the columns of both ends of a graph's edges. graph_fits() must hold for the numbers.
  void fill_edges(const Graph& graph, const Shape& shape, Int vertices, std::size_t edges);
  /// Fills the columns of `fields` so that no two rows are the same. Each column's range must be set, and
  /// `variety` is the product of the sizes of those ranges.
  void fill_rows(std::span<const Field* const> fields, std::size_t count, std::uint64_t variety);

  void fill_geometry(const Geometry& rules, const Shape& shape, std::size_t rows, const Range& x,
                     const Range& y);
  /// Changes as few values of a filled column as it takes to meet the field's `each`. They stay within
  /// `possible`, and `counts` must be those of an empty array.
  void meet_occurrences(const Field& field, const Shape& shape, const Range& possible, Occurrences counts);

 private:
  void fill_strong_graph(const Graph& graph, const Shape& shape, int vertices, std::size_t edges);
  void fill_rooted_tree(int vertices, TreeShape shape);

  std::vector<Column> columns_;
  Random& random_;
  std::vector<Edge> edges_;
  std::vector<std::uint64_t> numbers_;
  std::string letters_;
  std::string alphabet_;
};

}  // namespace gavel::input
