#include "generators/input/vary/boundary_sweep.hpp"

#include <algorithm>

#include "generators/input/vary/special_values.hpp"

namespace gavel::input {
namespace {

constexpr std::size_t kMostSweptFields = 12;
constexpr std::size_t kMostSweptValues = 5000;
constexpr Int kLargestSmallValue = 12;
constexpr Int kLeastSweptPower = 64;

std::vector<Int> with_neighbours(const std::vector<Int>& values) {
  std::vector<Int> all;
  for (const Int value : values) all.insert(all.end(), {value, value + 1, value - 1});
  return all;
}

}  // namespace

BoundarySweep::BoundarySweep(const Editor& editor, std::string_view base, const Dictionary& dictionary)
    : base_(editor.read(base)), steps_{{Others::greatest}, {Others::least}} {
  Int reach = 0;
  for (const Field* field :
       std::span(editor.variables).first(std::min(editor.variables.size(), kMostSweptFields))) {
    const Range& hull = editor.roles.hull(*field);
    reach = std::max(reach, hull.high);
    steps_.insert(steps_.end(), {{Others::greatest, field, hull.low}, {Others::least, field, hull.high}});
  }
  add(editor, Others::greatest, {0, 1, 2, -1});
  add(editor, Others::least, with_neighbours(dictionary.numbers));
  // Small inputs of other kinds soon meet the lowest powers, so the first round leaves those out.
  for (const Int offset : {0, 1}) {
    for (const Int base_of_powers : {3, 10, 2}) {
      for (const Int power : powers_up_to(base_of_powers, reach)) {
        if (power > kLeastSweptPower) add(editor, Others::least, {power + offset});
      }
    }
  }
  for (Int value = 3; value <= kLargestSmallValue; ++value) add(editor, Others::greatest, {value});
  add(editor, Others::greatest, with_neighbours(dictionary.numbers));
  for (const Int base_of_powers : {2, 3, 10, 5, 7, 6, 26}) {
    for (const Others others : {Others::greatest, Others::least})
      add(editor, others, with_neighbours(powers_up_to(base_of_powers, reach)));
  }
}

void BoundarySweep::add(const Editor& editor, Others others, const std::vector<Int>& values) {
  for (const Int value : values) {
    for (const Field* field :
         std::span(editor.numbers).first(std::min(editor.numbers.size(), kMostSweptFields))) {
      const Int scaled = saturated(Op::kMultiply, value, power_of_ten(field->decimals));
      const bool apart = others == Others::greatest && editor.variables.size() > 1;
      if (editor.roles.hull(*field).contains(scaled) && !field->vertex &&
          (!counts_rows(editor.roles, *field) || scaled <= kMostSweptValues) &&
          listed_.emplace(apart, field->id, scaled).second)
        steps_.push_back({others, field, scaled});
    }
  }
}

bool BoundarySweep::append(Editor& editor, std::size_t index, std::string& out) const {
  const Step& step = steps_[index];
  editor.table = base_;
  for (const Field* field : editor.variables) {
    if (counts_rows(editor.roles, *field) || field->vertex) continue;
    const Range& hull = editor.roles.hull(*field);
    std::ranges::fill(editor.table.values[field->id], field == step.field            ? step.value
                                                      : step.others == Others::least ? hull.low
                                                                                     : hull.high);
  }
  if (step.field != nullptr && counts_rows(editor.roles, *step.field) &&
      (editor.table.values[step.field->id].empty() ||
       !editor.set({step.field, 0}, step.value, kMostSweptValues)))
    return false;
  return editor.write(out);
}

}  // namespace gavel::input
