#include "generators/input/sample/sampling_walker.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "generators/input/sample/geometry.hpp"
#include "generators/input/sample/size_limit.hpp"

namespace gavel::input {
namespace {

constexpr std::size_t kChunk = 1 << 15;
constexpr std::size_t kManyRows = 1024;
constexpr int kLeastAttempts = 4;
constexpr std::size_t kRowTries = 48;
/// After this many tries at a row, shapes and other preferences are dropped for it.
constexpr std::size_t kStrictTries = 2;

/// `range` grown within `limits` until it has `count` values, if it can.
Range widened(Range range, const Range& limits, UInt count) {
  if (range.span() + 1 >= count) return range;
  if (limits.span() + 1 <= count) return limits;
  const Int low = std::min(range.low, limits.high - static_cast<Int>(count - 1));
  return {low, low + static_cast<Int>(count - 1)};
}

/// About the bytes that a value of `range` takes with its separator, erring on the low side.
UInt usual_width(const Field& field, const Range& range) {
  if (!field.words.empty()) return field.joined || field.join != nullptr ? 1 : 2;
  return number_text(std::max(magnitude(range.low), magnitude(range.high)) / 4).size() + 1;
}

}  // namespace

SamplingWalker::SamplingWalker(const Grammar& grammar, const SamplingHints& hints)
    : WritingWalker(grammar),
      hints_(hints),
      plan_(grammar, hints),
      picker_(grammar, state_, hints, plan_, this),
      columns_(grammar, picker_.random),
      marks_(grammar.nodes.size()) {
  refuse_if_always_too_large(grammar, hints);
}

bool SamplingWalker::generate(std::uint64_t max_waste) {
  max_waste_ = max_waste;
  wasted_ = 0;
  for (int attempt = 0; sent_ == 0 && (attempt < kLeastAttempts || wasted_ < max_waste_); ++attempt) {
    const std::uint64_t wasted = wasted_;
    rewind();
    rows_ = picker_.values_tried = 0;
    picker_.relaxed = false;
    saved_.clear();
    drawn_pair_ = {};
    drawn_string_ = nullptr;
    if (walk()) return true;
    wasted_ = wasted + picker_.values_tried + rows_ / 64 + 8;
  }
  return false;
}

Diagnostic SamplingWalker::why_not() {
  if (failure_.cause == Failure::Cause::kCount && failure_.value > 0) {
    return {grammar_.place_of(*failure_.node), explain(failure_, state_), "lower the bound, or pin the size"};
  }
  const Constraint* constraint = failure_.cause == Failure::Cause::kNoValue ? picker_.last_conflict : nullptr;
  const Node& site = constraint != nullptr ? *constraint->site : *failure_.node;
  const std::string cause = constraint != nullptr
                                ? (site.kind == NodeKind::kCheck ? "that meets " : "with ") + constraint->text
                                : "in many tries; in the last, " + explain(failure_, state_);
  return {grammar_.place_of(site), "found no input " + cause, {}};
}

std::string SamplingWalker::take_text() {
  writer_.flush();
  return std::move(text_);
}

bool SamplingWalker::value(const Field& field, const Range& allowed, Int& result) {
  ++picker_.values_tried;
  const Column& column = columns_[field];
  if (is_fixed(field)) {
    result = allowed.low;
  } else if (column.status == Column::Status::kFinal) {
    result = column[state_.position(field)];
  } else if (!choose(field, allowed, result)) {
    return fail({Failure::Cause::kNoValue, &field, nullptr, 0, allowed});
  }
  return write(field, result);
}

bool SamplingWalker::choose(const Field& field, const Range& allowed, Int& result) {
  picker_.last_conflict = nullptr;
  const ValuePicker::Candidates candidates = picker_.candidates(field, allowed);
  if (candidates.possible.empty() || state_.fault != nullptr) return false;
  const Column& column = columns_[field];
  if (column.status == Column::Status::kUnfilled && !fill(field, candidates)) return false;
  const bool suggested = column.status == Column::Status::kFinal ||
                         (column.status == Column::Status::kSuggested &&
                          (!picker_.relaxed || field.distinct || field.order != Field::Order::kAny));
  result =
      suggested ? suggested_value(field, candidates.possible) : picker_.draw(field, candidates.preferred);
  if (const std::vector<Int>& phases = hints_[field].phases; !phases.empty() && !picker_.relaxed)
    result = candidates.possible.nearest(phases[state_.position(field) * phases.size() / column_size(field)]);
  if (field.membership.set != nullptr || field.times) {
    const std::optional<Int> permitted = field.times ? nearest_permitted(field, result, candidates.possible)
                                                     : from_set(field, candidates, result, suggested);
    if (!permitted) return false;
    result = *permitted;
  }
  const SamplingPlan::NodePlan& node_plan = plan_[field];
  if (node_plan.forward_checks.empty() && node_plan.sum_bounds.empty() && !is_taken(field, result))
    return true;
  const std::optional<Int> chosen = picker_.choose(field, candidates, result);
  result = chosen.value_or(0);
  return chosen.has_value();
}

/// Moves a value that a set has to do with. One that has a shape or a relative pin goes to the nearest value
/// that the set permits. Any other is a random member if it must be one. If it need not be, it is still a
/// member or the neighbour of one half of the time, since a value from a wide range would never meet one by
/// chance.
std::optional<Int> SamplingWalker::from_set(const Field& field, const ValuePicker::Candidates& candidates,
                                            Int drawn, bool shaped) {
  const Field::Membership& rule = field.membership;
  if (rule.set->holds_strings) return from_strings(field, candidates.possible, drawn);
  const std::vector<MemberSet::Member>& members = state_.members(*rule.set).listed();
  const bool must = rule.kind == Field::Membership::Kind::kMember;
  if (members.empty()) return must ? std::nullopt : std::optional(drawn);
  const bool pair = rule.set->parts == 2;
  const bool steered = !picker_.relaxed && (shaped || hints_[field].relative) && !pair;
  if (must && !steered) {
    if (rule.other == nullptr || !pair) drawn_pair_ = random().pick(members);
    drawn = candidates.possible.nearest(rule.is_second ? drawn_pair_.second : drawn_pair_.first);
  } else if (!steered && !shaped && random().chance(1, 2)) {
    const Int member = random().pick(members).first;
    const Int near = saturated(Op::kAdd, member, random().pick({-1, 0, 0, 1}));
    if (candidates.preferred.contains(near)) drawn = near;
  }
  return nearest_permitted(field, drawn, candidates.possible);
}

/// The same for the length or a letter of a string.
std::optional<Int> SamplingWalker::from_strings(const Field& field, const Range& possible, Int drawn) {
  const Field::Membership& rule = field.membership;
  const bool must = rule.kind == Field::Membership::Kind::kMember;
  const bool is_length = field.type == Field::Type::kLength;
  const std::size_t at = is_length ? 0 : state_.position(field);
  if (at == 0 && field.length == nullptr) {
    const std::vector<MemberSet::Member>& members = state_.members(*rule.set).listed();
    const bool copies =
        !members.empty() && rule.kind != Field::Membership::Kind::kAbsent && (must || random().chance(1, 2));
    drawn_string_ = copies ? &state_.string_of(random().pick(members).first) : nullptr;
  }
  if (drawn_string_ != nullptr && (is_length || at < drawn_string_->size())) {
    const Int copied = is_length ? Int{drawn_string_->size()}
                                 : field.index[static_cast<unsigned char>((*drawn_string_)[at])];
    if (possible.contains(copied)) return copied;
  }
  return must ? std::nullopt : std::optional(drawn);
}

Int SamplingWalker::suggested_value(const Field& field, const Range& possible) {
  Column& column = columns_[field];
  const std::size_t at = state_.position(field);
  if (column.status == Column::Status::kSuggested && field.distinct && field.order == Field::Order::kAny) {
    // A value that does not fit is swapped with a later one. Replacing it would break a column that needs
    // every value, such as a permutation.
    for (int i = 0; i < 16 && !(possible.contains(column[at]) && picker_.fits(field, column[at])); ++i) {
      std::swap(column.offsets[at], column.offsets[random().integer(at, column.offsets.size() - 1)]);
    }
  }
  return possible.nearest(column[at]);
}

bool SamplingWalker::fill(const Field& field, ValuePicker::Candidates candidates) {
  const std::size_t count = column_size(field);
  const bool invariant = plan_[field].invariant;
  if (!invariant || !plan_[field].sum_bounds.empty()) {
    // The column serves all rows, so it must not be limited to what the present row allows.
    candidates.possible = picker_.hull_in_scope(field);
    if (!invariant) candidates.preferred = candidates.possible;
  }
  const bool is_final = valid_by_construction_[field.id] != 0;
  const Range range =
      field.distinct ? widened(candidates.preferred, candidates.possible, count) : candidates.preferred;
  const bool distinct = field.distinct && range.span() + 1 >= count;
  if (is_final && field.distinct && !distinct) return false;
  if (count >= kManyRows) expect_bytes(field, count * usual_width(field, is_final ? range : Range{}));
  columns_.fill_values(field, hints_[field].shape, count, range, distinct);
  if (field.times)
    columns_.meet_occurrences(field, hints_[field].shape, candidates.possible, occurrences_of(field));
  columns_[field].status = is_final ? Column::Status::kFinal : Column::Status::kSuggested;
  return true;
}

/// Refuses at once the nested loops that a walk would refuse only after kMostRows rows.
bool SamplingWalker::has_too_many_empty_rows(const Loop& loop) {
  const Int rows = least_inner_rows(loop, state_[loop], picker_.intervals_at(loop));
  if (rows <= kMostRows) return false;
  // The rows count as wasted work although they were not walked, which limits the further attempts.
  rows_ += kMostRows;
  return !fail({Failure::Cause::kCount, &loop, nullptr, rows});
}

bool SamplingWalker::enter(const Loop& loop) {
  if (plan_[loop].prints_nothing && has_too_many_empty_rows(loop)) return false;
  for (const Field* field : loop.columns) {
    const SamplingPlan::NodePlan& node_plan = plan_[*field];
    const SamplingHint& hint = hints_[*field];
    const bool whole = field->parent == field->loop;
    const bool ruled =
        field->order != Field::Order::kAny || (field->distinct && node_plan.invariant && whole);
    const bool due =
        (ruled || field->times || hint.shape.index() != 0) && (node_plan.invariant || !hint.relative);
    columns_[*field].status = due ? Column::Status::kUnfilled : Column::Status::kNone;
    valid_by_construction_[field->id] = static_cast<char>(ruled && node_plan.free && whole);
  }
  picker_.enter(loop);
  if (loop.distinct) enter_distinct_rows(loop);
  return loop.geometry ? enter_geometry(loop) : !loop.graph || enter_graph(loop);
}

bool SamplingWalker::enter_geometry(const Loop& loop) {
  const Geometry& rules = *loop.geometry;
  const std::size_t rows = state_[loop].count;
  if (rows > 0) picker_.begin_row(loop);
  const auto candidates_of = [&](const Field& field) {
    return picker_.candidates(field, {state_.evaluate(field.lower), state_.evaluate(field.upper)});
  };
  const ValuePicker::Candidates x = candidates_of(*rules.x);
  const ValuePicker::Candidates y = rows > 0 ? candidates_of(*rules.y) : x;
  if (state_.fault != nullptr || !geometry_fits(rules, {rows, rows}, x.possible, y.possible))
    return passes(loop, "the bounds of " + loop.text + " have no room for " + number_text(rows) + " rows");
  valid_by_construction_[loop.id] = 1;
  if (rows == 0) return true;
  // The preferred ranges are widened until they have room.
  const bool intervals = rules.kind == Geometry::Kind::kIntervals;
  const Range shared = x.possible.within(y.possible);
  for (UInt least = 1;; least += (least + 1) / 2) {
    const Range xs = intervals ? widened(x.preferred.moved_into(shared), shared, least)
                               : widened(x.preferred, x.possible, least);
    const Range ys = intervals ? xs : widened(y.preferred, y.possible, least);
    if (!geometry_fits(rules, {rows, rows}, xs, ys)) continue;
    if (rows >= kManyRows) expect_bytes(loop, rows * (usual_width(*rules.x, xs) + usual_width(*rules.y, ys)));
    picker_.values_tried += rows;
    columns_.fill_geometry(rules, hints_[loop].shape, rows, xs, ys);
    return true;
  }
}

bool SamplingWalker::enter_graph(const Loop& loop) {
  const Int vertices = state_.evaluate(loop.graph->vertices);
  const std::size_t edges = state_[loop].count;
  if (!graph_fits(*loop.graph, {vertices, vertices}, {edges, edges})) {
    return fail({Failure::Cause::kGraph, &loop, "cannot have that number of edges"});
  }
  if (edges >= kManyRows) {
    expect_bytes(loop, 2 * edges * usual_width(*loop.graph->from, {0, vertices}));
    reserve(2 * edges * (number_text(vertices).size() + 1));
  }
  picker_.values_tried += edges;
  if (edges > 0) columns_.fill_edges(*loop.graph, hints_[loop].shape, vertices, edges);
  valid_by_construction_[loop.id] = 1;
  return true;
}

/// If all fields of a row are free, this numbers the possible rows and draws distinct numbers. Otherwise it
/// does nothing, and each row is drawn again until it is new.
void SamplingWalker::enter_distinct_rows(const Loop& loop) {
  valid_by_construction_[loop.id] = 0;
  const std::size_t count = state_[loop].count;
  const bool simple = std::ranges::all_of(loop.body, [&](const Node* node) {
    if (node->kind != NodeKind::kField)
      return node->kind != NodeKind::kLoop && node->kind != NodeKind::kBranch &&
             node->kind != NodeKind::kCheck;
    return plan_[*node].free && node->join == nullptr &&
           columns_[node->as<Field>()].status == Column::Status::kNone;
  });
  if (!simple || count == 0 || !loop.sentinel.empty()) return;
  // The preferred ranges are widened until they allow enough different rows.
  for (UInt least = 1; least < 2 * UInt{count}; least *= 2) {
    Range variety{1, 1};
    for (const Field* field : loop.columns) {
      const ValuePicker::Candidates candidates =
          picker_.candidates(*field, {state_.evaluate(field->lower), state_.evaluate(field->upper)});
      if (candidates.possible.empty() || state_.fault != nullptr) return;
      const Range range = columns_[*field].range = widened(candidates.preferred, candidates.possible, least);
      variety = variety * Range{1, static_cast<Int>(std::min<UInt>(range.span(), UINT64_MAX)) + 1};
    }
    if (variety.high > UINT64_MAX) return;
    if (variety.high < count) continue;
    UInt width = 0;
    for (const Field* field : loop.columns) width += usual_width(*field, columns_[*field].range);
    expect_bytes(loop, count * width);
    columns_.fill_rows(loop.columns, count, static_cast<std::uint64_t>(variety.high));
    valid_by_construction_[loop.id] = 1;
    return;
  }
}

bool SamplingWalker::row(const Loop& loop) {
  const NodeState& rows = state_[loop];
  if (rows.count >= kManyRows && std::has_single_bit(rows.done)) project_size(loop);
  if (++rows_ % kManyRows == 0) {
    expect_bytes(loop, 0);
    drain();
  }
  return plan_[loop].may_fail && !(loop.distinct && valid_by_construction_[loop.id] != 0) ? retried_row(loop)
                                                                                          : Walker::row(loop);
}

bool SamplingWalker::retried_row(const Loop& loop) {
  const std::vector<const Node*>& carried = plan_[loop].carried;
  const std::size_t size = text().size();
  const std::size_t base = saved_.size();
  const LineState line = line_;
  const std::size_t changes = state_.changes();
  const bool relaxed = picker_.relaxed;
  for (const Node* node : carried) saved_.push_back(state_[*node]);
  // Later distinct rows get more tries, since few unused rows may be left.
  const std::size_t most_tries = kRowTries + (loop.distinct ? 16 * state_[loop].done : 0);
  bool done = false;
  for (std::size_t tries = 1;; ++tries) {
    const std::uint64_t values_tried = picker_.values_tried;
    const std::uint64_t wasted = wasted_;
    if (!plan_[loop].sum_bounds.empty()) picker_.begin_row(loop);
    done = Walker::row(loop);
    if (done) break;
    wasted_ = wasted + picker_.values_tried - values_tried + 1;
    if (tries == most_tries || wasted_ > max_waste_ + 64 * rows_) break;
    rewind(size);
    line_ = line;
    state_.undo_changes(changes);
    for (std::size_t i = 0; i < carried.size(); ++i) state_[*carried[i]] = saved_[base + i];
    picker_.relaxed |= tries >= kStrictTries;
  }
  picker_.relaxed = relaxed;
  saved_.resize(base);
  return done;
}

template <class Next>
void SamplingWalker::write_run(const Loop& loop, std::size_t count, const Next& next) {
  const std::vector<std::string>& letters = loop.bulk_field->words;
  write(*loop.bulk_field, next(0));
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

std::size_t SamplingWalker::bulk(const Loop& loop, const Range& bounds) {
  const Field& field = *loop.bulk_field;
  if (!plan_[field].free || bounds.low < INT64_MIN || bounds.high > INT64_MAX) return 0;
  const ValuePicker::Candidates candidates = picker_.candidates(field, bounds);
  const Column& column = columns_[field];
  if (candidates.possible.empty() || state_.fault != nullptr) return 0;
  if (column.status == Column::Status::kUnfilled) fill(field, candidates);
  const std::size_t count = state_[loop].count - 1;
  if (count >= kManyRows) {
    const std::size_t widest =
        std::max(number_text(candidates.preferred.low).size(), number_text(candidates.preferred.high).size());
    const UInt bytes = UInt{column_size(field) - state_.position(field)} * (field.joined ? 1 : widest + 1);
    expect_bytes(field, bytes);
    reserve(static_cast<std::size_t>(bytes));
  }
  if (column.status != Column::Status::kNone && !picker_.relaxed) {
    const std::size_t first = state_.position(field);
    write_run(loop, count, [&](std::size_t i) {
      return static_cast<std::int64_t>(candidates.possible.nearest(column[first + i]));
    });
  } else if (hints_[field].draw != Draw::kUniform || candidates.preferred.span() == UINT64_MAX) {
    write_run(loop, count, [&](std::size_t) {
      return static_cast<std::int64_t>(picker_.draw(field, candidates.preferred));
    });
  } else {
    Random local = random();  // A local copy can stay in a register.
    const auto low = static_cast<std::uint64_t>(candidates.preferred.low);
    const auto values = static_cast<std::uint64_t>(candidates.preferred.span()) + 1;
    write_run(loop, count, [&local, low, values](std::size_t) {
      return static_cast<std::int64_t>(low + local.below(values));
    });
    random() = local;
  }
  picker_.values_tried += count;
  return count;
}

/// Refuses a loop early if the later half of its rows so far shows that it will pass the size limit. The
/// first rows may be untypical and later ones may get shorter, so the estimate is reduced by a quarter.
void SamplingWalker::project_size(const Loop& loop) {
  const NodeState& rows = state_[loop];
  // The mark may be left from a longer input, or from rows that were drawn again.
  const UInt half = written() - std::min(written(), std::exchange(marks_[loop.id], written()));
  if (rows.done >= 256 && half > kMostBytes / 256)
    expect_bytes(loop, half * (rows.count - rows.done) / (rows.done / 2) * 3 / 4);
}

void SamplingWalker::expect_bytes(const Node& node, UInt bytes) {
  if (written() + bytes > kMostBytes) refuse_size(grammar_, node);
}

void SamplingWalker::reserve(std::size_t bytes) {
  const std::size_t needed = text().size() + bytes + 2 * kChunk;
  if (sink_ == nullptr && needed > text_.capacity()) text_.reserve(std::max(needed, 2 * text_.capacity()));
}

void SamplingWalker::drain() {
  if (sink_ == nullptr || text_.size() < kChunk) return;
  const StopScope uninterrupted;
  (*sink_)(text_);
  sent_ += text_.size();
  text_.clear();
}

}  // namespace gavel::input
