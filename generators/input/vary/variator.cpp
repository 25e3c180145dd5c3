#include "generators/input/vary/variator.hpp"

#include <algorithm>

#include "generators/input/shrink/cut.hpp"
#include "generators/input/vary/special_values.hpp"

namespace gavel::input {
namespace {

Int plus(Int a, Int b) { return saturated(Op::kAdd, a, b); }
Int times(Int a, Int b) { return saturated(Op::kMultiply, a, b); }
Int over(Int a, Int b) { return b == 0 ? 0 : a / b; }

bool is_present(Int value) { return value != InputTable::kAbsent; }

std::span<Int> values_in(InputTable& table, const Field& field, const RowRange& rows) {
  return std::span(table.values[field.id]).subspan(rows.begin, rows.size());
}

/// The whole run, its start, its end or any part of it.
RowRange any_part_of(const RowRange& run, Random& random) {
  const std::size_t begin = random.chance(1, 2) ? run.begin : random.integer(run.begin, run.end - 1);
  return {begin, random.chance(1, 2) ? run.end : random.integer(begin + 1, run.end)};
}

}  // namespace

bool Variator::vary(const SizeBound& bound, std::span<const Operands> compared) {
  constexpr int kMostTries = 12;
  bound_ = bound;
  compared_ = compared;
  const int wanted = random_.pick({1, 1, 1, 1, 2, 2, 3, 5});
  int made = 0;
  for (int tries = 0; made < wanted && tries < kMostTries; ++tries) {
    only_change_ = {};
    if (change()) ++made;
  }
  if (made != 1) only_change_ = {};
  return made > 0;
}

bool Variator::change() {
  static constexpr std::pair<bool (Variator::*)(), std::uint64_t> kShares[] = {
      {&Variator::change_value, 44}, {&Variator::equate_operands, 14},   {&Variator::change_run, 14},
      {&Variator::resize, 10},       {&Variator::change_all_numbers, 5}, {&Variator::transfer, 4},
      {&Variator::move_rows, 4},     {&Variator::insert_word, 5}};
  std::uint64_t drawn = random_.below(100);
  const auto* entry = kShares;
  for (; drawn >= entry->second; ++entry) drawn -= entry->second;
  return (this->*entry->first)();
}

Range Variator::range_of(const Field& field) const {
  return Range{-bound_.magnitude, bound_.magnitude}.moved_into(editor_.roles.hull(field));
}

bool Variator::assign(const Cell& cell, Int value) {
  value = range_of(*cell.field).nearest(value);
  const Int old = cell.in(table_);
  if (value == old) return false;
  // A value that must stay distinct changes places with the one that has it.
  if (cell.field->distinct && !editor_.roles.is_size(*cell.field))
    std::ranges::replace(values_in(table_, *cell.field, run_around(table_, cell.field->loop, cell.row)),
                         value, old);
  only_change_ = cell;
  return editor_.set(cell, value, bound_.values);
}

bool Variator::change_value() {
  const Cell cell = editor_.any_cell(editor_.variables, random_);
  if (cell.field == nullptr) return false;
  if (is_numeric(*cell.field)) return assign(cell, new_number(cell));
  const Range range = range_of(*cell.field);
  const Int other = random_.pick(table_.values[cell.field->id]);
  return assign(
      cell, random_.pick({range.low, range.high, other, other, cell.in(table_) + random_.pick({-1, 1}),
                          random_.integer(range.low, range.high), random_.integer(range.low, range.high)}));
}

Int Variator::new_number(const Cell& cell) {
  const Range range = range_of(*cell.field);
  const Int value = cell.in(table_);
  const Int unit = random_.chance(2, 3) ? power_of_ten(cell.field->decimals) : 1;
  const Int sign = random_.pick({-1, 1});
  const Int reach = std::max(range.high, -range.low);
  const auto either_sign = [&](Int number) { return range.contains(-number) ? sign * number : number; };
  switch (random_.below(16)) {
    case 0:
      return plus(range.low, random_.pick({0, 0, 0, 1, 2}));
    case 1:
      return plus(range.high, -random_.pick({0, 0, 0, 1, 2}));
    case 2:
      return plus(value, sign * unit);
    case 3:
      return plus(value, sign * random_.integer(1, 4) * unit);
    case 4:
      return plus(value, sign * random_.log_uniform(Int{1}, std::max<Int>(reach, 1)));
    case 5:
      return either_sign(random_.integer(0, 12) * unit);
    case 6:
      return random_.integer(range.low, range.high);
    case 7:
      return either_sign(random_.log_uniform(Int{0}, reach));
    case 8:
      return random_.pick(
          {-value, value / 2, times(value, 2), value / 10, times(value, 10), times(value, value)});
    case 9:
    case 10:
      return either_sign(times(any_special_value(random_, reach / unit), unit));
    case 11:
      if (dictionary_.numbers.empty()) return related_number(cell);
      return plus(either_sign(times(random_.pick(dictionary_.numbers), unit)), random_.pick({0, 0, -1, 1}));
    default:
      return plus(related_number(cell), random_.pick({0, 0, 0, -1, 1}));
  }
}

Int Variator::related_number(const Cell& cell) {
  const Cell first = editor_.any_cell(editor_.numbers, random_);
  const Cell second = editor_.any_cell(editor_.numbers, random_);
  if (first.field == nullptr || second.field == nullptr) return 0;
  // A value is most often compared with those on its own line.
  const bool beside =
      first.field->loop == cell.field->loop && first.field != cell.field && random_.chance(1, 2);
  const Int a = std::max(-kHuge, Cell{first.field, beside ? cell.row : first.row}.in(table_));
  const Int b = second.in(table_);
  const Int factor = random_.pick({2, 2, 2, 3, random_.integer(2, 12)});
  switch (random_.below(12)) {
    case 0:
      return times(a, factor);
    case 1:
      return a / factor;
    case 2:
      return plus(a, b);
    case 3:
      return random_.pick({plus(a, -b), -a, plus(range_of(*cell.field).high, -a)});
    case 4:
      return random_.pick({times(a, b), over(a, b), floor_sqrt(magnitude(a)), times(a, plus(a, -1)) / 2});
    case 5:
      return times(a, over(random_.chance(1, 2) ? cell.in(table_) : range_of(*cell.field).high, a));
    case 6:
      return over(Int{1} << random_.pick({31, 32, 32, 53, 63, 64}), a);
    case 7: {
      Int sum = 0;
      for (const Int one : values_in(table_, *first.field, run_around(table_, first.field->loop, first.row)))
        sum = plus(sum, is_present(one) ? one : 0);
      return random_.chance(3, 4) ? sum : sum / 2;
    }
    default:
      return a;
  }
}

bool Variator::equate_operands() {
  constexpr int kTries = 6;
  if (compared_.empty()) return false;
  auto [from, to] = random_.pick(compared_);
  if (random_.chance(1, 3)) std::swap(from, to);
  to += random_.pick({0, 0, 0, -1, 1});
  Cell cell;
  for (int tries = 0; tries < kTries; ++tries) {
    cell = editor_.any_cell(editor_.variables, random_);
    if (cell.field == nullptr) return false;
    const Field& field = *cell.field;
    if (is_numeric(field) && cell.in(table_) == from) return assign(cell, to);
    if (field.type == Field::Type::kLetter && Range{1, 255}.contains(to) && field.index[to] >= 0)
      return assign(cell, field.index[to]);
  }
  // The operand is no value of the input, but it may be a sum of some.
  Int step = (to - from) / random_.pick({1, 1, 1, -1, -1, 2, -2});
  if (!is_numeric(*cell.field)) return false;
  if (cell.field->loop == nullptr || editor_.roles.is_size(*cell.field))
    return assign(cell, plus(cell.in(table_), step));
  // What one element has no room for goes to the next.
  const Range range = range_of(*cell.field);
  const std::span<Int> values =
      values_in(table_, *cell.field, run_around(table_, cell.field->loop, cell.row));
  for (std::size_t at = 0; at < values.size() && step != 0; ++at) {
    Int& value = values[(cell.row + at) % values.size()];
    if (!is_present(value)) continue;
    const Int old = std::exchange(value, range.nearest(plus(value, step)));
    step -= value - old;
  }
  return true;
}

bool Variator::change_run() {
  const Cell cell = editor_.any_cell(editor_.variables, random_);
  if (cell.field == nullptr || cell.field->loop == nullptr || editor_.roles.is_size(*cell.field))
    return false;
  const Field& field = *cell.field;
  const RowRange whole{0, table_.values[field.id].size()};
  const RowRange rows =
      any_part_of(random_.chance(1, 4) ? whole : run_around(table_, field.loop, cell.row), random_);
  const std::span<Int> values = values_in(table_, field, rows);
  if (!std::ranges::all_of(values, is_present)) return false;
  const Range range = range_of(field);
  const Int old = cell.in(table_);
  const Int fresh = is_numeric(field) ? new_number(cell) : random_.integer(range.low, range.high);
  const Int step = random_.pick({Int{1}, Int{-1}, Int{2}, plus(fresh, -old)});
  const std::vector<Int> other = table_.values[random_.pick(editor_.variables)->id];
  const std::size_t period = random_.integer(2, 3);
  const std::uint64_t kind = random_.below(11);
  if (kind == 0) std::ranges::sort(values);
  if (kind == 1) std::ranges::sort(values, std::greater());
  if (kind == 2) std::ranges::reverse(values);
  for (std::size_t at = 0; at < values.size(); ++at) {
    Int& value = values[at];
    if (kind == 3) value = old;
    if (kind == 4 || (kind == 5 && value == old)) value = fresh;
    if (kind == 6) value = plus(old, times(step, at));
    if (kind == 7) value = values[std::min(at, values.size() - 1 - at)];
    if (kind == 8) value = values[at % period];
    if (kind == 9) value = random_.integer(range.low, range.high);
    if (kind == 10 && !other.empty()) value = other[(rows.begin + at) % other.size()];
    value = range.nearest(value);
  }
  return true;
}

/// Scaling or shifting all the numbers keeps the relations between them.
bool Variator::change_all_numbers() {
  std::vector<const Field*> fields;
  Range shifts = kEverything;
  Int largest_factor = kHuge;
  const bool takes_all = random_.chance(2, 3);
  for (const Field* field : editor_.numbers) {
    if (editor_.roles.is_size(*field) || field->vertex || !(takes_all || random_.chance(1, 2))) continue;
    fields.push_back(field);
    const Range range = range_of(*field);
    for (const Int value : table_.values[field->id]) {
      if (!is_present(value)) continue;
      shifts = shifts.within({plus(range.low, -value), plus(range.high, -value)});
      if (value != 0) largest_factor = std::min(largest_factor, (value > 0 ? range.high : range.low) / value);
    }
  }
  if (fields.empty() || shifts.empty()) return false;
  const bool scales = largest_factor > 1 && random_.chance(1, 2);
  const Int factor =
      !scales ? 1 : random_.pick({Int{2}, largest_factor, random_.log_uniform(Int{2}, largest_factor)});
  const Int shift =
      scales ? 0
             : random_.pick({shifts.low, shifts.high, shifts.high, random_.integer(shifts.low, shifts.high)});
  for (const Field* field : fields) {
    for (Int& value : table_.values[field->id])
      value = is_present(value) ? plus(times(value, factor), shift) : value;
  }
  return true;
}

/// Changes two numbers so that their sum or their difference stays, or swaps them.
bool Variator::transfer() {
  const Cell first = editor_.any_cell(editor_.numbers, random_);
  const Cell second = editor_.any_cell(editor_.numbers, random_);
  if (first.field == nullptr || second.field == nullptr || counts_rows(editor_.roles, *first.field) ||
      counts_rows(editor_.roles, *second.field))
    return false;
  const Int a = first.in(table_);
  const Int b = second.in(table_);
  const bool swaps = random_.chance(1, 3);
  if (!assign(first, swaps ? b : new_number(first))) return false;
  assign(second, swaps ? a : plus(b, random_.pick({-1, 1}) * plus(first.in(table_), -a)));
  only_change_ = {};
  return true;
}

/// Swaps two rows of a loop, or copies one over another.
bool Variator::move_rows() {
  const Cell cell = editor_.any_cell(editor_.variables, random_);
  const Loop* loop = cell.field == nullptr ? nullptr : cell.field->loop;
  if (loop == nullptr) return false;
  if (loop_around(*loop) != nullptr && random_.chance(1, 2)) loop = loop_around(*loop);
  const std::size_t first = random_.below(table_.starts[loop->id].back());
  const RowRange around = run_around(table_, loop, first);
  const std::size_t second = random_.integer(around.begin, around.end - 1);
  const std::size_t replacement = random_.chance(1, 2) ? first : second;
  if (first == second) return false;
  table_ =
      rearranged(editor_.grammar, table_, [&](const Loop& one, std::size_t, const RowRange& run, auto& rows) {
        for (std::size_t row = run.begin; row < run.end; ++row)
          rows.push_back(&one != loop ? row : row == first ? second : row == second ? replacement : row);
      });
  return true;
}

/// Repeats some positions of a size, or cuts them out.
bool Variator::resize() {
  const Cell size = editor_.any_cell(editor_.sizes, random_);
  if (size.field == nullptr || size.in(table_) > INT32_MAX) return false;
  const auto extent = static_cast<std::size_t>(std::max<Int>(size.in(table_), 1));
  const std::size_t from = random_.pick(
      {std::size_t{0}, extent - 1, std::size_t{random_.below(extent)}, std::size_t{random_.below(extent)}});
  const std::size_t count = random_.chance(2, 3) ? 1 : random_.integer(std::size_t{1}, extent - from);
  if (random_.chance(1, 2)) {
    const std::size_t copies = random_.pick({1, 1, 1, 2, random_.log_uniform(2, 40)});
    const std::size_t added = copies * count;
    if (table_.complexity.values + added * values_per_position(editor_.grammar, table_, size) >
            bound_.values ||
        size.in(table_) + added > editor_.roles.hull(*size.field).high)
      return false;
    table_ =
        repeated(editor_.grammar, editor_.roles, table_, {size, from, count, random_.chance(1, 2)}, copies);
    return true;
  }
  TableEdits edits;
  edits.reset(table_);
  const Cut cut{size.field, size.row, from, count,
                random_.pick({Cut::Style::kPlain, Cut::Style::kNoRenumbering})};
  if (!apply_cut(editor_.grammar, editor_.roles, table_, cut, edits)) return false;
  table_.values = std::move(edits.values);
  table_ = rearranged(editor_.grammar, table_,
                      [&](const Loop& loop, std::size_t, const RowRange& run, auto& rows) {
                        for (std::size_t row = run.begin; row < run.end; ++row) {
                          if (!edits.is_dropped(loop, row)) rows.push_back(row);
                        }
                      });
  return true;
}

/// Puts a word of the dictionary, or a part of one or of another string, into a string.
bool Variator::insert_word() {
  const auto string_at = [&](const Cell& cell) {
    std::string text;
    for (const Int letter : values_in(table_, *cell.field, run_around(table_, cell.field->loop, cell.row)))
      text += is_present(letter) ? cell.field->words[static_cast<std::size_t>(letter)] : "";
    return text;
  };
  const Cell cell = editor_.any_cell(editor_.strings, random_);
  const Cell other = editor_.any_cell(editor_.strings, random_);
  if (cell.field == nullptr || other.field == nullptr) return false;
  std::string word =
      dictionary_.words.empty() || random_.chance(1, 3) ? string_at(other) : random_.pick(dictionary_.words);
  if (random_.chance(1, 3)) {
    const RowRange part = any_part_of({0, word.size()}, random_);
    word = word.substr(part.begin, part.size());
  }
  std::string text = string_at(cell);
  const std::size_t old_size = text.size();
  const std::size_t at = random_.pick({std::size_t{0}, text.size(), std::size_t{random_.below(text.size())}});
  text.replace(at, random_.pick({std::size_t{0}, word.size(), text.size()}), word);
  const std::vector<std::uint32_t>& starts = table_.starts[cell.field->loop->id];
  const std::size_t outer = std::ranges::upper_bound(starts, cell.row) - starts.begin() - 1;
  const Cell length = editor_.size_of(*cell.field->loop, outer);
  // Other strings may share the length, and it is better kept then.
  if (length.field == nullptr || (length.field != cell.field->length && random_.chance(1, 2)))
    text.resize(old_size, text.back());
  return table_.complexity.values + text.size() <= bound_.values + old_size &&
         editor_.spell(*cell.field, outer, text);
}

}  // namespace gavel::input
