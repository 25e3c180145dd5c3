#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "generators/input/language/set_parser.hpp"

namespace gavel::input {

/// Parses `sum`, `count`, `min` and `max`. A variable inside a closed block has many values, so a term that
/// names it is moved into that block, where it is worked out for each of them.
class AggregateParser : public SetParser {
 public:
  using SetParser::SetParser;

 protected:
  Aggregate& add_aggregate(Op op, const Expr* term, const Node& site, Block& owner) {
    Aggregate& aggregate = builder_.make<Aggregate>(site.offset, site.text);
    aggregate.op = op;
    aggregate.term = term;
    aggregate.owner = &owner;
    owner.aggregates.push_back(&aggregate);
    builder_.insert_after(&site, aggregate);
    return aggregate;
  }

  /// Makes the free indices of `expr` those of `array`, so that `expr` has a value at each of its elements.
  const Expr* at_each_element(const Expr* expr, const Field& array) {
    expr = pool_.replaced(expr, [&](const Expr& part) -> const Expr* {
      if (part.op != Op::kFreeIndex) return nullptr;
      const bool column = free_indices_[static_cast<std::size_t>(part.a->value)].name == "j";
      return pool_.variable(column ? array.loop : array.scope);
    });
    return pool_.replaced(expr, [&](const Expr& part) {
      const bool present = part.op == Op::kElement && part.node->as<Field>().scope == array.scope &&
                           part.a->op == Op::kVariable && part.a->node == array.scope &&
                           (part.b == nullptr || (part.b->op == Op::kVariable && part.b->node == array.loop));
      return present ? pool_.variable(part.node) : nullptr;
    });
  }

  /// The term of a sum such as `sum(a[i]*b[i])`, whose index runs over the last of those arrays.
  const Expr* summed_over_index(const Clause& clause) {
    const Field* last = nullptr;
    each_part(clause.term.expr, [&](const Expr& part) {
      if (is_freely_indexed(part) && (last == nullptr || part.node->first > last->first))
        last = field_in(part);
    });
    if (last == nullptr || is_quantified_) {
      scanner_->fail_at(clause.start, "the index in " + in_quotes(clause.text) + " must run over its array",
                        "write it as in sum(a[i]*b[i]), or keep a total in a 'var'");
    }
    return at_each_element(clause.term.expr, *last);
  }

  Term aggregate(const std::string& name, std::size_t start) {
    const Op op = name == "min" ? Op::kMin : name == "max" ? Op::kMax : Op::kAdd;
    std::vector<Clause> clauses;
    const std::size_t free_before = free_indices_.size();
    read_clause([&] { return expression(); }, clauses);
    Term total;
    for (Clause& clause : clauses) {
      if (has_free_index(clause.term.expr)) clause.term.expr = summed_over_index(clause);
      if (name == "count") clause.term = {pool_.make(Op::kNot, pool_.make(Op::kNot, clause.term.expr))};
      const Term part{aggregate_outwards(op, clause, start), clause.term.decimals};
      total = total.expr == nullptr ? part : combine(op, total, part);
    }
    free_indices_.resize(free_before);
    return total;
  }

  /// Adds an aggregate to each closed loop around the clause's values, from the innermost outwards. Each
  /// takes in the result of the one inside it. Returns the outermost result.
  const Expr* aggregate_outwards(Op op, const Clause& clause, std::size_t start) {
    const Expr* term = clause.term.expr;
    const Node* site = repeated_site(clause);
    const bool in_open_loop = any_part(term, [&](const Expr& part) {
      const Node* node = ready_after(part);
      return node != nullptr && loop_around(*node) != nullptr;
    });
    if (site == nullptr && in_open_loop) {
      if (!in_requirement_) {
        scanner_->fail_at(start, "the repetitions of " + in_quotes(clause.text) + " have not ended here",
                          "keep a running total in a 'var'");
      }
      too_early_ = true;
    }
    while (site != nullptr && !builder_.is_open(site->parent)) {
      Block* owner = site->parent;
      while (owner->kind != NodeKind::kLoop && !builder_.is_open(owner->parent)) owner = owner->parent;
      Aggregate& aggregate = add_aggregate(op, term, *site, *owner);
      aggregate.text = scanner_->since(start) + ")";
      aggregate.decimals = clause.term.decimals;
      term = pool_.variable(&aggregate);
      site = owner;
    }
    return term;
  }

  /// The node that a walk must pass before this part of an expression has a value; null if there is none.
  const Node* ready_after(const Expr& part) const {
    const Node* node = part.node;
    if (node == nullptr || part.op == Op::kSymbol) return nullptr;
    if (node->kind == NodeKind::kCounter && node->as<Counter>().array != nullptr)
      return node->as<Counter>().array->scope;
    if (node->kind == NodeKind::kAggregate) return node->as<Aggregate>().owner;
    if (part.op == Op::kTextOf) return node->as<Field>().scope;
    if (part.op == Op::kElement && !builder_.is_open(node->as<Field>().scope)) return node->as<Field>().scope;
    if (node->kind != NodeKind::kLoop) return node;
    return part.op == Op::kVariable || builder_.is_open(&node->as<Loop>()) ? nullptr : node;
  }

  template <class Filter>
  const Node* last_needed(const Expr* expr, const Filter& filter) const {
    const Node* last = nullptr;
    each_part(expr, [&](const Expr& part) {
      const Node* node = ready_after(part);
      if (node != nullptr && filter(*node) && (last == nullptr || node->last > last->last)) last = node;
    });
    return last;
  }

  const Node* last_closed(const Expr* expr) const {
    return last_needed(expr, [&](const Node& node) { return !builder_.is_open(node.parent); });
  }

  /// If the clause has many values, the node in a closed block after which each of them is known. Null if the
  /// clause has one value.
  const Node* repeated_site(const Clause& clause) const {
    const Node* site = last_closed(clause.term.expr);
    if (site == nullptr) return nullptr;
    const Node* unavailable = last_needed(clause.term.expr, [&](const Node& node) {
      return node.kind == NodeKind::kCounter || node.last > site->last || !encloses(node.parent, *site);
    });
    const bool reads_later_index = any_part(clause.term.expr, [&](const Expr& part) {
      return part.op == Op::kVariable && part.node->kind == NodeKind::kLoop && !encloses(part.node, *site);
    });
    if (unavailable != nullptr || reads_later_index) {
      scanner_->fail_at(
          clause.start,
          "in " + in_quotes(clause.text) + ", not all is known at each value of " + in_quotes(site->text),
          reads_later_index ? "use 'each' to bound how often values occur, or indices: require a[i] != b[j]"
                            : "use min() or max() of it, or indices: require a[i] < b[i]");
    }
    return site;
  }
};

}  // namespace gavel::input
