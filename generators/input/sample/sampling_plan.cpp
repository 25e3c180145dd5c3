#include "generators/input/sample/sampling_plan.hpp"

#include <algorithm>
#include <utility>

#include "generators/input/language/scanner.hpp"
#include "generators/input/sample/size_limit.hpp"

namespace gavel::input {

bool graph_fits(const Graph& graph, const Range& vertices, const Range& edges) {
  const Range counted = vertices.moved_into({0, INT32_MAX});
  if (graph.cycle && counted.within(edges).empty()) return false;
  if (graph.strong && counted.low > 1 && edges.high < counted.low) return false;
  return edges.high >= edge_bounds(static_cast<std::int64_t>(counted.low), graph.options).least &&
         edges.low <= edge_bounds(static_cast<std::int64_t>(counted.high), graph.options).most;
}

class SamplingPlan::Builder {
 public:
  Builder(SamplingPlan& plan, const Grammar& grammar, const SamplingHints& hints)
      : plan_(plan),
        pool_(plan.pool_),
        grammar_(grammar),
        hints_(hints),
        state_(grammar),
        intervals_(grammar, state_, hints) {}

  void build() {
    for (const auto& node : grammar_.nodes) {
      if (node->kind == NodeKind::kField) field_constraints(node->as<Field>());
      if (node->kind == NodeKind::kLoop) loop_constraints(node->as<Loop>());
      if (node->kind == NodeKind::kCheck) check_constraints(node->as<Check>());
      if (node->kind == NodeKind::kCounter && any_part(node->as<Counter>().value, reads_extreme))
        may_fail(*node);
    }
    for (const Field* field : grammar_.fields) classify(*field);
    for (const auto& node : grammar_.nodes) carry(*node);
  }

 private:
  /// Sums that are nested through `let` can double in size at each level. Past this many parts in all, the
  /// remaining sums get no SumBound, and are met by retrying.
  static constexpr std::size_t kMostSumParts = 200'000;

  struct Addend {
    const Expr* expr;
    Int factor;
  };

  /// An empty set has no least or greatest member.
  static bool reads_extreme(const Expr& part) { return part.op == Op::kExtreme; }

  const Expr* at_most(const Expr* a, const Expr* b) { return pool_.make(Op::kLessEqual, a, b); }

  /// The bounds of a field, narrowed by its pin.
  const Expr* lower(const Field& field) {
    return hints_[field].is_rule() ? pool_.make(Op::kMax, field.lower, hints_[field].low) : field.lower;
  }
  const Expr* upper(const Field& field) {
    return hints_[field].is_rule() ? pool_.make(Op::kMin, field.upper, hints_[field].high) : field.upper;
  }
  const Expr* span(const Field& field) {
    return pool_.plus(pool_.make(Op::kSubtract, upper(field), lower(field)), 1);
  }

  std::string pinned_bounds_text(const Field& field) const {
    const SamplingHint& hint = hints_[field];
    return bounds_text(field) + (hint.is_rule() ? " (pinned to " + hint.pin->value + ")" : "");
  }

  void field_constraints(const Field& field) {
    if (field.join != nullptr || field.cycle) may_fail(field);
    if (field.times) occurrence_constraints(field);
    if (field.vertex || !field.rule.empty()) return;
    constraint(field, "a value of " + pinned_bounds_text(field), at_most(lower(field), upper(field)));
    if (!field.distinct || field.parent != field.loop) return;
    const Expr* count = field.loop->count;
    if (field.scope != field.loop) count = pool_.make(Op::kMultiply, count, field.scope->count);
    const bool permutation = field.lower_text.empty() && field.words.empty() && field.narrowed_to.empty() &&
                             !hints_[field].is_rule();
    if (permutation) return;
    constraint(*field.scope, "enough distinct values of " + pinned_bounds_text(field),
               at_most(count, pool_.make(Op::kMax, span(field), Int{0})));
  }

  void occurrence_constraints(const Field& field) {
    may_fail(field);
    const Expr* size = field.loop->count;
    if (field.scope != field.loop) size = pool_.make(Op::kMultiply, size, field.scope->count);
    const Expr* kinds = pool_.plus(pool_.make(Op::kSubtract, field.times->upper, field.times->lower), 1);
    constraint(*field.scope,
               "a size of " + in_quotes(field.text) + " at which each value can occur that often",
               pool_.between(pool_.make(Op::kMultiply, kinds, field.times->least), size,
                             pool_.make(Op::kMultiply, kinds, field.times->most)));
  }

  /// An upper bound on the number of different texts that `nodes` allow.
  const Expr* most_texts(const Nodes& nodes) {
    const Expr* product = pool_.constant(1);
    for (const Node* node : nodes) {
      const Expr* factor = nullptr;
      if (node->kind == NodeKind::kField) factor = span(node->as<Field>());
      if (node->kind == NodeKind::kBranch) factor = most_texts(node->as<Block>().body);
      if (node->kind == NodeKind::kLoop)
        factor = pool_.make(Op::kPower, most_texts(node->as<Block>().body), node->as<Loop>().count);
      if (factor != nullptr) product = pool_.make(Op::kMultiply, product, pool_.make(Op::kMax, factor, 1));
    }
    return product;
  }

  void loop_constraints(const Loop& loop) {
    const std::string name = in_quotes(loop.text);
    plan_.nodes_[loop.id].prints_nothing = prints_nothing(loop);
    constraint(loop, "a count for " + name + " that is not negative", at_most(pool_.constant(0), loop.count));
    if (!loop.sentinel.empty()) may_fail(*loop.body.front());
    if (loop.distinct) {
      constraint(loop, "enough distinct rows for " + name, at_most(loop.count, most_texts(loop.body)));
      if (!loop.body.empty()) may_fail(*loop.body.front());
    }
    if (loop.geometry) {
      const std::string text = "a number of rows of " + name + " that its bounds have room for";
      add_forward_checks(plan_.constraints_.emplace_back(Constraint{&loop, text}), pool_.constant(0), &loop);
    }
    if (!loop.graph || loop.graph->tree) return;
    const Constraint& required = plan_.constraints_.emplace_back(
        Constraint{&loop, "a number of edges that the graph " + name + " can have"});
    add_forward_checks(required, pool_.constant(0), &loop);
  }

  void check_constraints(const Check& check) {
    const Constraint* required = constraint(check, "'" + check.text + "'", check.condition);
    if (required != nullptr) find_sum_bounds(*required, check.condition);
  }

  /// Records that `condition` must hold at `site`. Returns null, and records no constraint, if it always
  /// does.
  const Constraint* constraint(const Node& site, std::string text, const Expr* condition) {
    const bool partial = any_part(condition, [](const Expr& part) {
      const bool divides = (part.op == Op::kDivide || part.op == Op::kRemainder) && !part.b->is_constant();
      return divides || part.op == Op::kElement || part.op == Op::kSqrt || reads_extreme(part);
    });
    if (partial) may_fail(site);
    if (intervals_.must_hold(condition)) return nullptr;
    const Constraint& required = plan_.constraints_.emplace_back(Constraint{&site, std::move(text)});
    add_forward_checks(required, condition, nullptr);
    return &required;
  }

  void may_fail(const Node& site) {
    plan_.certain_ = false;
    for (const Block* above = site.parent; above != nullptr; above = above->parent)
      plan_.nodes_[above->id].may_fail = true;
  }

  void add_forward_checks(const Constraint& required, const Expr* condition, const Loop* structure) {
    may_fail(*required.site);
    for (const Field* field : grammar_.fields) {
      if (field->first >= required.site->first) break;
      const Expr* checked = unless_skipped(condition, *required.site, *field);
      Dependence dependence{field};
      follow(checked, dependence);
      if (structure != nullptr) follow(structure->count, dependence);
      if (structure != nullptr && structure->graph) follow(structure->graph->vertices, dependence);
      if (structure != nullptr && structure->geometry) {
        follow_ahead(*structure->geometry->x, dependence);
        follow_ahead(*structure->geometry->y, dependence);
      }
      dependence.exact &= !any_part(checked, [&](const Expr& part) {
        if (part.op == Op::kTextOf) return true;
        return (part.op == Op::kMember || reads_extreme(part)) &&
               changes_between(grammar_, *part.node, *field, *required.site);
      });
      if (dependence.found)
        plan_.nodes_[field->id].forward_checks.push_back(
            {&required, checked, structure, dependence.exact && structure == nullptr});
    }
  }

  /// A condition that holds if `condition` does, or if a walk from `field` skips `site`.
  const Expr* unless_skipped(const Expr* condition, const Node& site, const Field& field) {
    for (const Block* above = site.parent; !encloses(above, field); above = above->parent) {
      const Expr* skipped = above->kind == NodeKind::kLoop
                                ? at_most(above->as<Loop>().count, pool_.constant(0))
                                : pool_.make(Op::kNot, above->as<Branch>().condition);
      if (intervals_.can_hold(skipped)) condition = pool_.make(Op::kOr, skipped, condition);
    }
    return condition;
  }

  /// Collects whether an expression, as IntervalAnalysis sees it from `field`, depends on the value of that
  /// field.
  struct Dependence {
    const Field* field;
    bool found = false;
    bool exact = true;
    std::vector<const Node*> seen;
  };

  void follow(const Expr* expr, Dependence& dependence) {
    each_part(expr, [&](const Expr& part) {
      gen_detail::count_work(1 + dependence.seen.size() / 16);
      if (part.op != Op::kVariable && part.op != Op::kElement) return;
      const Node& node = *part.node;
      dependence.found |= &node == dependence.field;
      const std::size_t known_after =
          node.kind == NodeKind::kAggregate ? node.as<Aggregate>().owner->last : node.first;
      if (part.op == Op::kVariable && node.kind != NodeKind::kCounter &&
          known_after <= dependence.field->first)
        return;
      dependence.exact = false;
      if (part.op == Op::kElement || std::ranges::count(dependence.seen, &node) != 0) return;
      dependence.seen.push_back(&node);
      follow_ahead(node, dependence);
    });
  }

  void follow_ahead(const Node& node, Dependence& dependence) {
    if (node.kind == NodeKind::kField) {
      const auto& field = node.as<Field>();
      for (const Expr* part :
           {field.lower, field.implied, field.upper, hints_[field].low, hints_[field].high})
        follow(part, dependence);
    } else if (node.kind == NodeKind::kLoop) {
      follow(node.as<Loop>().count, dependence);
      follow(node.as<Loop>().start, dependence);
    } else if (node.kind == NodeKind::kBranch) {
      follow(node.as<Branch>().condition, dependence);
    } else if (node.kind == NodeKind::kAggregate) {
      const auto& aggregate = node.as<Aggregate>();
      const bool running = encloses(aggregate.owner, *dependence.field);
      if (!running || aggregate.op != Op::kAdd) follow(aggregate.term, dependence);
      if (!running && aggregate.owner->kind == NodeKind::kLoop)
        follow(aggregate.owner->as<Loop>().count, dependence);
    }
  }

  static void split(const Expr* expr, Int factor, std::vector<Addend>& addends) {
    if (expr->op == Op::kMultiply && expr->a->is_constant() != expr->b->is_constant()) {
      const auto [constant, other] =
          expr->a->is_constant() ? std::pair{expr->a, expr->b} : std::pair{expr->b, expr->a};
      return split(other, saturated(Op::kMultiply, factor, constant->value), addends);
    }
    if (expr->op != Op::kAdd && expr->op != Op::kSubtract) return addends.push_back({expr, factor});
    split(expr->a, factor, addends);
    split(expr->b, expr->op == Op::kSubtract ? -factor : factor, addends);
  }

  /// Adds `factor` times `expr` to a sum that may still be null.
  void accumulate(const Expr*& sum, const Expr* expr, Int factor) {
    if (factor != 1) expr = pool_.make(Op::kMultiply, expr, factor);
    sum = sum == nullptr ? expr : pool_.make(Op::kAdd, sum, expr);
  }

  /// The loop that an addend is a sum over, or null.
  static const Block* summed_loop(const Addend& addend) {
    const Node* node = addend.expr->op == Op::kVariable ? addend.expr->node : nullptr;
    if (addend.factor <= 0 || node == nullptr || node->kind != NodeKind::kAggregate) return nullptr;
    const auto& aggregate = node->as<Aggregate>();
    return aggregate.op == Op::kAdd && aggregate.owner->kind == NodeKind::kLoop ? aggregate.owner : nullptr;
  }

  void find_sum_bounds(const Constraint& required, const Expr* condition) {
    if (condition->op == Op::kAnd) {
      find_sum_bounds(required, condition->a);
      find_sum_bounds(required, condition->b);
    }
    if (condition->op < Op::kLess) return;
    const Range limit{condition->op == Op::kEqual ? 0 : -kHuge, condition->op == Op::kLess ? -1 : 0};
    add_sum_bounds(required, pool_.make(Op::kSubtract, condition->a, condition->b), limit, nullptr);
    add_sum_bounds(required, pool_.make(Op::kSubtract, condition->b, condition->a), {-limit.high, -limit.low},
                   nullptr);
  }

  /// Makes a SumBound for each loop over which `total` has a sum.
  void add_sum_bounds(const Constraint& required, const Expr* total, const Range& limit,
                      const SumBound* outer) {
    sum_parts_ += total->size;
    if (sum_parts_ > kMostSumParts) return;
    std::vector<Addend> addends;
    split(total, 1, addends);
    for (const Addend& first : addends) {
      gen_detail::count_work(1);
      const Block* loop = summed_loop(first);
      if (loop == nullptr || &*std::ranges::find(addends, loop, summed_loop) != &first) continue;
      if (!encloses(required.site->parent, *loop)) continue;
      SumBound& sum_bound = plan_.sum_bounds_.emplace_back(SumBound{.constraint = &required,
                                                                    .rest = pool_.constant(0),
                                                                    .limit = limit,
                                                                    .outer = outer,
                                                                    .id = plan_.sum_bounds_.size()});
      for (const Addend& addend : addends) {
        if (summed_loop(addend) != loop) {
          accumulate(sum_bound.rest, addend.expr, addend.factor);
          continue;
        }
        accumulate(sum_bound.so_far, addend.expr, addend.factor);
        accumulate(sum_bound.term, unless_skipped_zero(addend.expr->node->as<Aggregate>(), *loop),
                   addend.factor);
      }
      attach(sum_bound, *loop);
      add_sum_bounds(required, sum_bound.term, kEverything, &sum_bound);
    }
  }

  /// The term of an aggregate, or 0 in a row whose branches skip it.
  const Expr* unless_skipped_zero(const Aggregate& aggregate, const Block& loop) {
    const Expr* term = aggregate.term;
    for (const Block* above = aggregate.parent; above != &loop; above = above->parent) {
      term = pool_.make(Op::kChoose, pool_.variable(above), term, pool_.constant(0));
    }
    return term;
  }

  void attach(const SumBound& sum_bound, const Block& loop) {
    plan_.nodes_[loop.id].sum_bounds.push_back(&sum_bound);
    for (const Field* field : grammar_.fields) {
      if (!encloses(&loop, *field)) continue;
      Dependence dependence{field};
      follow(sum_bound.term, dependence);
      if (!dependence.found) continue;
      plan_.nodes_[field->id].sum_bounds.push_back(&sum_bound);
      may_fail(*field);
    }
  }

  void classify(const Field& field) {
    NodePlan& node_plan = plan_.nodes_[field.id];
    const SamplingHint& hint = hints_[field];
    plan_.relative_pins_ |= hint.relative;
    const auto varies = [&](const Expr* end) {
      return any_part(
          end, [&](const Expr& part) { return part.op == Op::kVariable && varies_in(&part, *field.scope); });
    };
    node_plan.invariant = field.invariant && !varies(hint.low) && !varies(hint.high);
    node_plan.free = node_plan.invariant && node_plan.forward_checks.empty() &&
                     node_plan.sum_bounds.empty() && !field.times;
    const bool ruled = field.distinct || field.order != Field::Order::kAny;
    if (ruled && !(node_plan.free && field.parent == field.loop)) may_fail(field);
  }

  /// If a node's state lasts from one row to the next, lists it in the loops around it, so that they can
  /// restore it before they retry a row.
  void carry(const Node& node) {
    const Node* changed = node.kind == NodeKind::kCounter ? node.as<Counter>().target : &node;
    const bool ordered = node.kind == NodeKind::kField && node.as<Field>().order != Field::Order::kAny;
    if (!ordered && node.kind != NodeKind::kCounter && node.kind != NodeKind::kAggregate) return;
    for (const Block* above = node.parent; above != nullptr; above = above->parent) {
      std::vector<const Node*>& carried = plan_.nodes_[above->id].carried;
      if (std::ranges::count(carried, changed) == 0) carried.push_back(changed);
    }
  }

  SamplingPlan& plan_;
  ExprPool& pool_;
  const Grammar& grammar_;
  const SamplingHints& hints_;
  WalkState state_;
  IntervalAnalysis intervals_;
  std::size_t sum_parts_ = 0;
};

SamplingPlan::SamplingPlan(const Grammar& grammar, const SamplingHints& hints)
    : nodes_(grammar.nodes.size()) {
  Builder(*this, grammar, hints).build();
}

}  // namespace gavel::input
