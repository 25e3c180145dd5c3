#include "generators/input/sample/generator.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "generators/input/sample/size_limit.hpp"

namespace gavel::input {
namespace {

using Status = Column::Status;

constexpr std::size_t kChunk = 1 << 15;
constexpr std::size_t kManyRows = 1024;
constexpr int kLeastAttempts = 4;
constexpr std::size_t kRowTries = 48;
/// After so many tries at a row, it is no longer held to the shapes.
constexpr std::size_t kFaithfulTries = 2;

/// `range` grown within `limits` until it has `count` values, if it can.
Range widened(Range range, const Range& limits, UInt count) {
  if (range.span() + 1 >= count) return range;
  if (limits.span() + 1 <= count) return limits;
  const Int low = std::min(range.low, limits.high - static_cast<Int>(count - 1));
  return {low, low + static_cast<Int>(count - 1)};
}

/// About the bytes that a value of `range` takes with its separator, erring on the low side.
UInt usual_width(const Field& field, const Range& range) {
  if (!field.words.empty()) return field.joined ? 1 : 2;
  return number_text(std::max(magnitude(range.low), magnitude(range.high)) / 4).size() + 1;
}

}  // namespace

Generator::Generator(const Format& format, const Wishes& wishes)
    : Transcriber(format),
      wishes_(wishes),
      plan_(format, wishes),
      chooser_(format, state_, wishes, plan_, this),
      columns_(format, chooser_.random),
      marks_(format.nodes.size()) {
  refuse_if_always_too_large(format, wishes);
}

bool Generator::generate(std::uint64_t patience) {
  patience_ = patience;
  wasted_ = 0;
  for (int attempt = 0; sent_ == 0 && (attempt < kLeastAttempts || wasted_ < patience_); ++attempt) {
    const std::uint64_t wasted = wasted_;
    rewind();
    rows_ = chooser_.effort = 0;
    chooser_.improvising = false;
    saved_.clear();
    if (walk()) return true;
    wasted_ = wasted + chooser_.effort + rows_ / 64 + 8;
  }
  return false;
}

Diagnostic Generator::why_not() {
  if (failure_.cause == Failure::Cause::kCount && failure_.value > 0) {
    return {format_.place_of(*failure_.node), explain(failure_, state_), "lower the bound, or pin the size"};
  }
  const Demand* demand = failure_.cause == Failure::Cause::kNoValue ? chooser_.obstacle : nullptr;
  const Node& site = demand != nullptr ? *demand->site : *failure_.node;
  const std::string cause = demand != nullptr
                                ? (site.kind == Kind::kCheck ? "that meets " : "with ") + demand->text
                                : "in many tries; in the last, " + explain(failure_, state_);
  return {format_.place_of(site), "found no input " + cause, {}};
}

std::string Generator::take_text() {
  writer_.flush();
  return std::move(text_);
}

bool Generator::value(const Field& field, const Range& allowed, Int& result) {
  ++chooser_.effort;
  const Column& column = columns_[field];
  if (column.status == Status::kBinding) {
    result = column[state_.position(field)];
  } else if (!choose(field, allowed, result)) {
    return fail({Failure::Cause::kNoValue, &field, nullptr, 0, allowed});
  }
  write(field, result);
  return true;
}

bool Generator::choose(const Field& field, const Range& allowed, Int& result) {
  chooser_.obstacle = nullptr;
  const Chooser::Room room = chooser_.room(field, allowed);
  if (room.possible.empty() || state_.fault != nullptr) return false;
  const Column& column = columns_[field];
  if (column.status == Status::kDue && !fill(field, room)) return false;
  const bool advised = column.status == Status::kBinding ||
                       (column.status == Status::kAdvice &&
                        (!chooser_.improvising || field.distinct || field.order != Field::Order::kAny));
  result = advised ? advice(field, room.possible) : chooser_.draw(field, room.liked);
  const Plan::Step& step = plan_[field];
  if (step.guards.empty() && step.budgets.empty() && !is_taken(field, result)) return true;
  const std::optional<Int> chosen = chooser_.choose(field, room, result);
  result = chosen.value_or(0);
  return chosen.has_value();
}

Int Generator::advice(const Field& field, const Range& possible) {
  Column& column = columns_[field];
  const std::size_t at = state_.position(field);
  if (column.status == Status::kAdvice && field.distinct && field.order == Field::Order::kAny) {
    // Trading with a later value keeps a tight column, such as a permutation, complete.
    for (int i = 0; i < 16 && !(possible.contains(column[at]) && chooser_.fits(field, column[at])); ++i) {
      std::swap(column.offsets[at], column.offsets[random().integer(at, column.offsets.size() - 1)]);
    }
  }
  return possible.nearest(column[at]);
}

bool Generator::fill(const Field& field, Chooser::Room room) {
  const std::size_t count = column_size(field);
  const bool steady = plan_[field].steady;
  if (!steady || !plan_[field].budgets.empty()) {
    // The column is for all rows, so the limits of this one do not bind it.
    room.possible = chooser_.hull_in_scope(field);
    if (!steady) room.liked = room.possible;
  }
  const bool binding = trusted_[field.id] != 0;
  const Range range = field.distinct ? widened(room.liked, room.possible, count) : room.liked;
  const bool distinct = field.distinct && range.span() + 1 >= count;
  if (binding && field.distinct && !distinct) return false;
  if (count >= kManyRows) expect_bytes(field, count * usual_width(field, binding ? range : Range{}));
  columns_.fill_values(field, wishes_[field].shape, count, range, distinct);
  columns_[field].status = binding ? Status::kBinding : Status::kAdvice;
  return true;
}

/// Refuses at once the nested loops that a walk would refuse only after kMostRows rows.
bool Generator::has_too_many_empty_rows(const Loop& loop) {
  const Int rows =
      saturated(Op::kMultiply, state_[loop].count, least_inner_rows(loop, chooser_.looking_from(loop)));
  if (rows <= kMostRows) return false;
  // They count as work, so that as few further attempts follow as after walking them.
  rows_ += kMostRows;
  return !fail({Failure::Cause::kCount, &loop, nullptr, rows});
}

bool Generator::enter(const Loop& loop) {
  if (plan_[loop].prints_nothing && has_too_many_empty_rows(loop)) return false;
  for (const Field* field : loop.columns) {
    const Plan::Step& step = plan_[*field];
    const Wish& wish = wishes_[*field];
    const bool whole = field->parent == field->loop;
    const bool ruled = field->order != Field::Order::kAny || (field->distinct && step.steady && whole);
    const bool due = (ruled || wish.shape.index() != 0) && (step.steady || !wish.relative);
    columns_[*field].status = due ? Status::kDue : Status::kNone;
    trusted_[field->id] = static_cast<char>(ruled && step.free && whole);
  }
  chooser_.enter(loop);
  if (loop.distinct) enter_distinct_rows(loop);
  return !loop.graph || enter_graph(loop);
}

bool Generator::enter_graph(const Loop& loop) {
  const Int vertices = state_.evaluate(loop.graph->vertices);
  const std::size_t edges = state_[loop].count;
  if (!graph_fits(*loop.graph, {vertices, vertices}, {edges, edges})) {
    return fail({Failure::Cause::kGraph, &loop, "cannot have that number of edges"});
  }
  if (edges >= kManyRows) {
    expect_bytes(loop, 2 * edges * usual_width(*loop.graph->from, {0, vertices}));
    reserve(2 * edges * (number_text(vertices).size() + 1));
  }
  chooser_.effort += edges;
  if (edges > 0) columns_.fill_edges(*loop.graph, wishes_[loop].shape, vertices, edges);
  trusted_[loop.id] = 1;
  return true;
}

/// Rows of free values are numbered, and distinct numbers are drawn. Other rows are drawn until they are new.
void Generator::enter_distinct_rows(const Loop& loop) {
  trusted_[loop.id] = 0;
  const std::size_t count = state_[loop].count;
  const bool simple = std::ranges::all_of(loop.body, [&](const Node* node) {
    if (node->kind != Kind::kField)
      return node->kind != Kind::kLoop && node->kind != Kind::kBranch && node->kind != Kind::kCheck;
    return plan_[*node].free && columns_[node->as<Field>()].status == Status::kNone;
  });
  if (!simple || count == 0) return;
  // What is liked is widened until there are enough rows.
  for (UInt least = 1; least < 2 * UInt{count}; least *= 2) {
    Range variety{1, 1};
    for (const Field* field : loop.columns) {
      const Chooser::Room room =
          chooser_.room(*field, {state_.evaluate(field->lower), state_.evaluate(field->upper)});
      if (room.possible.empty() || state_.fault != nullptr) return;
      const Range range = columns_[*field].range = widened(room.liked, room.possible, least);
      variety = variety * Range{1, static_cast<Int>(std::min<UInt>(range.span(), UINT64_MAX)) + 1};
    }
    if (variety.high > UINT64_MAX) return;
    if (variety.high < count) continue;
    UInt width = 0;
    for (const Field* field : loop.columns) width += usual_width(*field, columns_[*field].range);
    expect_bytes(loop, count * width);
    columns_.fill_rows(loop.columns, count, static_cast<std::uint64_t>(variety.high));
    trusted_[loop.id] = 1;
    return;
  }
}

bool Generator::row(const Loop& loop) {
  const Cell& rows = state_[loop];
  if (rows.count >= kManyRows && std::has_single_bit(rows.done)) project_size(loop);
  if (++rows_ % kManyRows == 0) {
    expect_bytes(loop, 0);
    drain();
  }
  return plan_[loop].may_fail && !(loop.distinct && trusted_[loop.id] != 0) ? retried_row(loop)
                                                                            : Walker::row(loop);
}

bool Generator::retried_row(const Loop& loop) {
  const std::vector<const Node*>& carried = plan_[loop].carried;
  const std::size_t size = text().size();
  const std::size_t base = saved_.size();
  const bool line_begun = line_begun_;
  const bool improvising = chooser_.improvising;
  for (const Node* node : carried) saved_.push_back(state_[*node]);
  // The last of many distinct rows may be the only one that is left.
  const std::size_t most_tries = kRowTries + (loop.distinct ? 16 * state_[loop].done : 0);
  bool done = false;
  for (std::size_t tries = 1;; ++tries) {
    const std::uint64_t effort = chooser_.effort;
    const std::uint64_t wasted = wasted_;
    if (!plan_[loop].budgets.empty()) chooser_.begin_row(loop);
    done = Walker::row(loop);
    if (done) break;
    wasted_ = wasted + chooser_.effort - effort + 1;
    if (tries == most_tries || wasted_ > patience_ + 64 * rows_) break;
    rewind(size, line_begun);
    for (std::size_t i = 0; i < carried.size(); ++i) state_[*carried[i]] = saved_[base + i];
    chooser_.improvising |= tries >= kFaithfulTries;
  }
  chooser_.improvising = improvising;
  saved_.resize(base);
  return done;
}

template <class Next>
void Generator::write_run(const Loop& loop, std::size_t count, const Next& next) {
  const std::vector<std::string>& letters = loop.plain->words;
  write(*loop.plain, next(0));
  for (std::size_t done = 1; done < count; drain()) {
    const std::size_t end = std::min(count, done + kChunk / 8);
    gen_detail::count_work(end - done);
    if (loop.separator == '\0') {
      for (; done < end; ++done) writer_.write(letters[next(done)][0]);
    } else {
      writer_.write_each(end - done, loop.separator, [&next, done](std::size_t i) { return next(done + i); });
      done = end;
    }
  }
  if (loop.separator == '\n') end_line();
}

std::size_t Generator::bulk(const Loop& loop, const Range& bounds) {
  const Field& field = *loop.plain;
  if (!plan_[field].free || bounds.low < INT64_MIN || bounds.high > INT64_MAX) return 0;
  const Chooser::Room room = chooser_.room(field, bounds);
  const Column& column = columns_[field];
  if (room.possible.empty() || state_.fault != nullptr) return 0;
  if (column.status == Status::kDue) fill(field, room);
  const std::size_t count = state_[loop].count - 1;
  if (count >= kManyRows) {
    const std::size_t widest =
        std::max(number_text(room.liked.low).size(), number_text(room.liked.high).size());
    const UInt bytes = UInt{column_size(field) - state_.position(field)} * (field.joined ? 1 : widest + 1);
    expect_bytes(field, bytes);
    reserve(static_cast<std::size_t>(bytes));
  }
  if (column.status != Status::kNone && !chooser_.improvising) {
    const std::size_t first = state_.position(field);
    write_run(loop, count, [&](std::size_t i) {
      return static_cast<std::int64_t>(room.possible.nearest(column[first + i]));
    });
  } else if (wishes_[field].draw != Draw::kUniform || room.liked.span() == UINT64_MAX) {
    write_run(loop, count,
              [&](std::size_t) { return static_cast<std::int64_t>(chooser_.draw(field, room.liked)); });
  } else {
    Random local = random();  // which can stay in a register
    const auto low = static_cast<std::uint64_t>(room.liked.low);
    const auto values = static_cast<std::uint64_t>(room.liked.span()) + 1;
    write_run(loop, count, [&local, low, values](std::size_t) {
      return static_cast<std::int64_t>(low + local.below(values));
    });
    random() = local;
  }
  chooser_.effort += count;
  return count;
}

/// Tells early that a loop will be too long, from the later half of its rows so far. The first few may be
/// unlike the rest, and the rest may get shorter, hence the margin.
void Generator::project_size(const Loop& loop) {
  const Cell& rows = state_[loop];
  const UInt half = written() - std::exchange(marks_[loop.id], written());
  if (rows.done >= 256 && half > kMostBytes / 256)
    expect_bytes(loop, half * (rows.count - rows.done) / (rows.done / 2) * 3 / 4);
}

void Generator::expect_bytes(const Node& node, UInt bytes) {
  if (written() + bytes > kMostBytes) refuse_size(format_, node);
}

void Generator::reserve(std::size_t bytes) {
  const std::size_t needed = text().size() + bytes + 2 * kChunk;
  if (sink_ == nullptr && needed > text_.capacity()) text_.reserve(std::max(needed, 2 * text_.capacity()));
}

void Generator::drain() {
  if (sink_ == nullptr || text_.size() < kChunk) return;
  const StopScope uninterrupted;
  (*sink_)(text_);
  sent_ += text_.size();
  text_.clear();
}

}  // namespace gavel::input
