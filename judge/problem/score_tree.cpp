#include "judge/problem/score_tree.hpp"

#include <algorithm>
#include <cmath>

namespace gavel {

const Group& ScoreTree::node(std::size_t number) const {
  if (number < groups.size()) return groups[number];
  return number == root_number() ? root : hidden_groups.at(number - groups.size());
}

std::optional<double> ScoreTree::best_score() const {
  if (verdict_from_root) {
    const double bound = less_is_better ? root.lowest : root.highest;
    return std::isfinite(bound) ? std::optional(bound) : std::nullopt;
  }
  double total = groups.empty() ? 100 : 0;
  for (const Group& group : groups) {
    if (group.open_ended && group.points == 0) return std::nullopt;
    if (root.rule == Group::Rule::min && group.counts_without_points && !group.can_earn()) return 0;
    const bool competes = root.rule == Group::Rule::min && group.points > 0 && total > 0;
    total = competes ? std::min(total, group.points) : total + group.points;
  }
  return total;
}

std::vector<Source> ScoreTree::programs() const {
  std::vector<Source> sources;
  for (std::size_t number = 0; number <= root_number(); ++number) {
    if (const auto& program = node(number).program) sources.push_back(program->source);
  }
  return sources;
}

}  // namespace gavel
