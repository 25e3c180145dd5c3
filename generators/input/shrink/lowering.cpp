#include "generators/input/shrink/lowering.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace gavel::input {
namespace {

using gen_detail::bit_length;

/// Pairs are tried only when at most this many values are left to lower.
constexpr std::size_t kMostForPairs = 16;

/// An order whose comparisons count as work, so that a long sort can be stopped.
constexpr auto counted_less = [](Int a, Int b) {
  gen_detail::count_work(1);
  return a < b;
};

struct ValueRef {
  const Field* field;
  std::size_t row;
};

using ValueRefs = std::vector<ValueRef>;

template <class Filter>
ValueRefs refs_to(const Grammar& grammar, const FieldRoles& roles, const InputTable& table,
                  const Filter& filter) {
  ValueRefs refs;
  for (const Field* field : grammar.fields) {
    if (roles.is_size(*field) || !filter(*field)) continue;
    const std::vector<Int>& column = table.values[field->id];
    for (std::size_t row = 0; row < column.size(); ++row) {
      if (column[row] != InputTable::kAbsent) refs.push_back({field, row});
    }
  }
  return refs;
}

/// An accepted change can remove the branch or the row that a reference names. Its value then reads as 0.
Int value_at(const InputTable& table, const ValueRef& ref) {
  gen_detail::count_work(1);
  const std::vector<Int>& column = table.values[ref.field->id];
  return ref.row < column.size() && column[ref.row] != InputTable::kAbsent ? column[ref.row] : 0;
}

template <class Change>
bool change_all(const InputTable& table, std::span<const ValueRef> refs, TableEdits& edited,
                const Change& change) {
  for (const ValueRef& ref : refs) {
    std::vector<Int>& column = edited.values[ref.field->id];
    if (ref.row < column.size()) column[ref.row] = change(value_at(table, ref));
  }
  return true;
}

/// Moves some values by one amount, as far as the least of them can go towards zero. Trying each power of
/// two in turn, from the largest down, is a binary search whose steps can be batched.
bool shift(const FieldRoles& roles, CandidateTester& tester, std::span<const ValueRef> refs) {
  const auto distance = [&] {
    Int least = kHuge;
    for (const ValueRef& ref : refs) {
      const Int gap = value_at(tester.table(), ref) - roles.hull(*ref.field).nearest(0);
      if (magnitude(gap) < magnitude(least)) least = gap;
    }
    return least;
  };
  constexpr std::size_t kNearMisses = 3;
  Int gap = distance();
  const auto bits = static_cast<std::size_t>(bit_length(magnitude(gap)));
  const CandidateTester::Edit edit = [&](std::size_t number, TableEdits& edited) {
    const Int amount =
        number < kNearMisses ? magnitude(gap) - number : Int{1} << (kNearMisses + bits - 1 - number);
    return amount > 0 && amount <= magnitude(gap) && change_all(tester.table(), refs, edited, [&](Int value) {
             return saturated(Op::kAdd, value, gap < 0 ? amount : -amount);
           });
  };
  bool lowered = false;
  for (std::size_t next = 0; gap != 0; gap = distance()) {
    const auto found = tester.edits(next, kNearMisses + bits, edit);
    if (!found) break;
    next = *found + 1;
    lowered = true;
  }
  return lowered;
}

/// Replaces values by their ranks on their side of zero, counted from the nearest that the bounds allow.
bool to_ranks(const FieldRoles& roles, CandidateTester& tester, const ValueRefs& refs) {
  std::vector<Int> sorted;
  Int origin = 0;
  for (const ValueRef& ref : refs) {
    sorted.push_back(value_at(tester.table(), ref));
    origin = std::max(origin, roles.hull(*ref.field).low);
  }
  std::ranges::sort(sorted, counted_less);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  const auto rank = [&](Int value) { return std::ranges::lower_bound(sorted, value) - sorted.begin(); };
  const bool has_origin = std::ranges::binary_search(sorted, origin);
  const auto edit = [&](std::size_t keep_signs, TableEdits& edited) {
    return change_all(tester.table(), refs, edited, [&](Int value) {
      return origin + rank(value) -
             (keep_signs == 0 ? 0 : rank(origin) - (value > origin && !has_origin ? 1 : 0));
    });
  };
  return tester.edits(0, 2, edit).has_value();
}

/// Divides values by a power of two, or drops their signs.
bool scale_down(CandidateTester& tester, const ValueRefs& refs) {
  Int largest = 0;
  for (const ValueRef& ref : refs) largest = std::max(largest, magnitude(value_at(tester.table(), ref)));
  const int bits = bit_length(largest);
  const std::vector<int> shifts = {bits - 2, bits - 4, bits - 7, bits / 2, bits / 4, 1, 0};
  const auto edit = [&](std::size_t number, TableEdits& edited) {
    const int by = shifts[number];
    return by >= 0 && change_all(tester.table(), refs, edited, [&](Int value) {
             return by == 0 ? magnitude(value) : value / (Int{1} << by);
           });
  };
  return tester.edits(0, shifts.size(), edit).has_value();
}

template <class Filter>
bool lower_group(const Grammar& grammar, const FieldRoles& roles, CandidateTester& tester,
                 const Filter& filter) {
  const ValueRefs refs = refs_to(grammar, roles, tester.table(), filter);
  if (refs.empty()) return false;
  bool lowered = to_ranks(roles, tester, refs);
  while (scale_down(tester, refs)) lowered = true;
  return shift(roles, tester, refs) || lowered;
}

bool can_be_cleared(const FieldRoles& roles, const Field& field) {
  return !roles.is_size(field) && !field.vertex && !field.distinct;
}

}  // namespace

bool lower_columns(const Grammar& grammar, const FieldRoles& roles, CandidateTester& tester) {
  bool lowered = false;
  for (const Field::Type type : {Field::Type::kNumber, Field::Type::kLetter}) {
    lowered |= lower_group(grammar, roles, tester, [&](const Field& field) {
      return field.type == type && !field.vertex && !roles.is_position(field);
    });
  }
  for (const Field* column : grammar.fields) {
    if (column->loop == nullptr || column->vertex || column->type == Field::Type::kWord) continue;
    lowered |= lower_group(grammar, roles, tester, [&](const Field& field) { return &field == column; });
  }
  return lowered;
}

bool clear_all(const Grammar& grammar, const FieldRoles& roles, CandidateTester& tester) {
  tester.edits(0, 1, [&](std::size_t, TableEdits& edited) {
    for (const Field* field : grammar.fields) {
      if (can_be_cleared(roles, *field)) std::ranges::fill(edited.values[field->id], 0);
    }
    return true;
  });
  return std::ranges::all_of(tester.table().values, [](const std::vector<Int>& column) {
    return std::ranges::adjacent_find(column, std::not_equal_to()) == column.end();
  });
}

bool clear_blocks(const Grammar& grammar, const FieldRoles& roles, CandidateTester& tester,
                  std::size_t pieces) {
  bool lowered = false;
  for (const Field* field : grammar.fields) {
    const std::size_t rows = tester.table().values[field->id].size();
    if (!can_be_cleared(roles, *field) || rows < 2 * pieces) continue;
    const CandidateTester::Edit edit = [&](std::size_t piece, TableEdits& edited) {
      std::vector<Int>& column = edited.values[field->id];
      std::fill(column.data() + column.size() * piece / pieces,
                column.data() + column.size() * (piece + 1) / pieces, 0);
      return true;
    };
    for (auto found = tester.edits(0, pieces, edit); found; found = tester.edits(*found + 1, pieces, edit))
      lowered = true;
  }
  return lowered;
}

bool lower_values(const Grammar& grammar, const FieldRoles& roles, CandidateTester& tester) {
  ValueRefs refs = refs_to(grammar, roles, tester.table(), [](const Field&) { return true; });
  const auto value_of = [&](const ValueRef& ref) { return value_at(tester.table(), ref); };
  bool lowered = false;
  ValueRefs sorted = refs;
  std::ranges::stable_sort(sorted, {}, value_of);
  for (auto first = sorted.begin(), last = first; first != sorted.end(); first = last) {
    last = std::find_if(first, sorted.end(),
                        [&](const ValueRef& ref) { return value_of(ref) != value_of(*first); });
    if (last - first > 1) lowered |= shift(roles, tester, {first, last});
  }
  for (const ValueRef& ref : refs) {
    lowered |= shift(roles, tester, {&ref, 1});
    const auto flip = [&](std::size_t, TableEdits& edited) {
      return change_all(tester.table(), {&ref, 1}, edited, magnitude);
    };
    if (value_of(ref) < 0) lowered |= tester.edits(0, 1, flip).has_value();
  }
  std::erase_if(refs,
                [&](const ValueRef& ref) { return value_of(ref) == roles.hull(*ref.field).nearest(0); });
  if (refs.size() > kMostForPairs) return lowered;
  // Two values that must keep their difference can only come down together.
  for (std::size_t i = 0; i < refs.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) lowered |= shift(roles, tester, std::array{refs[j], refs[i]});
  }
  return lowered;
}

}  // namespace gavel::input
