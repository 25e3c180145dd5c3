#include "generators/input/sample/size_limit.hpp"

#include <algorithm>

#include "generators/input/language/scanner.hpp"

namespace gavel::input {
namespace {

/// A lower bound on how many times the body of a loop or a branch runs.
Int least_runs(const Node& block, IntervalAnalysis& intervals) {
  if (block.kind == NodeKind::kBranch) return intervals.must_hold(block.as<Branch>().condition) ? 1 : 0;
  return std::max<Int>(intervals.range(block.as<Loop>().count).low, 0);
}

/// Calls `visit(node, times)` for each node at any depth, with a lower bound on how often a walk comes to it.
template <class Visit>
void visit_with_least_times(const Nodes& nodes, Int times, IntervalAnalysis& intervals, const Visit& visit) {
  for (const Node* node : nodes) {
    visit(*node, times);
    if (node->kind < NodeKind::kLoop) continue;
    const Int inner = saturated(Op::kMultiply, times, least_runs(*node, intervals));
    visit_with_least_times(node->as<Block>().body, inner, intervals, visit);
  }
}

/// A lower bound on the text of one value or literal, with the space or the line feed that follows it.
Int least_bytes(const Node& node, IntervalAnalysis& intervals) {
  const int gap = node.join == nullptr ? 1 : 0;
  if (node.kind == NodeKind::kLiteral) return static_cast<Int>(node.text.size()) + gap;
  if (node.kind == NodeKind::kEndLine) {
    // Only a line feed that follows no value has not been counted yet.
    return node.parent != nullptr && node.parent->body.size() == 1 ? 1 : 0;
  }
  if (node.kind != NodeKind::kField || node.hidden || node.as<Field>().type == Field::Type::kLength) return 0;
  const auto& field = node.as<Field>();
  if (!field.words.empty()) return field.joined ? 1 : 1 + gap;
  const Int whole_part = intervals.range(field).nearest(0) / power_of_ten(field.decimals);
  return static_cast<Int>(number_text(whole_part).size()) + field.least_decimals + gap;
}

}  // namespace

void refuse_size(const Grammar& grammar, const Node& node) {
  const Node& named = node.text.empty() && node.parent != nullptr ? *node.parent : node;
  throw UserError(grammar.place_of(named),
                  in_quotes(named.text) + " would take the input over the limit of 1 GiB",
                  "lower the bounds, or pin the sizes");
}

void refuse_if_always_too_large(const Grammar& grammar, const SamplingHints& hints) {
  const WalkState state(grammar);
  IntervalAnalysis intervals(grammar, state, hints);
  Int total = 0;
  visit_with_least_times(grammar.top, 1, intervals, [&](const Node& node, Int times) {
    total = saturated(Op::kAdd, total, saturated(Op::kMultiply, times, least_bytes(node, intervals)));
    if (total > static_cast<Int>(kMostBytes)) refuse_size(grammar, node);
  });
}

bool prints_nothing(const Loop& loop) { return !has_text(&loop); }

Int least_inner_rows(const Loop& loop, const NodeState& run, IntervalAnalysis& intervals) {
  Int rows = 0;
  const auto add_rows = [&](const Node& node, Int times) {
    if (node.kind == NodeKind::kLoop)
      rows = saturated(Op::kAdd, rows, saturated(Op::kMultiply, times, least_runs(node, intervals)));
  };
  // An inner count may depend on the index, as in `repeat n { repeat i { } }`. Taking the indices in parts
  // keeps the first of them from deciding the bound for all.
  const Int count = run.count;
  const Int parts = count < 1000 ? 1 : 16;
  for (Int part = 0; part < parts && count > 0; ++part) {
    const Int begin = count * part / parts;
    const Int end = count * (part + 1) / parts;
    intervals.assume(loop, {run.start + begin, run.start + end - 1}, false);
    visit_with_least_times(loop.body, end - begin, intervals, add_rows);
  }
  return rows;
}

}  // namespace gavel::input
