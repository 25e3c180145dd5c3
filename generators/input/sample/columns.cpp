#include "generators/input/sample/columns.hpp"

#include <algorithm>
#include <numeric>

namespace gavel::input {
namespace {

template <class Family>
Family shape_or_random(const Shape& shape) {
  const Family* given = std::get_if<Family>(&shape);
  return given == nullptr ? Family::random : *given;
}

}  // namespace

void Columns::fill_values(const Field& field, const Shape& shape, std::size_t count, const Range& range,
                          bool distinct) {
  Column& column = columns_[field.id];
  std::vector<std::uint64_t>& offsets = column.offsets;
  column.range = range;
  column.stride = (range.span() >> 64) + 1;
  const auto top =
      static_cast<std::uint64_t>(column.stride == 1 ? range.span() : range.span() / column.stride);
  const bool ordered = field.order != Field::Order::kAny;
  auto array_shape = shape_or_random<ArrayShape>(shape);
  if (ordered && array_shape == ArrayShape::random) array_shape = ArrayShape::sorted;
  if (!distinct && column.stride == 1 &&
      (array_shape == ArrayShape::anti_dict || array_shape == ArrayShape::anti_set)) {
    // These shapes depend on the values themselves, so they cannot be made as offsets from the lower bound.
    fill_array(random_, offsets, count, range.low, range.high, array_shape);
    for (std::uint64_t& offset : offsets) offset -= static_cast<std::uint64_t>(range.low);
  } else if (distinct) {
    fill_distinct_array(random_, offsets, count, 0, top, array_shape);
  } else if (const auto* tree = std::get_if<TreeShape>(&shape)) {
    fill_parents(random_, offsets, static_cast<int>(count + 1), *tree, 0);
  } else if (const auto* string = std::get_if<StringShape>(&shape)) {
    alphabet_.resize(top + 1);
    std::iota(alphabet_.begin(), alphabet_.end(), 0);
    fill_string(random_, letters_, count, alphabet_, *string);
    offsets.assign(letters_.begin(), letters_.end());
  } else {
    fill_array(random_, offsets, count, 0, top, array_shape);
  }
  if (ordered && !std::ranges::is_sorted(offsets))
    gen_detail::radix_sort(offsets, 0, std::ranges::max(offsets));
  if (field.order == Field::Order::kFalling) std::ranges::reverse(offsets);
}

void Columns::fill_rooted_tree(int vertices, TreeShape shape) {
  std::vector<int> parents;
  fill_parents(random_, parents, vertices, shape, 0);
  fill_permutation(random_, numbers_, parents.size(), 1);
  edges_.clear();
  in_stages(
      0, parents.size(), [&](std::size_t i) { prefetch(numbers_.data() + parents[i]); },
      [&](std::size_t i) {
        edges_.emplace_back(parents[i] == 0 ? 0 : numbers_[parents[i] - 1], numbers_[i]);
      });
  random_.shuffle(edges_);
}

void Columns::fill_edges(const Graph& graph, const Shape& shape, Int vertices, std::size_t edges) {
  // When there are far more vertices than edges, the graph is made on a random subset of the vertices.
  const auto used = static_cast<int>(std::min<Int>(vertices, 8 * Int{edges} + 64));
  if (graph.tree && graph.options.rooted && shape != Shape(TreeShape::chain)) {
    fill_rooted_tree(used, shape_or_random<TreeShape>(shape));
  } else if (graph.tree) {
    fill_tree(random_, edges_, used, shape_or_random<TreeShape>(shape), 0);
  } else {
    fill_graph(random_, edges_, used, static_cast<std::int64_t>(edges), graph.options,
               shape_or_random<GraphShape>(shape), 0);
  }
  if (used < vertices)
    fill_distinct_array(random_, numbers_, used, 0, std::min<Int>(vertices - 1, UINT64_MAX));
  Column& from = columns_[graph.from->id];
  Column& to = columns_[graph.to->id];
  for (Column* column : {&from, &to}) {
    column->status = Column::Status::kFinal;
    column->range.low = graph.base;
    column->offsets.resize(edges);
  }
  for (std::size_t i = 0; i < edges; ++i) {
    from.offsets[i] = used < vertices ? numbers_[edges_[i].first] : edges_[i].first;
    to.offsets[i] = used < vertices ? numbers_[edges_[i].second] : edges_[i].second;
    if (graph.ordered && from.offsets[i] > to.offsets[i]) std::swap(from.offsets[i], to.offsets[i]);
  }
}

void Columns::fill_rows(std::span<const Field* const> fields, std::size_t count, std::uint64_t variety) {
  fill_distinct_array(random_, numbers_, count, 0, variety - 1);
  for (const Field* field : fields) {
    Column& column = columns_[field->id];
    const auto values = static_cast<std::uint64_t>(column.range.span()) + 1;
    column.status = Column::Status::kFinal;
    column.stride = 1;
    column.offsets.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      column.offsets[i] = numbers_[i] % values;
      numbers_[i] /= values;
    }
  }
}

}  // namespace gavel::input
