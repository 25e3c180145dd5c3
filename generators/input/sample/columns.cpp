#include "generators/input/sample/columns.hpp"

#include <algorithm>
#include <numeric>

#include "generators/input/sample/geometry.hpp"
#include "generators/input/validate/key_table.hpp"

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
  if (!field.cycle || !distinct || top + 1 != count) return;
  // The shape is the order in which the cycle visits its places.
  numbers_ = offsets;
  for (std::size_t i = 0; i < count; ++i) offsets[numbers_[i]] = numbers_[(i + 1) % count];
}

void Columns::meet_occurrences(const Field& field, const Shape& shape, const Range& possible,
                               Occurrences counts) {
  Column& column = columns_[field.id];
  if (possible.span() > UINT64_MAX) return;
  std::vector<std::uint64_t>& offsets = column.offsets;
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    gen_detail::count_work(8);
    const std::optional<Int> allowed = counts.nearest_allowed(possible.nearest(column[i]), possible);
    if (allowed) counts.add(*allowed);
    offsets[i] = static_cast<std::uint64_t>(allowed.value_or(possible.low) - possible.low);
  }
  column.range = possible;
  const bool falls = field.order == Field::Order::kFalling ||
                     (field.order == Field::Order::kAny && shape == Shape(ArrayShape::reversed));
  if (falls || field.order == Field::Order::kRising || shape == Shape(ArrayShape::sorted)) {
    std::ranges::sort(offsets);
    if (falls) std::ranges::reverse(offsets);
  } else if (shape.index() == 0 || shape == Shape(ArrayShape::random)) {
    random_.shuffle(offsets);
  }
}

void Columns::fill_geometry(const Geometry& rules, const Shape& shape, std::size_t rows, const Range& x,
                            const Range& y) {
  const GeometryShape* given = std::get_if<GeometryShape>(&shape);
  const Points points =
      make_geometry(random_, rules, rows, x, y, given == nullptr ? GeometryShape::kRandom : *given);
  for (const Field* field : {rules.x, rules.y}) {
    Column& column = columns_[field->id] = {Column::Status::kFinal, field == rules.x ? x : y};
    for (const Point& point : points)
      column.offsets.push_back(
          static_cast<std::uint64_t>((field == rules.x ? point.x : point.y) - column.range.low));
  }
}

/// A strongly connected graph is a series of ears: paths through new vertices that start and end at old ones.
/// Edges of the given shape are added to those.
void Columns::fill_strong_graph(const Graph& graph, const Shape& shape, int vertices, std::size_t edges) {
  const auto size = static_cast<std::size_t>(vertices);
  const bool one_ear = graph.cycle || size < 3 || shape == Shape(GraphShape::cycle);
  const std::size_t ears =
      one_ear ? 1 : random_.log_uniform(std::size_t{1}, std::min(size - 1, edges - size + 1));
  std::vector<int> ends;
  if (ears > 1) fill_increasing(random_, ends, ears - 1, 2, vertices - 1);
  if (size > 1 || graph.cycle) ends.push_back(vertices);
  fill_permutation(random_, numbers_, size, 0);
  std::vector<Edge> all;
  int first = 1;
  for (const int end : ends) {
    std::uint64_t at = numbers_[random_.below(first)];
    for (int vertex = first; vertex <= end; ++vertex) {
      const std::uint64_t next = numbers_[vertex < end ? vertex : random_.below(first)];
      all.emplace_back(std::exchange(at, next), next);
    }
    first = end;
  }
  if (all.size() < edges) {
    KeyTable taken;
    taken.reset(edges);
    const auto is_new = [&](const Edge& edge) { return taken.insert(Int{edge.first} << 32 | edge.second); };
    std::ranges::for_each(all, is_new);
    fill_graph(random_, edges_, vertices, static_cast<std::int64_t>(edges), graph.options,
               shape_or_random<GraphShape>(shape), 0);
    for (const Edge& edge : edges_) {
      if (all.size() < edges && (graph.options.multi_edges || is_new(edge))) all.push_back(edge);
    }
  }
  edges_ = std::move(all);
  random_.shuffle(edges_);
  for (Edge& edge : edges_) {
    if (!graph.options.directed && random_.chance(1, 2)) std::swap(edge.first, edge.second);
  }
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
  if (graph.cycle || graph.strong) {
    fill_strong_graph(graph, shape, used, edges);
  } else if (graph.tree && graph.options.rooted && shape != Shape(TreeShape::chain)) {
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
