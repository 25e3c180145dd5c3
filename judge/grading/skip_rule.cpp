#include "judge/grading/skip_rule.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gavel {

SkipRule::SkipRule(const Problem& problem, const std::vector<Test>& tests, TestSelection selection,
                   std::vector<Verdict> until)
    : layout_(problem.scoring, tests),
      selection_(selection),
      until_(std::move(until)),
      order_(tests.size()),
      failures_(layout_.tree().root_number() + 1) {
  std::iota(order_.begin(), order_.end(), 0);
  if (selection == TestSelection::until_slow) {
    until_ = {Verdict::TLE, Verdict::MLE};
    std::ranges::stable_sort(order_, {}, [&](std::size_t index) { return tests[index].input.size; });
  }
}

/// These selections take no notice of the score: they run every test up to one that ends the run.
bool SkipRule::runs_in_full() const {
  return selection_ == TestSelection::all || selection_ == TestSelection::until_slow;
}

void SkipRule::record(std::size_t position, const TestResult& result) {
  if (runs_in_full() ? std::ranges::count(until_, result.verdict) == 0 : !is_rejection(result.verdict))
    return;
  first_failure_ = std::min(first_failure_, position);
  if (layout_.is_stray(order_[position])) first_failed_stray_ = std::min(first_failed_stray_, position);
  for (const std::size_t node : layout_.holders(order_[position])) record_in(node, position, result);
}

void SkipRule::record_in(std::size_t node, std::size_t position, const TestResult& result) {
  const ScoreTree& tree = layout_.tree();
  if (result.earned(1) == 0 || tree.node(node).rule == Group::Rule::all)
    failures_[node].zero = std::min(failures_[node].zero, position);
  for (std::optional<std::size_t> below;; below = std::exchange(node, tree.parent_of(node))) {
    if (Failures& failures = failures_[node]; position < failures.rejected) {
      failures.rejected = position;
      failures.rejected_group = below;
    }
    if (node == tree.root_number() || !tree.node(node).fails_with_any_part()) return;
  }
}

bool SkipRule::is_cut_off(std::size_t node, std::size_t position) const {
  const ScoreTree& tree = layout_.tree();
  for (std::optional<std::size_t> below;; below = std::exchange(node, tree.parent_of(node))) {
    const Failures& failures = failures_[node];
    // The rejected group itself still counts, with whatever the rest of its tests earn.
    const bool in_rejected_group = below && below == failures.rejected_group;
    if (tree.node(node).stops_at_failure && failures.rejected < position && !in_rejected_group) return true;
    if (node == tree.root_number()) return false;
  }
}

bool SkipRule::is_barred(std::size_t node, std::size_t position) const {
  const ScoreTree& tree = layout_.tree();
  if (node == layout_.needs_strays() && first_failed_stray_ < position) return true;
  if (tree.node(node).needs.empty()) return false;
  std::vector<bool> barred(node + 1);
  for (std::size_t index = 0; index <= node; ++index) {
    barred[index] = std::ranges::any_of(tree.node(index).needs, [&](std::size_t need) {
      return barred[need] || failures_[need].rejected < position;
    });
  }
  return barred[node];
}

bool SkipRule::matters_to(std::size_t node, std::size_t position) const {
  const ScoreTree& tree = layout_.tree();
  const Group& group = tree.node(node);
  if (is_cut_off(node, position)) return false;
  // A later test may still change which verdict is passed up, even where it cannot change the score.
  if (tree.verdict_from_root) return true;
  const bool passes_so_far = failures_[node].rejected >= position;
  if (passes_so_far && selection_ == TestSelection::each_group) return true;
  const auto needs_it = [&](const Group& other) { return std::ranges::count(other.needs, node) > 0; };
  if (is_barred(node, position)) return false;
  if (passes_so_far && std::ranges::any_of(tree.groups, needs_it)) return true;
  const bool settled_by_zero =
      group.rule == Group::Rule::min || group.rule == Group::Rule::all || group.rule == Group::Rule::product;
  return group.can_earn() && !(settled_by_zero && failures_[node].zero < position);
}

bool SkipRule::skips(std::size_t position) const {
  if (position <= first_failure_) return false;
  if (runs_in_full()) return true;
  const std::size_t test = order_[position];
  if (layout_.is_stray(test) && first_failed_stray_ >= position) return false;
  return std::ranges::none_of(layout_.holders(test),
                              [&](std::size_t node) { return matters_to(node, position); });
}

}  // namespace gavel
