#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "generators/input/validate/failure.hpp"
#include "generators/input/validate/geometry_check.hpp"
#include "generators/input/validate/occurrences.hpp"
#include "generators/input/validate/walk_state.hpp"

/// The rules over all the values of an array. Each function says what is wrong, or nothing.
namespace gavel::input {

inline std::string times_text(const Range& times) {
  const auto counted = [](Int count) { return count == 1 ? "once" : number_text(count) + " times"; };
  if (times.low == times.high) return counted(times.low);
  if (times.high > kMostRows) return "at least " + counted(times.low);
  return times.low == 0 ? "at most " + counted(times.high)
                        : number_text(times.low) + " to " + counted(times.high);
}

/// Why `value` cannot be the next of `field`.
inline std::string occurrence_fault(const Field& field, const WalkState& state, const Occurrences& so_far,
                                    Int value) {
  const std::string is = element_name(field, state) + " is " + value_text(field, value);
  const std::string rule = "each value must occur " + times_text(so_far.times());
  if (so_far.is_full(value)) return is + " again, but " + rule;
  return is + ", which leaves no room for " + value_text(field, so_far.first_missing()) + ", but " + rule;
}

/// Says that no hidden values fit the input up to `node`, or the whole input if that is null.
inline std::string hidden_fault(const Grammar& grammar, const Node* node) {
  std::string names;
  for (const Field* field : grammar.fields) {
    if (field->hidden) names += (names.empty() ? "" : ", ") + field->text;
  }
  return "no hidden values of " + names + " fit " +
         (node == nullptr ? "this input" : in_quotes(node->text) + " and what comes before it");
}

inline std::string cycle_fault(const Field& permutation, const WalkState& state) {
  const std::vector<Int>& next = state.stored(permutation);
  if (next.empty()) return {};
  const Int first = *std::min_element(next.begin(), next.end());
  std::size_t length = 1;
  for (Int at = next[0]; at != first; at = next[static_cast<std::size_t>(at - first)]) ++length;
  if (length == next.size()) return {};
  return permutation.text + " is not one cycle: " + number_text(first) + " lies on a cycle of length " +
         number_text(length);
}

inline std::string geometry_fault(const Loop& loop, const WalkState& state) {
  Points points(state[loop].count);
  for (std::size_t i = 0; i < points.size(); ++i)
    points[i] = {state.stored(*loop.geometry->x)[i], state.stored(*loop.geometry->y)[i]};
  const std::string fault = geometry_fault(*loop.geometry, points);
  return fault.empty() ? fault : "in " + loop.text + ", " + fault;
}

}  // namespace gavel::input
