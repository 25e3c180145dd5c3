#include "generators/input/shrink/tidying.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

namespace gavel::input {
namespace {

/// Nobody draws a larger graph.
constexpr std::size_t kMostDrawn = 100;

using Order = std::vector<std::size_t>;

/// Rewrites one run of a graph's loop.
class Tidier {
 public:
  Tidier(const Format& format, const Survey& survey, const Table& table, const Loop& loop, std::size_t outer,
         Draft& draft)
      : format_(format),
        survey_(survey),
        table_(table),
        loop_(loop),
        graph_(*loop.graph),
        outer_(outer),
        run_(table.run(loop, outer)),
        draft_(draft),
        from_(draft.values[graph_.from->id]),
        to_(draft.values[graph_.to->id]) {}

  /// Values that name a vertex follow it, and so do the rows of arrays that have one for each vertex.
  void renumber(bool keep_last) {
    const Field* size = field_in(*graph_.vertices);
    if (size == nullptr || size->loop != loop_around(loop_)) return;
    const Int vertices = table_.values[size->id][outer_];
    if (vertices < 1 || vertices > Int{kMostDrawn}) return;
    Order order = outwards(static_cast<std::size_t>(vertices));
    if (keep_last)
      std::stable_partition(order.begin(), order.end(),
                            [&](std::size_t old) { return old + 1 != order.size(); });
    for (const Field* field : format_.fields) {
      const bool names_vertex = field->vertex ? field->loop == &loop_ : survey_.points_into(*field, *size);
      if (names_vertex && encloses(size->loop, *field)) rename(*field, order);
    }
    each_loop(format_, [&](const Loop& loop) {
      if (!loop.graph && loop_around(loop) == size->loop && field_in(*loop.count) == size)
        draft_.reorder(format_, loop, table_.run(loop, outer_), order);
    });
  }

  void turn_edges() {
    for (std::size_t row = run_.begin; row < run_.end; ++row) {
      if (!graph_.options.directed && !graph_.options.rooted && from_[row] > to_[row])
        std::swap(from_[row], to_[row]);
    }
  }

  void sort_edges() {
    Order order(run_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t edge) {
      return std::pair(from_[run_.begin + edge], to_[run_.begin + edge]);
    });
    draft_.reorder(format_, loop_, run_, order);
  }

 private:
  /// The vertices, from 0, in the order of a breadth-first search that ignores directions.
  Order outwards(std::size_t vertices) const {
    Order order;
    const auto visit = [&](Int vertex) {
      if (std::ranges::count(order, vertex) == 0) order.push_back(static_cast<std::size_t>(vertex));
    };
    for (std::size_t done = 0; done < vertices; ++done) {
      for (Int start = 0; order.size() == done; ++start) visit(start);
      for (std::size_t row = run_.begin; row < run_.end; ++row) {
        if (from_[row] - graph_.base == Int{order[done]}) visit(to_[row] - graph_.base);
        if (to_[row] - graph_.base == Int{order[done]}) visit(from_[row] - graph_.base);
      }
    }
    return order;
  }

  void rename(const Field& field, const Order& order) {
    const Rows rows = table_.rows_within(field.loop, loop_around(loop_), outer_);
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      Int& value = draft_.values[field.id][row];
      const auto found = std::ranges::find(order, value, [&](std::size_t old) { return graph_.base + old; });
      if (found != order.end()) value = graph_.base + (found - order.begin());
    }
  }

  const Format& format_;
  const Survey& survey_;
  const Table& table_;
  const Loop& loop_;
  const Graph& graph_;
  std::size_t outer_;
  Rows run_;
  Draft& draft_;
  std::vector<Int>& from_;
  std::vector<Int>& to_;
};

}  // namespace

void tidy_graphs(const Format& format, const Survey& survey, Trials& trials) {
  each_loop(format, [&](const Loop& loop) {
    for (std::size_t outer = 0; loop.graph && outer + 1 < trials.table().starts[loop.id].size(); ++outer) {
      if (outer == kMostDrawn || trials.table().weight.values > 10 * kMostDrawn) return;
      const auto rewrite = [&](const auto& change) {
        // A rewriting that moves a size can take this run away.
        return outer + 1 < trials.table().starts[loop.id].size() && trials.rewrite([&](Draft& draft) {
          Tidier tidier(format, survey, trials.table(), loop, outer, draft);
          change(tidier);
        });
      };
      // A path often has to end at the last vertex.
      for (const bool keep_last : {false, true}) {
        const auto renumber = [&](Tidier& tidier) {
          tidier.renumber(keep_last);
          if (loop.graph->ordered) tidier.turn_edges();
        };
        if (rewrite(renumber)) break;
      }
      rewrite(std::mem_fn(&Tidier::turn_edges));
      rewrite(std::mem_fn(&Tidier::sort_edges));
    }
  });
}

}  // namespace gavel::input
