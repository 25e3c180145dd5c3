#include "generators/input/shrink/lowering.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace gavel::input {
namespace {

using gen_detail::bit_length;

/// Pairs are tried only among so few values.
constexpr std::size_t kMostForPairs = 16;

/// An order whose comparisons count as work, so that a long sort can be stopped.
constexpr auto counted_less = [](Int a, Int b) {
  gen_detail::count_work(1);
  return a < b;
};

struct Spot {
  const Field* field;
  std::size_t row;
};

using Spots = std::vector<Spot>;

template <class Filter>
Spots spots_of(const Format& format, const Survey& survey, const Table& table, const Filter& filter) {
  Spots spots;
  for (const Field* field : format.fields) {
    if (survey.is_size(*field) || !filter(*field)) continue;
    const std::vector<Int>& column = table.values[field->id];
    for (std::size_t row = 0; row < column.size(); ++row) {
      if (column[row] != Table::kAbsent) spots.push_back({field, row});
    }
  }
  return spots;
}

/// A change can take away a branch or some rows, and with them a spot; it then reads as 0.
Int value_at(const Table& table, const Spot& spot) {
  gen_detail::count_work(1);
  const std::vector<Int>& column = table.values[spot.field->id];
  return spot.row < column.size() && column[spot.row] != Table::kAbsent ? column[spot.row] : 0;
}

template <class Change>
bool change_all(const Table& table, std::span<const Spot> spots, Draft& draft, const Change& change) {
  for (const Spot& spot : spots) {
    std::vector<Int>& column = draft.values[spot.field->id];
    if (spot.row < column.size()) column[spot.row] = change(value_at(table, spot));
  }
  return true;
}

/// Moves some values by one amount, as far as the least of them can go towards zero. Trying each power of
/// two in turn, from the largest down, is a binary search whose steps can be batched.
bool shift(const Survey& survey, Trials& trials, std::span<const Spot> spots) {
  const auto distance = [&] {
    Int least = kHuge;
    for (const Spot& spot : spots) {
      const Int gap = value_at(trials.table(), spot) - survey.hull(*spot.field).nearest(0);
      if (magnitude(gap) < magnitude(least)) least = gap;
    }
    return least;
  };
  constexpr std::size_t kNearMisses = 3;
  Int gap = distance();
  const auto bits = static_cast<std::size_t>(bit_length(magnitude(gap)));
  const Trials::Edit edit = [&](std::size_t number, Draft& draft) {
    const Int amount =
        number < kNearMisses ? magnitude(gap) - number : Int{1} << (kNearMisses + bits - 1 - number);
    return amount > 0 && amount <= magnitude(gap) && change_all(trials.table(), spots, draft, [&](Int value) {
             return saturated(Op::kAdd, value, gap < 0 ? amount : -amount);
           });
  };
  bool lowered = false;
  for (std::size_t next = 0; gap != 0; gap = distance()) {
    const auto found = trials.edits(next, kNearMisses + bits, edit);
    if (!found) break;
    next = *found + 1;
    lowered = true;
  }
  return lowered;
}

/// Replaces values by their ranks on their side of zero, counted from the nearest that the bounds allow.
bool to_ranks(const Survey& survey, Trials& trials, const Spots& spots) {
  std::vector<Int> sorted;
  Int origin = 0;
  for (const Spot& spot : spots) {
    sorted.push_back(value_at(trials.table(), spot));
    origin = std::max(origin, survey.hull(*spot.field).low);
  }
  std::ranges::sort(sorted, counted_less);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  const auto rank = [&](Int value) { return std::ranges::lower_bound(sorted, value) - sorted.begin(); };
  const bool has_origin = std::ranges::binary_search(sorted, origin);
  const auto edit = [&](std::size_t keep_signs, Draft& draft) {
    return change_all(trials.table(), spots, draft, [&](Int value) {
      return origin + rank(value) -
             (keep_signs == 0 ? 0 : rank(origin) - (value > origin && !has_origin ? 1 : 0));
    });
  };
  return trials.edits(0, 2, edit).has_value();
}

/// Divides values by a power of two, or drops their signs.
bool scale_down(Trials& trials, const Spots& spots) {
  Int largest = 0;
  for (const Spot& spot : spots) largest = std::max(largest, magnitude(value_at(trials.table(), spot)));
  const int bits = bit_length(largest);
  const std::vector<int> shifts = {bits - 2, bits - 4, bits - 7, bits / 2, bits / 4, 1, 0};
  const auto edit = [&](std::size_t number, Draft& draft) {
    const int by = shifts[number];
    return by >= 0 && change_all(trials.table(), spots, draft, [&](Int value) {
             return by == 0 ? magnitude(value) : value / (Int{1} << by);
           });
  };
  return trials.edits(0, shifts.size(), edit).has_value();
}

template <class Filter>
bool lower_group(const Format& format, const Survey& survey, Trials& trials, const Filter& filter) {
  const Spots spots = spots_of(format, survey, trials.table(), filter);
  if (spots.empty()) return false;
  bool lowered = to_ranks(survey, trials, spots);
  while (scale_down(trials, spots)) lowered = true;
  return shift(survey, trials, spots) || lowered;
}

bool can_be_cleared(const Survey& survey, const Field& field) {
  return !survey.is_size(field) && !field.vertex && !field.distinct;
}

}  // namespace

bool lower_columns(const Format& format, const Survey& survey, Trials& trials) {
  bool lowered = false;
  for (const Field::Type type : {Field::Type::kNumber, Field::Type::kLetter}) {
    lowered |= lower_group(format, survey, trials, [&](const Field& field) {
      return field.type == type && !field.vertex && !survey.is_position(field);
    });
  }
  for (const Field* column : format.fields) {
    if (column->loop == nullptr || column->vertex || column->type == Field::Type::kWord) continue;
    lowered |= lower_group(format, survey, trials, [&](const Field& field) { return &field == column; });
  }
  return lowered;
}

bool clear_all(const Format& format, const Survey& survey, Trials& trials) {
  trials.edits(0, 1, [&](std::size_t, Draft& draft) {
    for (const Field* field : format.fields) {
      if (can_be_cleared(survey, *field)) std::ranges::fill(draft.values[field->id], 0);
    }
    return true;
  });
  return std::ranges::all_of(trials.table().values, [](const std::vector<Int>& column) {
    return std::ranges::adjacent_find(column, std::not_equal_to()) == column.end();
  });
}

bool clear_blocks(const Format& format, const Survey& survey, Trials& trials, std::size_t pieces) {
  bool lowered = false;
  for (const Field* field : format.fields) {
    const std::size_t rows = trials.table().values[field->id].size();
    if (!can_be_cleared(survey, *field) || rows < 2 * pieces) continue;
    const Trials::Edit edit = [&](std::size_t piece, Draft& draft) {
      std::vector<Int>& column = draft.values[field->id];
      std::fill(column.data() + column.size() * piece / pieces,
                column.data() + column.size() * (piece + 1) / pieces, 0);
      return true;
    };
    for (auto found = trials.edits(0, pieces, edit); found; found = trials.edits(*found + 1, pieces, edit))
      lowered = true;
  }
  return lowered;
}

bool lower_values(const Format& format, const Survey& survey, Trials& trials) {
  Spots spots = spots_of(format, survey, trials.table(), [](const Field&) { return true; });
  const auto value_of = [&](const Spot& spot) { return value_at(trials.table(), spot); };
  bool lowered = false;
  Spots sorted = spots;
  std::ranges::stable_sort(sorted, {}, value_of);
  for (auto first = sorted.begin(), last = first; first != sorted.end(); first = last) {
    last = std::find_if(first, sorted.end(),
                        [&](const Spot& spot) { return value_of(spot) != value_of(*first); });
    if (last - first > 1) lowered |= shift(survey, trials, {first, last});
  }
  for (const Spot& spot : spots) {
    lowered |= shift(survey, trials, {&spot, 1});
    const auto flip = [&](std::size_t, Draft& draft) {
      return change_all(trials.table(), {&spot, 1}, draft, magnitude);
    };
    if (value_of(spot) < 0) lowered |= trials.edits(0, 1, flip).has_value();
  }
  std::erase_if(spots,
                [&](const Spot& spot) { return value_of(spot) == survey.hull(*spot.field).nearest(0); });
  if (spots.size() > kMostForPairs) return lowered;
  // Two values that must keep their difference can only come down together.
  for (std::size_t i = 0; i < spots.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) lowered |= shift(survey, trials, std::array{spots[j], spots[i]});
  }
  return lowered;
}

}  // namespace gavel::input
