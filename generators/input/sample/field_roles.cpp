#include "generators/input/sample/field_roles.hpp"

#include <algorithm>
#include <utility>

#include "generators/input/sample/interval_analysis.hpp"

namespace gavel::input {

FieldRoles::FieldRoles(const Grammar& grammar) : by_node_(grammar.nodes.size()) {
  each_loop(grammar, [&](const Loop& loop) {
    mark_sizes(loop.count);
    if (loop.graph) mark_sizes(loop.graph->vertices);
  });
  const WalkState state(grammar);
  const SamplingHints none(grammar);
  IntervalAnalysis intervals(grammar, state, none);
  for (const Field* field : grammar.fields) {
    by_node_[field->id].hull = intervals.range(*field);
    mark_extents(*field);
  }
  for (const Field* field : grammar.fields) {
    FieldRole& role = by_node_[field->id];
    if (role.size) {
      sizes_.push_back(field);
    } else if (field->type == Field::Type::kNumber && field->decimals == 0 && role.hull.low >= -1) {
      std::vector<const Node*> loops_seen;
      find_targets(field->upper, role.points_into, loops_seen);
    }
  }
}

bool FieldRoles::points_into(const Field& field, const Field& size) const {
  return std::ranges::count(by_node_[field.id].points_into, &size) != 0;
}

const Field* FieldRoles::left_end(const Field& field) const {
  const Field* left = nullptr;
  each_part(field.lower, [&](const Expr& part) {
    const Field* other = field_in(part);
    if (other != nullptr && other != &field && !is_size(*other)) left = other;
  });
  return left;
}

bool FieldRoles::is_parent(const Field& field) {
  return field.type == Field::Type::kNumber && field.scope != nullptr && field.scope == field.parent &&
         !varies_in(field.lower, *field.scope) &&
         any_part(field.upper, [&](const Expr& part) { return part.node == field.scope; }) &&
         !any_part(field.upper, [](const Expr& part) { return part.op == Op::kElement; });
}

/// Marks the fields that `expr` reads as sizes, and also those that their lower bounds read.
void FieldRoles::mark_sizes(const Expr* expr) {
  each_part(expr, [&](const Expr& part) {
    if (part.node != nullptr && part.node->kind == NodeKind::kAggregate &&
        !std::exchange(by_node_[part.node->id].size, true))
      mark_sizes(part.node->as<Aggregate>().term);
    const Field* field = field_in(part);
    if (field == nullptr || by_node_[field->id].size || !field->words.empty()) return;
    by_node_[field->id].size = true;
    mark_sizes(field->lower);
  });
}

/// Marks the n of `repeat q { int x 1..n }` as a size. It counts no input, but solutions most likely have an
/// array of that length.
void FieldRoles::mark_extents(const Field& index) {
  constexpr Int kLongestArray = 20'000'000;
  if (hull(index).low < 0 || hull(index).low > 2 || index.decimals != 0) return;
  each_part(index.upper, [&](const Expr& part) {
    const Field* bound = field_in(part);
    if (bound == nullptr || part.op != Op::kVariable || bound->loop == index.loop || is_size(*bound) ||
        !bound->words.empty())
      return;
    if (hull(*bound).high <= kLongestArray && hull(*bound).low >= 0 && bound->decimals == 0)
      by_node_[bound->id].size = by_node_[bound->id].extent = true;
  });
}

void FieldRoles::find_targets(const Expr* bound, std::vector<const Field*>& targets,
                              std::vector<const Node*>& loops_seen) const {
  const auto add = [&](const Field* size) {
    if (std::ranges::count(targets, size) == 0) targets.push_back(size);
  };
  each_part(bound, [&](const Expr& part) {
    gen_detail::count_work(1 + targets.size());
    if (part.op == Op::kVariable && part.node->kind == NodeKind::kLoop &&
        std::ranges::count(loops_seen, part.node) == 0) {
      loops_seen.push_back(part.node);
      find_targets(part.node->as<Loop>().count, targets, loops_seen);
    }
    const Field* field = field_in(part);
    if (field == nullptr) return;
    if (is_size(*field)) add(field);
    for (const Field* size : std::vector(by_node_[field->id].points_into)) add(size);
  });
}

}  // namespace gavel::input
