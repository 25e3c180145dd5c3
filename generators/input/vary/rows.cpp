#include "generators/input/vary/rows.hpp"

#include <algorithm>

namespace gavel::input {
namespace {

/// Whether the size is inside the same blocks as the loop, and decides how many rows that has.
bool is_counted_by(const Loop& loop, const Field& size) {
  return encloses(size.loop, loop) && any_part(loop.count, [&](const Expr& part) {
           return part.op == Op::kVariable && part.node == &size;
         });
}

/// The positions to repeat, moved back as far as it takes to lie within a run.
RowRange repeated_part(const Repetition& repetition, const RowRange& run) {
  const std::size_t count = std::min(repetition.count, run.size());
  const std::size_t begin = run.begin + std::min(repetition.from, run.size() - count);
  return {begin, begin + count};
}

/// Gives the values in `added` ones that the rest of `run` lacks: above its largest, and then below its
/// least.
void give_new_values(std::vector<Int>& column, const RowRange& run, const RowRange& added,
                     const Range& hull) {
  const auto [least, most] = std::minmax_element(&column[run.begin], &column[run.end - 1] + 1);
  Range used{*least, *most};
  for (std::size_t row = added.begin; row < added.end && used.low != InputTable::kAbsent; ++row)
    column[row] = used.high < hull.high ? ++used.high : --used.low;
}

/// Changes the copies that `repeated` has added to one run, so that they can be valid.
struct CopyAdjuster {
  void adjust(const Field& field) const {
    std::vector<Int>& column = table.values[field.id];
    if (field.distinct && field.order == Field::Order::kAny && &field != repetition.rising)
      return give_new_values(column, run, added, roles.hull(field));
    const bool moves = repetition.chained && roles.points_into(field, *repetition.size.field);
    const Int rise = &field == repetition.rising ? repetition.rise : moves ? Int{repetition.count} : 0;
    if (rise == 0) return;
    // The rows after the copies rise as the last copy does, which keeps an order.
    for (std::size_t row = added.begin; row < run.end; ++row) {
      const std::size_t copy = (std::min(row, added.end - 1) - added.begin) / period + 1;
      if (column[row] != InputTable::kAbsent)
        column[row] = saturated(Op::kAdd, column[row], saturated(Op::kMultiply, rise, copy));
    }
  }

  void attach_new_vertices(const Graph& graph) const {
    Int vertex = graph.base + static_cast<Int>(run.size() - added.size()) + 1;
    for (std::size_t row = added.begin; row < added.end; ++row, ++vertex) {
      if (repetition.chained) table.values[graph.from->id][row] = table.values[graph.to->id][row - period];
      table.values[graph.to->id][row] = vertex;
    }
  }

  const FieldRoles& roles;
  const Repetition& repetition;
  InputTable& table;
  RowRange run;
  RowRange added;
  std::size_t period;
};

}  // namespace

RowRange run_around(const InputTable& table, const Loop* loop, std::size_t row) {
  if (loop == nullptr) return {0, 1};
  const std::vector<std::uint32_t>& starts = table.starts[loop->id];
  const auto end = std::ranges::upper_bound(starts, row);
  return {*(end - 1), *end};
}

InputTable rearranged(const Grammar& grammar, const InputTable& table, const RowChoice& choose) {
  std::vector<const Loop*> loops;
  each_loop(grammar, [&](const Loop& loop) { loops.push_back(&loop); });
  std::ranges::sort(loops, {}, &Loop::first);
  const std::vector<std::uint32_t> top{0};
  std::vector<std::vector<std::uint32_t>> old_rows(grammar.nodes.size());
  const auto rows_of = [&](const Loop* loop) -> const auto& {
    return loop == nullptr ? top : old_rows[loop->id];
  };

  InputTable result;
  result.values.resize(table.values.size());
  result.starts.resize(table.starts.size());
  for (const Loop* loop : loops) {
    std::vector<std::uint32_t>& rows = old_rows[loop->id];
    for (const std::uint32_t outer : rows_of(loop_around(*loop))) {
      result.starts[loop->id].push_back(rows.size());
      choose(*loop, outer, table.run(*loop, outer), rows);
    }
    result.starts[loop->id].push_back(rows.size());
  }
  for (const Field* field : grammar.fields) {
    const std::vector<std::uint32_t>& rows = rows_of(field->loop);
    std::vector<Int>& column = result.values[field->id];
    column.reserve(rows.size());
    for (const std::uint32_t row : rows) column.push_back(table.values[field->id][row]);
    result.complexity.values += rows.size();
  }
  return result;
}

InputTable repeated(const Grammar& grammar, const FieldRoles& roles, const InputTable& table,
                    const Repetition& repetition, std::size_t copies) {
  struct GrownRun {
    const Loop* loop;
    RowRange run;
    RowRange added;
    std::size_t period;
  };
  std::vector<GrownRun> grown;
  const Cell& size = repetition.size;
  const auto choose = [&](const Loop& loop, std::size_t outer, const RowRange& run, auto& rows) {
    const auto add = [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = begin; row < end; ++row) rows.push_back(row);
    };
    if (run.size() == 0 || !is_counted_by(loop, *size.field)) return add(run.begin, run.end);
    const RowRange outers = table.rows_within(loop_around(loop), size.field->loop, size.row);
    if (outer < outers.begin || outer >= outers.end) return add(run.begin, run.end);
    const RowRange part = repeated_part(repetition, run);
    const std::size_t start = rows.size();
    add(run.begin, part.end);
    const RowRange added{rows.size(), rows.size() + copies * repetition.count};
    for (std::size_t row = 0; row < added.size(); ++row) rows.push_back(part.begin + row % part.size());
    add(part.end, run.end);
    grown.push_back({&loop, {start, rows.size()}, added, part.size()});
  };
  InputTable result = rearranged(grammar, table, choose);
  // The loops around the size have kept their rows, so it is still in the same one.
  size.in(result) += static_cast<Int>(copies * repetition.count);
  for (const auto& [loop, run, added, period] : grown) {
    const CopyAdjuster adjuster{roles, repetition, result, run, added, period};
    for (const Field* field : grammar.fields) {
      if (field->loop == loop && !field->vertex && !counts_rows(roles, *field) && added.size() > 0)
        adjuster.adjust(*field);
    }
    if (loop->graph && loop->graph->tree) adjuster.attach_new_vertices(*loop->graph);
  }
  return result;
}

std::size_t values_per_position(const Grammar& grammar, const InputTable& table, const Cell& size) {
  std::size_t values = 0;
  for (const Field* field : grammar.fields) {
    const Loop* loop = field->loop;
    while (loop != nullptr && !is_counted_by(*loop, *size.field)) loop = loop_around(*loop);
    if (loop != nullptr) values += table.rows_within(field->loop, size.field->loop, size.row).size();
  }
  return std::max<std::size_t>(
      1, values / static_cast<std::size_t>(std::clamp<Int>(size.in(table), 1, INT32_MAX)));
}

}  // namespace gavel::input
