#pragma once

#include <utility>

#include "generators/input/language/grammar.hpp"

namespace gavel::input {

inline bool depends_on_hidden(const Node& node) {
  switch (node.kind) {
    case NodeKind::kField:
      return node.hidden || reads_hidden(node.as<Field>().lower) || reads_hidden(node.as<Field>().upper);
    case NodeKind::kCheck:
      return reads_hidden(node.as<Check>().condition);
    case NodeKind::kCounter:
      return node.as<Counter>().target->on_hidden || reads_hidden(node.as<Counter>().value) ||
             reads_hidden(node.as<Counter>().second);
    case NodeKind::kAggregate:
      return reads_hidden(node.as<Aggregate>().term);
    default:
      return false;
  }
}

/// Why a file could not be checked against `node`; null if it can.
inline const char* misuse_of_hidden(const Node& node) {
  constexpr const char* kLayout = "the layout of the input cannot depend on a hidden value";
  constexpr const char* kUnsupported = "only numbers, letters, words, permutations and parents can be hidden";
  constexpr const char* kInSet = "a set cannot hold a hidden value";
  if (node.kind == NodeKind::kBranch) return reads_hidden(node.as<Branch>().condition) ? kLayout : nullptr;
  if (node.kind == NodeKind::kLoop) {
    const auto& loop = node.as<Loop>();
    if (reads_hidden(loop.count) || reads_hidden(loop.start) ||
        (loop.graph && reads_hidden(loop.graph->vertices)))
      return kLayout;
    return node.hidden && (loop.graph || loop.geometry || loop.distinct) ? kUnsupported : nullptr;
  }
  if (node.kind == NodeKind::kField) {
    const auto& field = node.as<Field>();
    if (node.hidden && field.type == Field::Type::kLength) return "a hidden value has a fixed length";
    if (!node.hidden && reads_hidden(field.diagonal)) return "a diagonal cannot be a hidden value";
    const bool counted = field.times && (node.on_hidden || reads_hidden(field.times->least) ||
                                         reads_hidden(field.times->most));
    return counted || (node.on_hidden && field.cycle) ? "'each' and 'cycle' cannot depend on a hidden value"
                                                      : nullptr;
  }
  if (node.kind == NodeKind::kCounter)
    return node.on_hidden && node.as<Counter>().role != Counter::Role::kNumber ? kInSet : nullptr;
  if (node.kind == NodeKind::kCheck) {
    const auto& check = node.as<Check>();
    if (check.observed && node.on_hidden) return "a group cannot depend on a hidden value";
    const auto tests_hidden = [](const Expr& part) { return part.op == Op::kMember && reads_hidden(&part); };
    return any_part(check.condition, tests_hidden) ? kInSet : nullptr;
  }
  return node.hidden && node.kind <= NodeKind::kJoin ? kUnsupported : nullptr;
}

/// Sets `on_hidden` wherever it applies. Throws UserError for what a validator could not follow.
inline void mark_what_depends_on_hidden(Grammar& grammar) {
  for (bool changed = grammar.has_hidden; std::exchange(changed, false);) {
    for (const auto& node : grammar.nodes) {
      if (node->on_hidden || !depends_on_hidden(*node)) continue;
      node->on_hidden = changed = true;
      if (node->kind == NodeKind::kCounter) grammar.nodes[node->as<Counter>().target->id]->on_hidden = true;
    }
  }
  for (const auto& node : grammar.nodes) {
    const char* misuse = grammar.has_hidden ? misuse_of_hidden(*node) : nullptr;
    if (misuse != nullptr) throw UserError(grammar.place_of(*node), misuse);
  }
}

}  // namespace gavel::input
