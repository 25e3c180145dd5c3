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

/// Whether a value of `size` is in sight of `node`.
bool governs(const Field& size, const Node& node) { return encloses(size.loop, node); }

bool counts(const Field& size, const Loop& loop) {
  return governs(size, loop) && mentions(loop.count, &size);
}

bool numbers_vertices(const Field& size, const Loop& loop) {
  return loop.graph && governs(size, loop) && mentions(loop.graph->vertices, &size);
}

bool is_amount(const Survey& survey, const Field& field) {
  return field.type == Field::Type::kNumber && !field.vertex && !survey.is_size(field) &&
         !survey.is_position(field);
}

class Cutter {
 public:
  Cutter(const Format& format, const Survey& survey, const Table& table, const Cut& cut, Draft& draft)
      : format_(format),
        survey_(survey),
        table_(table),
        cut_(cut),
        size_(*cut.size),
        draft_(draft),
        before_(table.values[size_.id][cut.row]) {}

  void apply() {
    draft_.values[size_.id][cut_.row] -= cut_.count;
    draft_.keep_tail = cut_.style == Style::kMirrored;
    each_loop(format_, [&](const Loop& loop) {
      if (numbers_vertices(size_, loop)) {
        each_run(loop, [&](std::size_t outer, const Rows& run) { cut_vertices(loop, outer, run); });
      } else if (counts(size_, loop)) {
        each_run(loop, [&](std::size_t /*outer*/, const Rows& run) { cut_rows(loop, run); });
      }
    });
    for (const Field* field : format_.fields) {
      if (!governs(size_, *field)) continue;
      if (cut_.style == Style::kRaised && is_amount(survey_, *field) && field->loop != size_.loop) {
        each_value(*field, [](Int& value) { value = kHuge; });
      }
      if (cut_.style == Style::kCharged && is_amount(survey_, *field) && field->loop == size_.loop) {
        each_value(*field, [&](Int& value) { value = saturated(Op::kSubtract, value, charge_.value_or(0)); });
      }
      if (cut_.style != Style::kBare && !field->vertex && survey_.points_into(*field, size_))
        renumber(*field);
    }
  }

 private:
  static constexpr Int kNowhere = -1;

  template <class Visit>
  void each_run(const Loop& loop, const Visit& visit) {
    const Rows outer = table_.rows_within(loop_around(loop), size_.loop, cut_.row);
    for (std::size_t row = outer.begin; row < outer.end; ++row) visit(row, table_.run(loop, row));
  }

  template <class Change>
  void each_value(const Field& field, const Change& change) {
    const Rows rows = table_.rows_within(field.loop, size_.loop, cut_.row);
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      Int& value = draft_.values[field.id][row];
      if (value != Table::kAbsent) change(value);
    }
  }

  bool is_cut(Int position) const { return position >= cut_.from && position - cut_.from < cut_.count; }
  Int shifted(Int position) const { return position < cut_.from ? position : position - cut_.count; }

  /// The value that a field has when it names position 0.
  Int base_of(const Field& field) const {
    // Where the root has a row of its own, 0 stands for no parent.
    const bool has_root = Survey::is_parent(field) && field_in(*field.loop->count) == &size_;
    if (has_root && field.loop->start->is_constant() && field.loop->start->value == 1) return 1;
    return survey_.hull(field).low <= 0 && survey_.hull(field).high < survey_.hull(size_).high ? 0 : 1;
  }

  void cut_rows(const Loop& loop, const Rows& run) {
    const Int per_position = slope(loop.count, size_).value_or(0);
    const auto rows = static_cast<Int>(run.size());
    if (per_position <= 0 || cut_.count > rows / per_position || magnitude(before_) > kMostRows) return;
    // With n-1 rows it is the first position that has none, and with n+1 the last row that has no position.
    const Int spare = rows - per_position * before_;
    const Int shift = (spare < 0) != (cut_.style == Style::kMirrored) ? spare : 0;
    const Int lost = per_position * cut_.count;
    const auto first = run.begin + static_cast<std::size_t>(
                                       std::clamp<Int>(per_position * cut_.from + shift, 0, rows - lost));
    const Rows gone{first, first + static_cast<std::size_t>(lost)};
    draft_.drop(table_, loop, gone);
    for (const Field* field : loop.columns) {
      if (field->loop != &loop) continue;
      if (is_amount(survey_, *field)) move_amounts(*field, run, gone);
      if (Survey::is_parent(*field) && spare <= 0 && per_position == 1) contract_to_parents(*field, run);
    }
  }

  void move_amounts(const Field& field, const Rows& run, const Rows& gone) {
    if (cut_.style != Style::kMergedBack && cut_.style != Style::kMergedOn && cut_.style != Style::kCharged)
      return;
    std::vector<Int>& values = draft_.values[field.id];
    Int sum = 0;
    for (std::size_t row = gone.begin; row < gone.end; ++row) {
      if (values[row] != Table::kAbsent) sum = saturated(Op::kAdd, sum, values[row]);
    }
    if (!charge_) charge_ = sum;
    const std::size_t heir = cut_.style == Style::kMergedBack ? gone.begin - 1 : gone.end;
    if (cut_.style == Style::kCharged || heir < run.begin || heir >= run.end ||
        values[heir] == Table::kAbsent)
      return;
    values[heir] = saturated(Op::kAdd, values[heir], sum);
  }

  /// Each position that is cut is merged into `heirs_` of it: itself, another that is cut, or one that stays.
  Int heir_of(Int position) {
    Int root = position;
    while (is_cut(root) && heir(root) != root) root = heir(root);
    while (position != root) position = std::exchange(heir(position), root);
    return root;
  }

  Int& heir(Int position) { return heirs_[static_cast<std::size_t>(position - cut_.from)]; }

  void forget_heirs() {
    heirs_.resize(static_cast<std::size_t>(cut_.count));
    std::iota(heirs_.begin(), heirs_.end(), cut_.from);
  }

  void contract_to_parents(const Field& field, const Rows& run) {
    forget_heirs();
    const Int base = base_of(field);
    const Int first_child = before_ - static_cast<Int>(run.size());
    for (Int child = std::max(cut_.from, first_child); is_cut(child) && child < before_; ++child) {
      const Int parent =
          table_.values[field.id][run.begin + static_cast<std::size_t>(child - first_child)] - base;
      if (parent < child) heir(child) = parent;
    }
  }

  void cut_vertices(const Loop& loop, std::size_t outer, const Rows& run) {
    const Graph& graph = *loop.graph;
    std::vector<Int>& from = draft_.values[graph.from->id];
    std::vector<Int>& to = draft_.values[graph.to->id];
    heirs_.clear();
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

  /// Joins each vertex that is cut to one that stays, along the edges; two that stay are never joined.
  void contract_edges(const Graph& graph, const Rows& run) {
    forget_heirs();
    for (std::size_t i = 0; i < run.size(); ++i) {
      const std::size_t row = cut_.style == Style::kMirrored ? run.end - 1 - i : run.begin + i;
      const Int u = heir_of(table_.values[graph.from->id][row] - graph.base);
      const Int v = heir_of(table_.values[graph.to->id][row] - graph.base);
      if (is_cut(v)) {
        heir(v) = u;
      } else if (is_cut(u)) {
        heir(u) = v;
      }
    }
  }

  /// The new number of what a position became.
  Int survivor(Int position) {
    if (!heirs_.empty()) position = heir_of(position);
    return is_cut(position) ? kNowhere : shifted(position);
  }

  /// Drops edges, with the same rows of the loops beside them that have the same count: weights on a line.
  void drop_edges(const Loop& edges, std::size_t outer, const std::vector<std::size_t>& gone) {
    const Loop* const around = loop_around(edges);
    for (const Field* count : survey_.sizes()) {
      if (slope(edges.count, *count) != 1 || count->loop != around) continue;
      if (count != &size_) draft_.values[count->id][outer] -= static_cast<Int>(gone.size());
      each_loop(format_, [&](const Loop& loop) {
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
    for (const std::size_t row : rows) draft_.drop(table_, loop, {first + row, first + row + 1});
  }

  void renumber(const Field& field) {
    const Int base = base_of(field);
    if (field.distinct && field.scope == field.loop && counts(size_, *field.loop)) {
      return each_run(*field.loop,
                      [&](std::size_t /*outer*/, const Rows& run) { close_ranks(field, run, base); });
    }
    const bool looks_back = (survey_.left_end(field) != nullptr) != (cut_.style == Style::kMirrored);
    each_value(field, [&](Int& value) {
      if (!heirs_.empty()) value = heir_of(value - base) + base;
      value = base + (is_cut(value - base) ? cut_.from - (looks_back ? 1 : 0) : shifted(value - base));
    });
  }

  /// Makes a permutation of what is left of one.
  void close_ranks(const Field& field, const Rows& run, Int base) {
    std::vector<Int>& values = draft_.values[field.id];
    const std::vector<Int>& old = table_.values[field.id];
    std::vector<Int> gone;
    for (std::size_t row = run.begin; row < run.end; ++row) {
      if (old[row] == Table::kAbsent) return;
      if (draft_.is_dropped(*field.loop, row)) gone.push_back(old[row]);
    }
    std::ranges::sort(gone);
    const bool keeps_cycles = cut_.style == Style::kMirrored && static_cast<Int>(run.size()) == before_;
    for (std::size_t row = run.begin; row < run.end; ++row) {
      if (draft_.is_dropped(*field.loop, row)) continue;
      Int& value = values[row];
      while (keeps_cycles && is_cut(value - base))
        value = old[run.begin + static_cast<std::size_t>(value - base)];
      value = keeps_cycles ? base + shifted(value - base)
                           : value - (std::ranges::lower_bound(gone, value) - gone.begin());
    }
  }

  const Format& format_;
  const Survey& survey_;
  const Table& table_;
  const Cut& cut_;
  const Field& size_;
  Draft& draft_;
  Int before_;
  std::vector<Int> heirs_;
  std::optional<Int> charge_;
};

}  // namespace

std::vector<Cut::Style> cut_styles(const Format& format, const Survey& survey, const Field& size) {
  bool uneven = false;
  bool graphs = false;
  each_loop(format, [&](const Loop& loop) {
    uneven |= counts(size, loop) && loop.count->op != Op::kVariable;
    graphs |= numbers_vertices(size, loop);
  });
  bool pointers = false;
  bool amounts = false;
  bool singles = false;
  for (const Field* field : format.fields) {
    if (!governs(size, *field)) continue;
    pointers |= !field->vertex && survey.points_into(*field, size);
    (field->loop == size.loop ? singles : amounts) |= is_amount(survey, *field);
  }
  std::vector<Style> styles = {Style::kPlain};
  if (uneven || graphs || pointers) styles.push_back(Style::kMirrored);
  if (pointers) styles.push_back(Style::kBare);
  if (graphs) styles.push_back(Style::kIsolated);
  if (amounts && singles) styles.push_back(Style::kCharged);
  if (amounts) styles.insert(styles.end(), {Style::kMergedBack, Style::kMergedOn, Style::kRaised});
  return styles;
}

Int extent_of(const Survey& survey, const Table& table, const Field& size, std::size_t row) {
  const std::vector<Int>& values = table.values[size.id];
  return row < values.size() && values[row] > survey.hull(size).low ? std::max<Int>(values[row], 0) : 0;
}

bool apply_cut(const Format& format, const Survey& survey, const Table& table, Cut cut, Draft& draft) {
  const Int extent = extent_of(survey, table, *cut.size, cut.row);
  const Int spare = saturated(Op::kSubtract, extent, survey.hull(*cut.size).low);
  cut.count = std::min({cut.count, extent - cut.from, spare});
  if (cut.count <= 0) return false;
  Cutter(format, survey, table, cut, draft).apply();
  return true;
}

}  // namespace gavel::input
