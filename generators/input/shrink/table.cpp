#include "generators/input/shrink/table.hpp"

#include <algorithm>

#include "generators/input/sample/survey.hpp"
#include "generators/input/shrink/shrink.hpp"
#include "generators/input/validate/validator.hpp"

namespace gavel::input {
namespace {

class Recorder final : Validator {
 public:
  Recorder(const Format& format, std::string_view text)
      : Validator(format, text), rows_(format.nodes.size()) {
    table_.values.resize(format.nodes.size());
    table_.starts.resize(format.nodes.size());
    table_.weight.tokens = count_tokens(text);
  }

  Table record() {
    if (const auto error = run("input")) throw UserError(*error);
    for (const Field* field : format_.fields)
      table_.values[field->id].resize(rows_of(field->loop), Table::kAbsent);
    each_loop(format_, [&](const Loop& loop) {
      table_.starts[loop.id].resize(rows_of(loop_around(loop)) + 1, rows_[loop.id]);
    });
    return std::move(table_);
  }

 private:
  std::size_t rows_of(const Loop* loop) const { return loop == nullptr ? 1 : rows_[loop->id]; }

  bool value(const Field& field, const Range& allowed, Int& result) override {
    if (!Validator::value(field, allowed, result)) return false;
    std::vector<Int>& column = table_.values[field.id];
    if (column.size() + 1 < rows_of(field.loop)) column.resize(rows_of(field.loop) - 1, Table::kAbsent);
    column.push_back(result);
    table_.weight.add(result);
    return true;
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

  Table table_;
  std::vector<std::uint32_t> rows_;
};

}  // namespace

void Weight::add(Int value) {
  ++values;
  const UInt cost = 2 * static_cast<UInt>(magnitude(value)) + (value < 0 ? 1 : 0);
  if (__builtin_add_overflow(magnitudes, cost, &magnitudes)) magnitudes = ~UInt{0};
}

Table Table::read(const Format& format, std::string_view text) { return Recorder(format, text).record(); }

Rows Table::rows_within(const Loop* inner, const Loop* outer, std::size_t outer_row) const {
  if (inner == outer) return {outer_row, outer_row + 1};
  const Rows runs = rows_within(loop_around(*inner), outer, outer_row);
  return {starts[inner->id][runs.begin], starts[inner->id][runs.end]};
}

void Draft::reset(const Table& table) {
  values = table.values;
  dropped.resize(values.size());
  for (std::vector<char>& flags : dropped) flags.clear();
  keep_tail = false;
}

void Draft::drop(const Table& table, const Loop& loop, const Rows& rows) {
  std::vector<char>& flags = dropped[loop.id];
  flags.resize(table.starts[loop.id].back());
  std::fill_n(flags.data() + rows.begin, rows.size(), 1);
}

void Draft::reorder(const Format& format, const Loop& loop, const Rows& run,
                    const std::vector<std::size_t>& order) {
  for (const Field* field : format.fields) {
    if (field->loop != &loop || run.size() != order.size()) continue;
    const std::vector<Int> old = values[field->id];
    for (std::size_t i = 0; i < order.size(); ++i)
      values[field->id][run.begin + i] = old[run.begin + order[i]];
  }
}

std::optional<Weight> Replayer::replay(const Table& table, const Draft& draft) {
  table_ = &table;
  draft_ = &draft;
  weight_ = {};
  rewind();
  if (!walk()) return std::nullopt;
  weight_.tokens = count_tokens(text());
  return weight_;
}

bool Replayer::value(const Field& field, const Range& allowed, Int& result) {
  if (allowed.empty() || weight_.values > 2 * table_->weight.values + 16) return false;
  const std::size_t row = row_of(field.loop);
  const Int wanted = row == kNoRow ? Table::kAbsent : draft_->values[field.id][row];
  const Int nearest = result = allowed.nearest(wanted == Table::kAbsent ? 0 : wanted);
  for (Int step = 1; step <= 64 && is_taken(field, result); ++step) {
    result = allowed.nearest(nearest + (step % 2 == 1 ? (step + 1) / 2 : -step / 2));
  }
  write(field, result);
  weight_.add(result);
  return true;
}

bool Replayer::enter(const Loop& loop) {
  const std::size_t outer = row_of(loop_around(loop));
  Rows& left = cursors_[loop.id].left;
  left = outer == kNoRow ? Rows{} : table_->run(loop, outer);
  const std::size_t count = state_[loop].count;
  if (draft_->keep_tail && draft_->dropped[loop.id].empty() && left.size() > count)
    left.begin = left.end - count;
  return count <= 2 * left.size() + table_->weight.values + 16;
}

bool Replayer::row(const Loop& loop) {
  Cursor& cursor = cursors_[loop.id];
  while (cursor.left.size() > 0 && draft_->is_dropped(loop, cursor.left.begin)) ++cursor.left.begin;
  cursor.row = cursor.left.size() > 0 ? cursor.left.begin++ : kNoRow;
  return Walker::row(loop);
}

}  // namespace gavel::input
