#include "generators/input/shrink/cut.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "generators/input/validate/key_table.hpp"

namespace gavel::input {
namespace {

using Style = Cut::Style;

/// By how much `expr` grows with `field`, if it is linear in it.
std::optional<Int> slope(const Expr* expr, const Field& field) {
  if (!mentions(expr, &field)) return 0;
  if (expr->op == Op::kVariable) return 1;
  if (expr->op == Op::kLengthOf) return slope(expr->a, field);
  if (expr->op != Op::kAdd && expr->op != Op::kSubtract && expr->op != Op::kMultiply) return std::nullopt;
  std::optional<Int> a = slope(expr->a, field);
  std::optional<Int> b = slope(expr->b, field);
  if (expr->op == Op::kMultiply) {
    if (!expr->a->is_constant() && !expr->b->is_constant()) return std::nullopt;
    (expr->a->is_constant() ? a : b) = (expr->a->is_constant() ? expr->a : expr->b)->value;
  }
  Int result = 0;
  if (!a || !b || apply(expr->op, *a, *b, result) != nullptr || magnitude(result) > kMostRows)
    return std::nullopt;
  return result;
}

/// Whether `node` is in the same row as a value of `size`, and so can depend on it.
bool governs(const Field& size, const Node& node) { return encloses(size.loop, node); }

bool counts(const Field& size, const Loop& loop) {
  return governs(size, loop) && mentions(loop.count, &size);
}

bool numbers_vertices(const Field& size, const Loop& loop) {
  return loop.graph && governs(size, loop) && mentions(loop.graph->vertices, &size);
}

bool is_amount(const FieldRoles& roles, const Field& field) {
  return field.type == Field::Type::kNumber && !field.vertex && !roles.is_size(field) &&
         !roles.is_position(field);
}

class Cutter {
 public:
  Cutter(const Grammar& grammar, const FieldRoles& roles, const InputTable& table, const Cut& cut,
         TableEdits& edited)
      : grammar_(grammar),
        roles_(roles),
        table_(table),
        cut_(cut),
        size_(*cut.size),
        edited_(edited),
        before_(table.values[size_.id][cut.row]) {}

  void apply() {
    edited_.values[size_.id][cut_.row] -= cut_.count;
    edited_.keep_tail = cut_.style == Style::kMirrored;
    each_loop(grammar_, [&](const Loop& loop) {
      if (numbers_vertices(size_, loop)) {
        each_run(loop, [&](std::size_t outer, const RowRange& run) { cut_vertices(loop, outer, run); });
      } else if (counts(size_, loop)) {
        each_run(loop, [&](std::size_t /*outer*/, const RowRange& run) { cut_rows(loop, run); });
      }
    });
    for (const Field* field : grammar_.fields) {
      if (!governs(size_, *field)) continue;
      if (cut_.style == Style::kRaised && is_amount(roles_, *field) && field->loop != size_.loop) {
        each_value(*field, [](Int& value) { value = kHuge; });
      }
      if (cut_.style == Style::kSubtracted && is_amount(roles_, *field) && field->loop == size_.loop) {
        each_value(*field,
                   [&](Int& value) { value = saturated(Op::kSubtract, value, removed_sum_.value_or(0)); });
      }
      if (cut_.style != Style::kNoRenumbering && !field->vertex && roles_.points_into(*field, size_))
        renumber(*field);
    }
  }

 private:
  static constexpr Int kNowhere = -1;

  template <class Visit>
  void each_run(const Loop& loop, const Visit& visit) {
    const RowRange outer = table_.rows_within(loop_around(loop), size_.loop, cut_.row);
    for (std::size_t row = outer.begin; row < outer.end; ++row) visit(row, table_.run(loop, row));
  }

  template <class Change>
  void each_value(const Field& field, const Change& change) {
    const RowRange rows = table_.rows_within(field.loop, size_.loop, cut_.row);
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      Int& value = edited_.values[field.id][row];
      if (value != InputTable::kAbsent) change(value);
    }
  }

  bool is_cut(Int position) const { return position >= cut_.from && position - cut_.from < cut_.count; }
  Int shifted(Int position) const { return position < cut_.from ? position : position - cut_.count; }

  /// The value that a field has when it names position 0.
  Int base_of(const Field& field) const {
    // Where the root has a row of its own, 0 stands for no parent.
    const bool has_root = FieldRoles::is_parent(field) && field_in(*field.loop->count) == &size_;
    if (has_root && field.loop->start->is_constant() && field.loop->start->value == 1) return 1;
    return roles_.hull(field).low <= 0 && roles_.hull(field).high < roles_.hull(size_).high ? 0 : 1;
  }

  void cut_rows(const Loop& loop, const RowRange& run) {
    const Int per_position = slope(loop.count, size_).value_or(0);
    const auto rows = static_cast<Int>(run.size());
    if (per_position <= 0 || cut_.count > rows / per_position || magnitude(before_) > kMostRows) return;
    // In a loop of n-1 rows, the first position has no row. In a loop of n+1 rows, the last row has no
    // position.
    const Int spare = rows - per_position * before_;
    const Int shift = (spare < 0) != (cut_.style == Style::kMirrored) ? spare : 0;
    const Int lost = per_position * cut_.count;
    const auto first = run.begin + static_cast<std::size_t>(
                                       std::clamp<Int>(per_position * cut_.from + shift, 0, rows - lost));
    const RowRange gone{first, first + static_cast<std::size_t>(lost)};
    edited_.drop(table_, loop, gone);
    for (const Field* field : loop.columns) {
      if (field->loop != &loop) continue;
      if (is_amount(roles_, *field)) move_amounts(*field, run, gone);
      if (FieldRoles::is_parent(*field) && spare <= 0 && per_position == 1) contract_to_parents(*field, run);
    }
  }

  void move_amounts(const Field& field, const RowRange& run, const RowRange& gone) {
    if (cut_.style != Style::kMergedBack && cut_.style != Style::kMergedOn &&
        cut_.style != Style::kSubtracted)
      return;
    std::vector<Int>& values = edited_.values[field.id];
    Int sum = 0;
    for (std::size_t row = gone.begin; row < gone.end; ++row) {
      if (values[row] != InputTable::kAbsent) sum = saturated(Op::kAdd, sum, values[row]);
    }
    if (!removed_sum_) removed_sum_ = sum;
    const std::size_t merged_into = cut_.style == Style::kMergedBack ? gone.begin - 1 : gone.end;
    if (cut_.style == Style::kSubtracted || merged_into < run.begin || merged_into >= run.end ||
        values[merged_into] == InputTable::kAbsent)
      return;
    values[merged_into] = saturated(Op::kAdd, values[merged_into], sum);
  }

  /// The position into which `position` has been merged, found as in a disjoint-set forest. It is one that
  /// stays, or one that is cut and was merged into nothing.
  Int representative(Int position) {
    gen_detail::count_work(1);
    Int root = position;
    while (is_cut(root) && merged_into(root) != root) root = merged_into(root);
    while (position != root) position = std::exchange(merged_into(position), root);
    return root;
  }

  Int& merged_into(Int position) { return merged_into_[static_cast<std::size_t>(position - cut_.from)]; }

  void reset_merges() {
    merged_into_.resize(static_cast<std::size_t>(cut_.count));
    std::iota(merged_into_.begin(), merged_into_.end(), cut_.from);
  }

  void contract_to_parents(const Field& field, const RowRange& run) {
    reset_merges();
    const Int base = base_of(field);
    const Int first_child = before_ - static_cast<Int>(run.size());
    for (Int child = std::max(cut_.from, first_child); is_cut(child) && child < before_; ++child) {
      const Int parent =
          table_.values[field.id][run.begin + static_cast<std::size_t>(child - first_child)] - base;
      if (parent < child) merged_into(child) = parent;
    }
  }

  void cut_vertices(const Loop& loop, std::size_t outer, const RowRange& run) {
    const Graph& graph = *loop.graph;
    std::vector<Int>& from = edited_.values[graph.from->id];
    std::vector<Int>& to = edited_.values[graph.to->id];
    merged_into_.clear();
    if (cut_.style != Style::kIsolated && cut_.count <= 4 * Int{run.size()}) contract_edges(graph, run);
    KeyTable pairs;
    pairs.reset(graph.options.multi_edges || graph.tree ? 0 : run.size());
    std::vector<std::size_t> gone;
    for (std::size_t row = run.begin; row < run.end; ++row) {
      const bool was_loop = from[row] == to[row];
      Int u = survivor(from[row] - graph.base);
      Int v = survivor(to[row] - graph.base);
      bool stays = u != kNowhere && v != kNowhere && (u != v || was_loop);
      if (graph.ordered && u > v) std::swap(u, v);
      if (stays && !graph.options.multi_edges && !graph.tree) {
        const bool turn = !graph.options.directed && u > v;
        stays = pairs.insert(
            static_cast<Int>(static_cast<UInt>(turn ? v : u) << 64 ^ static_cast<UInt>(turn ? u : v)));
      }
      from[row] = u + graph.base;
      to[row] = v + graph.base;
      if (!stays) gone.push_back(row - run.begin);
    }
    drop_edges(loop, outer, gone);
  }

  /// Contracts edges, so that each vertex that is cut merges into one that stays. Two vertices that stay are
  /// never merged.
  void contract_edges(const Graph& graph, const RowRange& run) {
    reset_merges();
    for (std::size_t i = 0; i < run.size(); ++i) {
      const std::size_t row = cut_.style == Style::kMirrored ? run.end - 1 - i : run.begin + i;
      const Int u = representative(table_.values[graph.from->id][row] - graph.base);
      const Int v = representative(table_.values[graph.to->id][row] - graph.base);
      if (is_cut(v)) {
        merged_into(v) = u;
      } else if (is_cut(u)) {
        merged_into(u) = v;
      }
    }
  }

  /// The number that a position has after the cut, or kNowhere if it is gone.
  Int survivor(Int position) {
    gen_detail::count_work(1);
    if (!merged_into_.empty()) position = representative(position);
    return is_cut(position) ? kNowhere : shifted(position);
  }

  /// Drops edges. It also drops the same rows from other loops of the same count, such as a separate line of
  /// weights.
  void drop_edges(const Loop& edges, std::size_t outer, const std::vector<std::size_t>& gone) {
    const Loop* const around = loop_around(edges);
    for (const Field* count : roles_.sizes()) {
      if (slope(edges.count, *count) != 1 || count->loop != around) continue;
      if (count != &size_) edited_.values[count->id][outer] -= static_cast<Int>(gone.size());
      each_loop(grammar_, [&](const Loop& loop) {
        if (count == &size_ || &loop == &edges || loop_around(loop) != around || !mentions(loop.count, count))
          return;
        if (table_.run(loop, outer).size() == table_.run(edges, outer).size()) drop_each(loop, outer, gone);
      });
      break;
    }
    drop_each(edges, outer, gone);
  }

  void drop_each(const Loop& loop, std::size_t outer, const std::vector<std::size_t>& rows) {
    const std::size_t first = table_.run(loop, outer).begin;
    for (const std::size_t row : rows) edited_.drop(table_, loop, {first + row, first + row + 1});
  }

  void renumber(const Field& field) {
    const Int base = base_of(field);
    if (field.distinct && field.scope == field.loop && counts(size_, *field.loop)) {
      return each_run(*field.loop, [&](std::size_t /*outer*/, const RowRange& run) {
        compact_permutation(field, run, base);
      });
    }
    const bool looks_back = (roles_.left_end(field) != nullptr) != (cut_.style == Style::kMirrored);
    each_value(field, [&](Int& value) {
      if (!merged_into_.empty()) value = representative(value - base) + base;
      value = base + (is_cut(value - base) ? cut_.from - (looks_back ? 1 : 0) : shifted(value - base));
    });
  }

  /// Renumbers the remaining values of a permutation, so that they are a permutation again.
  void compact_permutation(const Field& field, const RowRange& run, Int base) {
    std::vector<Int>& values = edited_.values[field.id];
    const std::vector<Int>& old = table_.values[field.id];
    std::vector<Int> gone;
    for (std::size_t row = run.begin; row < run.end; ++row) {
      if (old[row] == InputTable::kAbsent) return;
      if (edited_.is_dropped(*field.loop, row)) gone.push_back(old[row]);
    }
    std::ranges::sort(gone);
    const bool keeps_cycles = cut_.style == Style::kMirrored && static_cast<Int>(run.size()) == before_;
    for (std::size_t row = run.begin; row < run.end; ++row) {
      if (edited_.is_dropped(*field.loop, row)) continue;
      Int& value = values[row];
      while (keeps_cycles && is_cut(value - base))
        value = old[run.begin + static_cast<std::size_t>(value - base)];
      value = keeps_cycles ? base + shifted(value - base)
                           : value - (std::ranges::lower_bound(gone, value) - gone.begin());
    }
  }

  const Grammar& grammar_;
  const FieldRoles& roles_;
  const InputTable& table_;
  const Cut& cut_;
  const Field& size_;
  TableEdits& edited_;
  Int before_;
  std::vector<Int> merged_into_;
  std::optional<Int> removed_sum_;
};

}  // namespace

std::vector<Cut::Style> cut_styles(const Grammar& grammar, const FieldRoles& roles, const Field& size) {
  bool uneven = false;
  bool graphs = false;
  each_loop(grammar, [&](const Loop& loop) {
    uneven |= counts(size, loop) && loop.count->op != Op::kVariable;
    graphs |= numbers_vertices(size, loop);
  });
  bool pointers = false;
  bool amounts = false;
  bool singles = false;
  for (const Field* field : grammar.fields) {
    if (!governs(size, *field)) continue;
    pointers |= !field->vertex && roles.points_into(*field, size);
    (field->loop == size.loop ? singles : amounts) |= is_amount(roles, *field);
  }
  std::vector<Style> styles = {Style::kPlain};
  if (uneven || graphs || pointers) styles.push_back(Style::kMirrored);
  if (pointers) styles.push_back(Style::kNoRenumbering);
  if (graphs) styles.push_back(Style::kIsolated);
  if (amounts && singles) styles.push_back(Style::kSubtracted);
  if (amounts) styles.insert(styles.end(), {Style::kMergedBack, Style::kMergedOn, Style::kRaised});
  return styles;
}

Int extent_of(const FieldRoles& roles, const InputTable& table, const Field& size, std::size_t row) {
  const std::vector<Int>& values = table.values[size.id];
  return row < values.size() && values[row] > roles.hull(size).low ? std::max<Int>(values[row], 0) : 0;
}

bool apply_cut(const Grammar& grammar, const FieldRoles& roles, const InputTable& table, Cut cut,
               TableEdits& edited) {
  const Int extent = extent_of(roles, table, *cut.size, cut.row);
  const Int spare = saturated(Op::kSubtract, extent, roles.hull(*cut.size).low);
  cut.count = std::min({cut.count, extent - cut.from, spare});
  if (cut.count <= 0) return false;
  Cutter(grammar, roles, table, cut, edited).apply();
  return true;
}

}  // namespace gavel::input
