#include "generators/input/sample/plan.hpp"

#include <algorithm>
#include <utility>

#include "generators/input/language/scanner.hpp"
#include "generators/input/sample/size_limit.hpp"

namespace gavel::input {

bool graph_fits(const Graph& graph, const Range& vertices, const Range& edges) {
  const Range counted = vertices.moved_into({0, INT32_MAX});
  return edges.high >= edge_bounds(static_cast<std::int64_t>(counted.low), graph.options).least &&
         edges.low <= edge_bounds(static_cast<std::int64_t>(counted.high), graph.options).most;
}

class Plan::Builder {
 public:
  Builder(Plan& plan, const Format& format, const Wishes& wishes)
      : plan_(plan),
        pool_(plan.pool_),
        format_(format),
        wishes_(wishes),
        state_(format),
        forecast_(format, state_, wishes) {}

  void build() {
    for (const auto& node : format_.nodes) {
      if (node->kind == Kind::kField) field_demands(node->as<Field>());
      if (node->kind == Kind::kLoop) loop_demands(node->as<Loop>());
      if (node->kind == Kind::kCheck) check_demands(node->as<Check>());
    }
    for (const Field* field : format_.fields) settle(*field);
    for (const auto& node : format_.nodes) carry(*node);
  }

 private:
  /// Sums that are nested through `let` can double in size at each level. Past this many parts in all, the
  /// remaining sums get no budget, and are met by retrying.
  static constexpr std::size_t kMostBudgetParts = 200'000;

  struct Addend {
    const Expr* expr;
    Int factor;
  };

  const Expr* at_most(const Expr* a, const Expr* b) { return pool_.make(Op::kLessEqual, a, b); }

  /// The bounds of a field, narrowed by its pin.
  const Expr* lower(const Field& field) {
    return wishes_[field].is_rule() ? pool_.make(Op::kMax, field.lower, wishes_[field].low) : field.lower;
  }
  const Expr* upper(const Field& field) {
    return wishes_[field].is_rule() ? pool_.make(Op::kMin, field.upper, wishes_[field].high) : field.upper;
  }
  const Expr* span(const Field& field) {
    return pool_.plus(pool_.make(Op::kSubtract, upper(field), lower(field)), 1);
  }

  std::string pinned_bounds_text(const Field& field) const {
    const Wish& wish = wishes_[field];
    return bounds_text(field) + (wish.is_rule() ? " (pinned to " + wish.pin->value + ")" : "");
  }

  void field_demands(const Field& field) {
    if (field.vertex || !field.rule.empty()) return;
    demand(field, "a value of " + pinned_bounds_text(field), at_most(lower(field), upper(field)));
    if (!field.distinct || field.parent != field.loop) return;
    const Expr* count = field.loop->count;
    if (field.scope != field.loop) count = pool_.make(Op::kMultiply, count, field.scope->count);
    const bool permutation = field.lower_text.empty() && field.words.empty() && field.narrowed_to.empty() &&
                             !wishes_[field].is_rule();
    if (permutation) return;
    demand(*field.scope, "enough distinct values of " + pinned_bounds_text(field),
           at_most(count, pool_.make(Op::kMax, span(field), Int{0})));
  }

  /// At least the number of different texts that `nodes` allow.
  const Expr* variety(const Nodes& nodes) {
    const Expr* product = pool_.constant(1);
    for (const Node* node : nodes) {
      const Expr* factor = nullptr;
      if (node->kind == Kind::kField) factor = span(node->as<Field>());
      if (node->kind == Kind::kBranch) factor = variety(node->as<Block>().body);
      if (node->kind == Kind::kLoop)
        factor = pool_.make(Op::kPower, variety(node->as<Block>().body), node->as<Loop>().count);
      if (factor != nullptr) product = pool_.make(Op::kMultiply, product, pool_.make(Op::kMax, factor, 1));
    }
    return product;
  }

  void loop_demands(const Loop& loop) {
    const std::string name = in_quotes(loop.text);
    plan_.steps_[loop.id].prints_nothing = prints_nothing(loop);
    demand(loop, "a count for " + name + " that is not negative", at_most(pool_.constant(0), loop.count));
    if (loop.distinct) {
      demand(loop, "enough distinct rows for " + name, at_most(loop.count, variety(loop.body)));
      if (!loop.body.empty()) may_fail(*loop.body.front());
    }
    if (!loop.graph || loop.graph->tree) return;
    const Demand& wanted =
        plan_.demands_.emplace_back(Demand{&loop, "a number of edges that the graph " + name + " can have"});
    guard_earlier_fields(wanted, pool_.constant(0), &loop);
  }

  void check_demands(const Check& check) {
    const Demand* wanted = demand(check, "'" + check.text + "'", check.condition);
    if (wanted != nullptr) find_budgets(*wanted, check.condition);
  }

  /// Returns null if the condition always holds.
  const Demand* demand(const Node& site, std::string text, const Expr* condition) {
    const bool partial = any_part(condition, [](const Expr& part) {
      const bool divides = (part.op == Op::kDivide || part.op == Op::kRemainder) && !part.b->is_constant();
      return divides || part.op == Op::kElement || part.op == Op::kSqrt;
    });
    if (partial) may_fail(site);
    if (forecast_.must_hold(condition)) return nullptr;
    const Demand& wanted = plan_.demands_.emplace_back(Demand{&site, std::move(text)});
    guard_earlier_fields(wanted, condition, nullptr);
    return &wanted;
  }

  void may_fail(const Node& site) {
    plan_.certain_ = false;
    for (const Block* above = site.parent; above != nullptr; above = above->parent)
      plan_.steps_[above->id].may_fail = true;
  }

  void guard_earlier_fields(const Demand& wanted, const Expr* condition, const Loop* graph) {
    may_fail(*wanted.site);
    for (const Field* field : format_.fields) {
      if (field->first >= wanted.site->first) break;
      const Expr* guarded = unless_skipped(condition, *wanted.site, *field);
      Reach reach{field};
      follow(guarded, reach);
      if (graph != nullptr) {
        follow(graph->count, reach);
        follow(graph->graph->vertices, reach);
      }
      if (reach.found)
        plan_.steps_[field->id].guards.push_back({&wanted, guarded, graph, reach.exact && graph == nullptr});
    }
  }

  /// `condition`, or else that a walk from `field` does not come to `site`.
  const Expr* unless_skipped(const Expr* condition, const Node& site, const Field& field) {
    for (const Block* above = site.parent; !encloses(above, field); above = above->parent) {
      const Expr* skipped = above->kind == Kind::kLoop ? at_most(above->as<Loop>().count, pool_.constant(0))
                                                       : pool_.make(Op::kNot, above->as<Branch>().condition);
      if (forecast_.can_hold(skipped)) condition = pool_.make(Op::kOr, skipped, condition);
    }
    return condition;
  }

  /// Whether a forecast made at `field` depends on its value.
  struct Reach {
    const Field* field;
    bool found = false;
    bool exact = true;
    std::vector<const Node*> seen;
  };

  void follow(const Expr* expr, Reach& reach) {
    each_part(expr, [&](const Expr& part) {
      gen_detail::count_work(1 + reach.seen.size() / 16);
      if (part.op != Op::kVariable && part.op != Op::kElement) return;
      const Node& node = *part.node;
      reach.found |= &node == reach.field;
      const std::size_t known_after = node.kind == Kind::kTally ? node.as<Tally>().owner->last : node.first;
      if (part.op == Op::kVariable && node.kind != Kind::kCounter && known_after <= reach.field->first)
        return;
      reach.exact = false;
      if (part.op == Op::kElement || std::ranges::count(reach.seen, &node) != 0) return;
      reach.seen.push_back(&node);
      follow_future(node, reach);
    });
  }

  void follow_future(const Node& node, Reach& reach) {
    if (node.kind == Kind::kField) {
      const auto& field = node.as<Field>();
      for (const Expr* part :
           {field.lower, field.implied, field.upper, wishes_[field].low, wishes_[field].high})
        follow(part, reach);
    } else if (node.kind == Kind::kLoop) {
      follow(node.as<Loop>().count, reach);
      follow(node.as<Loop>().start, reach);
    } else if (node.kind == Kind::kBranch) {
      follow(node.as<Branch>().condition, reach);
    } else if (node.kind == Kind::kTally) {
      const auto& tally = node.as<Tally>();
      const bool running = encloses(tally.owner, *reach.field);
      if (!running || tally.op != Op::kAdd) follow(tally.term, reach);
      if (!running && tally.owner->kind == Kind::kLoop) follow(tally.owner->as<Loop>().count, reach);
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
    if (addend.factor <= 0 || node == nullptr || node->kind != Kind::kTally) return nullptr;
    const auto& tally = node->as<Tally>();
    return tally.op == Op::kAdd && tally.owner->kind == Kind::kLoop ? tally.owner : nullptr;
  }

  void find_budgets(const Demand& wanted, const Expr* condition) {
    if (condition->op == Op::kAnd) {
      find_budgets(wanted, condition->a);
      find_budgets(wanted, condition->b);
    }
    if (condition->op < Op::kLess) return;
    const Range limit{condition->op == Op::kEqual ? 0 : -kHuge, condition->op == Op::kLess ? -1 : 0};
    add_budgets(wanted, pool_.make(Op::kSubtract, condition->a, condition->b), limit, nullptr);
    add_budgets(wanted, pool_.make(Op::kSubtract, condition->b, condition->a), {-limit.high, -limit.low},
                nullptr);
  }

  /// Makes a budget for each loop over which `total` has a sum.
  void add_budgets(const Demand& wanted, const Expr* total, const Range& limit, const Budget* outer) {
    budget_parts_ += total->size;
    if (budget_parts_ > kMostBudgetParts) return;
    std::vector<Addend> addends;
    split(total, 1, addends);
    for (const Addend& first : addends) {
      gen_detail::count_work(1);
      const Block* loop = summed_loop(first);
      if (loop == nullptr || &*std::ranges::find(addends, loop, summed_loop) != &first) continue;
      if (!encloses(wanted.site->parent, *loop)) continue;
      Budget& budget = plan_.budgets_.emplace_back(Budget{.demand = &wanted,
                                                          .rest = pool_.constant(0),
                                                          .limit = limit,
                                                          .outer = outer,
                                                          .id = plan_.budgets_.size()});
      for (const Addend& addend : addends) {
        if (summed_loop(addend) != loop) {
          accumulate(budget.rest, addend.expr, addend.factor);
          continue;
        }
        accumulate(budget.spent, addend.expr, addend.factor);
        accumulate(budget.term, unless_skipped_zero(addend.expr->node->as<Tally>(), *loop), addend.factor);
      }
      spend(budget, *loop);
      add_budgets(wanted, budget.term, kEverything, &budget);
    }
  }

  /// The term of a tally, or 0 in a row that does not come to it.
  const Expr* unless_skipped_zero(const Tally& tally, const Block& loop) {
    const Expr* term = tally.term;
    for (const Block* above = tally.parent; above != &loop; above = above->parent) {
      term = pool_.make(Op::kChoose, pool_.variable(above), term, pool_.constant(0));
    }
    return term;
  }

  void spend(const Budget& budget, const Block& loop) {
    plan_.steps_[loop.id].budgets.push_back(&budget);
    for (const Field* field : format_.fields) {
      if (!encloses(&loop, *field)) continue;
      Reach reach{field};
      follow(budget.term, reach);
      if (!reach.found) continue;
      plan_.steps_[field->id].budgets.push_back(&budget);
      may_fail(*field);
    }
  }

  void settle(const Field& field) {
    Step& step = plan_.steps_[field.id];
    const Wish& wish = wishes_[field];
    plan_.relative_pins_ |= wish.relative;
    const auto varies = [&](const Expr* end) {
      return any_part(
          end, [&](const Expr& part) { return part.op == Op::kVariable && varies_in(&part, *field.scope); });
    };
    step.steady = field.steady && !varies(wish.low) && !varies(wish.high);
    step.free = step.steady && step.guards.empty() && step.budgets.empty();
    const bool ruled = field.distinct || field.order != Field::Order::kAny;
    if (ruled && !(step.free && field.parent == field.loop)) may_fail(field);
  }

  /// Notes a node whose cell lives on from one row to the next in the loops around it.
  void carry(const Node& node) {
    const Node* changed = node.kind == Kind::kCounter ? node.as<Counter>().target : &node;
    const bool ordered = node.kind == Kind::kField && node.as<Field>().order != Field::Order::kAny;
    if (!ordered && node.kind != Kind::kCounter && node.kind != Kind::kTally) return;
    for (const Block* above = node.parent; above != nullptr; above = above->parent) {
      std::vector<const Node*>& carried = plan_.steps_[above->id].carried;
      if (std::ranges::count(carried, changed) == 0) carried.push_back(changed);
    }
  }

  Plan& plan_;
  ExprPool& pool_;
  const Format& format_;
  const Wishes& wishes_;
  State state_;
  Forecast forecast_;
  std::size_t budget_parts_ = 0;
};

Plan::Plan(const Format& format, const Wishes& wishes) : steps_(format.nodes.size()) {
  Builder(*this, format, wishes).build();
}

}  // namespace gavel::input
