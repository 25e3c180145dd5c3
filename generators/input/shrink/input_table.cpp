#include "generators/input/shrink/input_table.hpp"

#include <algorithm>

#include "generators/input/sample/field_roles.hpp"
#include "generators/input/shrink/shrink.hpp"
#include "generators/input/validate/validator.hpp"

namespace gavel::input {
namespace {

class Recorder final : Validator {
 public:
  Recorder(const Grammar& grammar, std::string_view text)
      : Validator(grammar, text), rows_(grammar.nodes.size()) {
    table_.values.resize(grammar.nodes.size());
    table_.starts.resize(grammar.nodes.size());
    table_.complexity.tokens = count_tokens(text);
  }

  InputTable record() {
    if (const auto error = run("input")) throw UserError(*error);
    for (const Field* field : grammar_.fields) {
      table_.values[field->id].resize(rows_of(field->loop), InputTable::kAbsent);
      if (field->hidden) fill_in_hidden(*field);
    }
    each_loop(grammar_, [&](const Loop& loop) {
      table_.starts[loop.id].resize(rows_of(loop_around(loop)) + 1, rows_[loop.id]);
    });
    return std::move(table_);
  }

 private:
  std::size_t rows_of(const Loop* loop) const { return loop == nullptr ? 1 : rows_[loop->id]; }

  bool value(const Field& field, const Range& allowed, Int& result) override {
    if (!Validator::value(field, allowed, result)) return false;
    note(field, result);
    table_.complexity.add(result);
    return true;
  }

  bool add_fact(const Node& node) override {
    if (node.kind == NodeKind::kField && node.hidden) note(node.as<Field>(), 0);
    return Validator::add_fact(node);
  }

  void note(const Field& field, Int value) {
    std::vector<Int>& column = table_.values[field.id];
    if (column.size() + 1 < rows_of(field.loop)) column.resize(rows_of(field.loop) - 1, InputTable::kAbsent);
    column.push_back(value);
  }

  void fill_in_hidden(const Field& field) {
    const std::vector<Int> found = facts_->solution(field);
    auto next = found.begin();
    for (Int& value : table_.values[field.id]) {
      if (value != InputTable::kAbsent) value = *next++;
    }
  }

  bool enter(const Loop& loop) override {
    table_.starts[loop.id].resize(rows_of(loop_around(loop)), rows_[loop.id]);
    return true;
  }

  bool row(const Loop& loop) override {
    ++rows_[loop.id];
    return Walker::row(loop);
  }

  std::size_t bulk(const Loop& /*loop*/, const Range& /*bounds*/) override { return 0; }

  InputTable table_;
  std::vector<std::uint32_t> rows_;
};

}  // namespace

void Complexity::add(Int value) {
  ++values;
  const UInt cost = 2 * static_cast<UInt>(magnitude(value)) + (value < 0 ? 1 : 0);
  if (__builtin_add_overflow(magnitudes, cost, &magnitudes)) magnitudes = ~UInt{0};
}

InputTable InputTable::read(const Grammar& grammar, std::string_view text) {
  return Recorder(grammar, text).record();
}

RowRange InputTable::rows_within(const Loop* inner, const Loop* outer, std::size_t outer_row) const {
  if (inner == outer) return {outer_row, outer_row + 1};
  const RowRange runs = rows_within(loop_around(*inner), outer, outer_row);
  return {starts[inner->id][runs.begin], starts[inner->id][runs.end]};
}

void TableEdits::reset(const InputTable& table) {
  values = table.values;
  dropped.resize(values.size());
  for (std::vector<char>& flags : dropped) flags.clear();
  keep_tail = false;
}

void TableEdits::drop(const InputTable& table, const Loop& loop, const RowRange& rows) {
  std::vector<char>& flags = dropped[loop.id];
  flags.resize(table.starts[loop.id].back());
  std::fill_n(flags.data() + rows.begin, rows.size(), 1);
}

void TableEdits::reorder(const Grammar& grammar, const Loop& loop, const RowRange& run,
                         const std::vector<std::size_t>& order) {
  for (const Field* field : grammar.fields) {
    if (field->loop != &loop || run.size() != order.size()) continue;
    const std::vector<Int> old = values[field->id];
    for (std::size_t i = 0; i < order.size(); ++i)
      values[field->id][run.begin + i] = old[run.begin + order[i]];
  }
}

std::optional<Complexity> Replayer::replay(const InputTable& table, const TableEdits& edited) {
  table_ = &table;
  edited_ = &edited;
  complexity_ = {};
  rewind();
  if (!walk()) return std::nullopt;
  complexity_.tokens = count_tokens(text());
  return complexity_;
}

bool Replayer::value(const Field& field, const Range& allowed, Int& result) {
  if (allowed.empty() || complexity_.values > 2 * table_->complexity.values + 16) return false;
  const std::size_t row = row_of(field.loop);
  const Int wanted = row == kNoRow ? InputTable::kAbsent : edited_->values[field.id][row];
  const std::optional<Int> permitted =
      nearest_permitted(field, allowed.nearest(wanted == InputTable::kAbsent ? 0 : wanted), allowed);
  if (!permitted) return false;
  const Int nearest = result = *permitted;
  for (Int step = 1; step <= 64 && is_taken(field, result); ++step) {
    result = allowed.nearest(nearest + (step % 2 == 1 ? (step + 1) / 2 : -step / 2));
  }
  if (!field.hidden) complexity_.add(result);
  return write(field, result);
}

bool Replayer::enter(const Loop& loop) {
  const std::size_t outer = row_of(loop_around(loop));
  RowRange& left = cursors_[loop.id].left;
  left = outer == kNoRow ? RowRange{} : table_->run(loop, outer);
  const std::size_t count = state_[loop].count;
  if (edited_->keep_tail && edited_->dropped[loop.id].empty() && left.size() > count)
    left.begin = left.end - count;
  return count <= 2 * left.size() + table_->complexity.values + 16;
}

bool Replayer::row(const Loop& loop) {
  Cursor& cursor = cursors_[loop.id];
  while (cursor.left.size() > 0 && edited_->is_dropped(loop, cursor.left.begin)) ++cursor.left.begin;
  cursor.row = cursor.left.size() > 0 ? cursor.left.begin++ : kNoRow;
  return Walker::row(loop);
}

}  // namespace gavel::input
