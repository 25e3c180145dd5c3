#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "generators/input/language/grammar_builder.hpp"

namespace gavel::input {

/// An index that belongs to no loop, as the i of `require a[i] != i`.
struct FreeIndex {
  std::string name;
  const Expr* low = nullptr;  ///< Null if no range is written for it.
  const Expr* high = nullptr;
};

inline bool has_free_index(const Expr* expr) {
  return any_part(expr, [](const Expr& part) { return part.op == Op::kFreeIndex; });
}

inline bool is_freely_indexed(const Expr& part) { return part.op == Op::kElement && has_free_index(&part); }

/// Turns a condition with free indices into nodes. The rule itself is a nest of loops without text, which
/// stands after the arrays. Copies of it also go inside the last array, where they test each element against
/// those before it, so that the sampler meets the rule as it goes and a file is refused at the right value.
class IndexRule {
 public:
  IndexRule(Grammar& grammar, GrammarBuilder& builder, std::vector<FreeIndex> indices, const Expr* condition,
            std::size_t offset, std::string text)
      : pool_(grammar.pool),
        builder_(builder),
        indices_(std::move(indices)),
        condition_(condition),
        offset_(offset),
        text_(std::move(text)) {
    each_part(condition, [&](const Expr& part) {
      if (!is_freely_indexed(part)) return;
      elements_.push_back(&part);
      if (last_ == nullptr || part.node->first > last_->first) last_ = &part.node->as<Field>();
    });
    std::stable_partition(elements_.begin(), elements_.end(),
                          [&](const Expr* e) { return e->node == last_; });
    used_.resize(indices_.size());
    for (std::size_t k = indices_.size(); k-- > 0;) {
      used_[k] = uses(condition, k);
      for (std::size_t later = k + 1; later < indices_.size(); ++later)
        used_[k] |= used_[later] && (uses(indices_[later].low, k) || uses(indices_[later].high, k));
      if (used_[k] != 0 && indices_[k].low == nullptr) take_range_from_an_array(k);
    }
  }

  /// An index that has no range, because none is written and it indexes no array. Null if there is none.
  const FreeIndex* index_without_range() const {
    for (std::size_t k = 0; k < indices_.size(); ++k) {
      if (used_[k] != 0 && indices_[k].low == nullptr) return &indices_[k];
    }
    return nullptr;
  }

  /// An expression that reads all that the rule reads.
  const Expr* all_parts() const {
    const Expr* all = condition_;
    for (std::size_t k = 0; k < indices_.size(); ++k) {
      if (used_[k] != 0) all = pool_.both(all, pool_.both(indices_[k].low, indices_[k].high));
    }
    return all;
  }

  /// The whole rule, which is not in the tree yet.
  Node& after_the_arrays(std::optional<std::size_t> observed) {
    // Where a range is not written, it leaves out the indices at which a neighbour such as a[i+1] is missing.
    const Expr* guard = !has_implied_range_ ? nullptr : defined(condition_, [&](const Expr& element) {
      return has_free_index(&element) && !is_indirect(element) ? exists(element) : nullptr;
    });
    return nested(pool_.implies(guard, condition_), Values(indices_.size()), observed);
  }

  void add_to_the_last_array() {
    if (last_ == nullptr || any_part(all_parts(), [&](const Expr& part) { return !is_known_in_time(part); }))
      return;
    for (auto element = elements_.begin(); element != elements_.end(); ++element) {
      const auto is_same = [&](const Expr* other) { return same_place(*other, **element); };
      if (scope_of(**element) == last_->scope && std::none_of(elements_.begin(), element, is_same))
        add_copy_for(**element);
    }
  }

 private:
  using Values = std::vector<const Expr*>;

  static const Loop* scope_of(const Expr& element) { return element.node->as<Field>().scope; }

  static bool same_place(const Expr& x, const Expr& y) {
    return x.op == Op::kElement && scope_of(x) == scope_of(y) && same(x.a, y.a) && same(x.b, y.b);
  }

  static bool uses(const Expr* expr, std::size_t k) {
    return any_part(expr,
                    [&](const Expr& part) { return part.op == Op::kFreeIndex && part.a->value == Int{k}; });
  }

  /// Whether another element gives its index, as in a[p[i]].
  static bool is_indirect(const Expr& element) {
    const auto is_element = [](const Expr& part) { return part.op == Op::kElement; };
    return any_part(element.a, is_element) || any_part(element.b, is_element);
  }

  /// 1 or -1 if `expr` is index `k`, or its negation, plus something that has no free index. Otherwise 0.
  static int slope(const Expr* expr, std::size_t k) {
    if (expr->op == Op::kFreeIndex) return uses(expr, k) ? 1 : 0;
    if (expr->op != Op::kAdd && expr->op != Op::kSubtract) return 0;
    if (!has_free_index(expr->b)) return slope(expr->a, k);
    return has_free_index(expr->a) ? 0 : slope(expr->b, k) * (expr->op == Op::kAdd ? 1 : -1);
  }

  /// Each index of an element, with the loop that it runs over.
  static std::vector<std::pair<const Expr*, const Loop*>> dimensions(const Expr& element) {
    const auto& field = element.node->as<Field>();
    if (element.b == nullptr) return {{element.a, field.scope}};
    return {{element.a, field.scope}, {element.b, field.loop}};
  }

  const Expr* last_index(const Loop& loop) {
    return pool_.plus(pool_.make(Op::kAdd, loop.start, loop.count), -1);
  }

  void take_range_from_an_array(std::size_t k) {
    has_implied_range_ = true;
    for (const bool plain : {true, false}) {
      for (const Expr* element : elements_) {
        for (const auto& [index, loop] : dimensions(*element)) {
          if (!uses(index, k) || is_indirect(*element) || (plain && index->op != Op::kFreeIndex)) continue;
          indices_[k].low = loop->start;
          indices_[k].high = last_index(*loop);
          return;
        }
      }
    }
  }

  const Expr* exists(const Expr& element) {
    const Expr* all = nullptr;
    for (const auto& [index, loop] : dimensions(element))
      all = pool_.both(all, pool_.between(loop->start, index, last_index(*loop)));
    return all;
  }

  /// Whether an element of the last array's loop has been read when the present one has.
  const Expr* has_been_read(const Expr& element) {
    const Expr* row = pool_.variable(last_->scope);
    if (element.b == nullptr) return pool_.between(last_->scope->start, element.a, row);
    const Expr* in_this_row = pool_.make(Op::kLessEqual, element.b, pool_.variable(last_->loop));
    const Expr* before = pool_.implies(pool_.make(Op::kEqual, element.a, row), in_this_row);
    return pool_.both(pool_.both(pool_.make(Op::kLessEqual, element.a, row), before), exists(element));
  }

  /// The condition under which evaluating `expr` reads only elements that meet `test`. Null stands for true.
  template <class Test>
  const Expr* defined(const Expr* expr, const Test& test) {
    if (expr == nullptr) return nullptr;
    const Expr* first = defined(expr->a, test);
    const Expr* second = defined(expr->b, test);
    if (expr->op == Op::kElement) second = pool_.both(second, test(*expr));
    if (expr->op == Op::kAnd || expr->op == Op::kChoose) second = pool_.implies(expr->a, second);
    if (expr->op != Op::kOr && expr->op != Op::kChoose) return pool_.both(first, second);
    const Expr* otherwise = pool_.make(Op::kNot, expr->a);
    if (expr->op == Op::kOr) return pool_.both(first, pool_.implies(otherwise, second));
    return pool_.both(first, pool_.both(second, pool_.implies(otherwise, defined(expr->c, test))));
  }

  bool is_known_in_time(const Expr& part) const {
    const Node* node = part.node;
    if (node == nullptr || part.op == Op::kSymbol || part.op == Op::kLengthOf) return true;
    if (node->kind == NodeKind::kCounter && node->as<Counter>().array == nullptr) return false;
    if (node->kind == NodeKind::kCounter) node = node->as<Counter>().array->scope;
    if (part.op == Op::kTextOf) return node->last < last_->scope->first;
    if (node->kind == NodeKind::kLoop) return encloses(node, *last_);
    if (node->kind == NodeKind::kAggregate) node = node->as<Aggregate>().owner;
    if (part.op == Op::kElement) node = scope_of(part);
    if (node == last_->scope && part.op == Op::kElement) return part.node->first <= last_->first;
    return node->last < last_->first && encloses(node->parent, *last_);
  }

  const Expr* with(const Expr* expr, const Values& values) {
    return pool_.replaced(expr, [&](const Expr& part) {
      return part.op == Op::kFreeIndex ? values[static_cast<std::size_t>(part.a->value)] : nullptr;
    });
  }

  /// A check of `condition`, inside a loop for each index that `values` does not give.
  Node& nested(const Expr* condition, Values values, std::optional<std::size_t> observed) {
    Check& check = builder_.make<Check>(offset_, text_);
    Node* outermost = &check;
    Loop* innermost = nullptr;
    const Expr* in_range = nullptr;
    for (std::size_t k = 0; k < indices_.size(); ++k) {
      if (used_[k] == 0) continue;
      const Expr* low = with(indices_[k].low, values);
      const Expr* high = with(indices_[k].high, values);
      if (values[k] != nullptr) {
        in_range = pool_.both(in_range, pool_.between(low, values[k], high));
      } else {
        Loop& loop = builder_.make<Loop>(offset_, text_);
        loop.index_name = indices_[k].name;
        loop.start = low;
        loop.count = pool_.make(Op::kMax, pool_.plus(pool_.make(Op::kSubtract, high, low), 1), Int{0});
        values[k] = pool_.variable(&loop);
        if (innermost == nullptr) outermost = &loop;
        if (innermost != nullptr) GrammarBuilder::nest(*innermost, loop);
        innermost = &loop;
      }
      check.indices.emplace_back(indices_[k].name, values[k]);
    }
    if (innermost != nullptr) GrammarBuilder::nest(*innermost, check);
    check.condition = pool_.implies(in_range, with(condition, values));
    check.observed = observed;
    return *outermost;
  }

  /// Adds the rule for the indices at which `element` is the value that has just been read.
  void add_copy_for(const Expr& element) {
    Values values(indices_.size());
    const Values zeros(indices_.size(), pool_.constant(0));
    const Expr* is_present = nullptr;
    for (const auto& [index, loop] : dimensions(element)) {
      const Expr* now = pool_.variable(loop);
      std::size_t k = 0;
      while (k < values.size() && (values[k] != nullptr || slope(index, k) == 0)) ++k;
      if (k == values.size()) {
        is_present = pool_.both(is_present, pool_.make(Op::kEqual, index, now));
      } else if (index->op == Op::kFreeIndex) {
        values[k] = now;
      } else {
        const Expr* rest = with(index, zeros);
        values[k] =
            slope(index, k) > 0 ? pool_.make(Op::kSubtract, now, rest) : pool_.make(Op::kSubtract, rest, now);
      }
    }
    if (is_indirect(element) || values == Values(values.size())) return;
    const Expr* condition = pool_.replaced(condition_, [&](const Expr& part) {
      return same_place(part, element) ? pool_.variable(part.node) : nullptr;
    });
    const Expr* guard = defined(condition, [&](const Expr& other) {
      return scope_of(other) == last_->scope ? has_been_read(other) : exists(other);
    });
    builder_.insert_after(last_, nested(pool_.implies(pool_.both(is_present, guard), condition), values, {}));
  }

  ExprPool& pool_;
  GrammarBuilder& builder_;
  std::vector<FreeIndex> indices_;
  const Expr* condition_;
  std::size_t offset_;
  std::string text_;
  std::vector<const Expr*> elements_;  ///< Those with a free index; the last array's come first.
  const Field* last_ = nullptr;
  std::vector<char> used_;
  bool has_implied_range_ = false;
};

}  // namespace gavel::input
