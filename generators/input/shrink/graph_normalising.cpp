#include "generators/input/shrink/graph_normalising.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

namespace gavel::input {
namespace {

/// A larger graph is left alone, since nobody would draw it by hand.
constexpr std::size_t kMostDrawn = 100;

using Ordering = std::vector<std::size_t>;

/// Rewrites one run of a graph's loop.
class GraphNormaliser {
 public:
  GraphNormaliser(const Grammar& grammar, const FieldRoles& roles, const InputTable& table, const Loop& loop,
                  std::size_t outer, TableEdits& edited)
      : grammar_(grammar),
        roles_(roles),
        table_(table),
        loop_(loop),
        graph_(*loop.graph),
        outer_(outer),
        run_(table.run(loop, outer)),
        edited_(edited),
        from_(edited.values[graph_.from->id]),
        to_(edited.values[graph_.to->id]) {}

  /// Numbers the vertices outwards from the first. Values that name a vertex are updated, and arrays with one
  /// row for each vertex are reordered.
  void renumber(bool keep_last) {
    const Field* size = field_in(*graph_.vertices);
    if (size == nullptr || size->loop != loop_around(loop_)) return;
    const Int vertices = table_.values[size->id][outer_];
    if (vertices < 1 || vertices > Int{kMostDrawn}) return;
    Ordering order = outwards(static_cast<std::size_t>(vertices));
    if (keep_last)
      std::stable_partition(order.begin(), order.end(),
                            [&](std::size_t old) { return old + 1 != order.size(); });
    for (const Field* field : grammar_.fields) {
      const bool names_vertex = field->vertex ? field->loop == &loop_ : roles_.points_into(*field, *size);
      if (names_vertex && encloses(size->loop, *field)) rename(*field, order);
    }
    each_loop(grammar_, [&](const Loop& loop) {
      if (!loop.graph && loop_around(loop) == size->loop && field_in(*loop.count) == size)
        edited_.reorder(grammar_, loop, table_.run(loop, outer_), order);
    });
  }

  void turn_edges() {
    for (std::size_t row = run_.begin; row < run_.end; ++row) {
      if (!graph_.options.directed && !graph_.options.rooted && from_[row] > to_[row])
        std::swap(from_[row], to_[row]);
    }
  }

  void sort_edges() {
    Ordering order(run_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t edge) {
      return std::pair(from_[run_.begin + edge], to_[run_.begin + edge]);
    });
    edited_.reorder(grammar_, loop_, run_, order);
  }

 private:
  /// The vertices, from 0, in the order of a breadth-first search that ignores directions.
  Ordering outwards(std::size_t vertices) const {
    Ordering order;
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

  void rename(const Field& field, const Ordering& order) {
    const RowRange rows = table_.rows_within(field.loop, loop_around(loop_), outer_);
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      Int& value = edited_.values[field.id][row];
      const auto found = std::ranges::find(order, value, [&](std::size_t old) { return graph_.base + old; });
      if (found != order.end()) value = graph_.base + (found - order.begin());
    }
  }

  const Grammar& grammar_;
  const FieldRoles& roles_;
  const InputTable& table_;
  const Loop& loop_;
  const Graph& graph_;
  std::size_t outer_;
  RowRange run_;
  TableEdits& edited_;
  std::vector<Int>& from_;
  std::vector<Int>& to_;
};

}  // namespace

void normalise_graphs(const Grammar& grammar, const FieldRoles& roles, CandidateTester& tester) {
  each_loop(grammar, [&](const Loop& loop) {
    for (std::size_t outer = 0; loop.graph && outer + 1 < tester.table().starts[loop.id].size(); ++outer) {
      if (outer == kMostDrawn || tester.table().complexity.values > 10 * kMostDrawn) return;
      const auto rewrite = [&](const auto& change) {
        // An earlier rewrite may have changed a size, so that this run no longer exists.
        return outer + 1 < tester.table().starts[loop.id].size() && tester.rewrite([&](TableEdits& edited) {
          GraphNormaliser normaliser(grammar, roles, tester.table(), loop, outer, edited);
          change(normaliser);
        });
      };
      // The second try keeps the last vertex last, since many problems ask for a path that ends there.
      for (const bool keep_last : {false, true}) {
        const auto renumber = [&](GraphNormaliser& normaliser) {
          normaliser.renumber(keep_last);
          if (loop.graph->ordered) normaliser.turn_edges();
        };
        if (rewrite(renumber)) break;
      }
      rewrite(std::mem_fn(&GraphNormaliser::turn_edges));
      rewrite(std::mem_fn(&GraphNormaliser::sort_edges));
    }
  });
}

}  // namespace gavel::input
