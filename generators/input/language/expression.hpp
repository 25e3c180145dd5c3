#pragma once

#include <cstddef>
#include <deque>

#include "generators/input/language/arithmetic.hpp"

namespace gavel::input {

struct Node;

/// An expression over integers. True is 1 and false is 0. A real is held as a whole number of units of its
/// last decimal place, so 0.25 with three decimals is 250.
struct Expr {
  Op op = Op::kConstant;
  const Node* node = nullptr;
  const Expr* a = nullptr;
  const Expr* b = nullptr;
  const Expr* c = nullptr;
  std::size_t size = 1;  ///< The number of nodes in this expression's tree.
  Int value = 0;

  bool is_constant() const { return op == Op::kConstant; }
};

/// Whether `test` holds for `expr` or for any part of it.
template <class Test>
bool any_part(const Expr* expr, const Test& test) {
  return expr != nullptr &&
         (test(*expr) || any_part(expr->a, test) || any_part(expr->b, test) || any_part(expr->c, test));
}

template <class Visit>
void each_part(const Expr* expr, const Visit& visit) {
  any_part(expr, [&](const Expr& part) {
    visit(part);
    return false;
  });
}

inline bool mentions(const Expr* expr, const Node* node) {
  return any_part(expr, [&](const Expr& part) { return part.node == node; });
}

inline bool same(const Expr* x, const Expr* y) {
  return x == y || (x != nullptr && y != nullptr && x->op == y->op && x->node == y->node &&
                    x->value == y->value && same(x->a, y->a) && same(x->b, y->b) && same(x->c, y->c));
}

/// Owns expressions, and folds those that are constant.
class ExprPool {
 public:
  const Expr* constant(Int value) {
    Expr& expr = all_.emplace_back();
    expr.value = value;
    return &expr;
  }

  const Expr* variable(const Node* node) { return of_node(Op::kVariable, node); }

  const Expr* of_node(Op op, const Node* node, const Expr* a = nullptr, const Expr* b = nullptr,
                      const Expr* c = nullptr) {
    std::size_t size = 1;
    for (const Expr* part : {a, b, c}) size += part == nullptr ? 0 : part->size;
    return &all_.emplace_back(Expr{op, node, a, b, c, size, 0});
  }

  const Expr* make(Op op, const Expr* a, const Expr* b = nullptr, const Expr* c = nullptr) {
    if (op == Op::kChoose && a->is_constant()) return a->value != 0 ? b : c;
    Int folded = 0;
    if (op > Op::kOr && a->is_constant() && (b == nullptr || b->is_constant()) &&
        apply(op, a->value, b == nullptr ? 0 : b->value, folded) == nullptr) {
      return constant(folded);
    }
    return of_node(op, nullptr, a, b, c);
  }

  const Expr* make(Op op, const Expr* a, Int b) { return make(op, a, constant(b)); }

  const Expr* plus(const Expr* a, Int b) { return b == 0 ? a : make(Op::kAdd, a, b); }

  // In these two, null stands for true.
  const Expr* both(const Expr* a, const Expr* b) {
    return a == nullptr ? b : b == nullptr ? a : make(Op::kAnd, a, b);
  }
  const Expr* implies(const Expr* a, const Expr* b) {
    return a == nullptr || b == nullptr ? b : make(Op::kOr, make(Op::kNot, a), b);
  }

  const Expr* between(const Expr* low, const Expr* value, const Expr* high) {
    return both(make(Op::kLessEqual, low, value), make(Op::kLessEqual, value, high));
  }

  /// A copy of `expr` in which each part stands replaced by what `replace` gives for it, unless that is null.
  template <class Replace>
  const Expr* replaced(const Expr* expr, const Replace& replace) {
    if (expr == nullptr) return nullptr;
    if (const Expr* other = replace(*expr)) return other;
    if (expr->a == nullptr) return expr;
    const Expr* a = replaced(expr->a, replace);
    const Expr* b = replaced(expr->b, replace);
    const Expr* c = replaced(expr->c, replace);
    return expr->op >= Op::kChoose ? make(expr->op, a, b, c) : of_node(expr->op, expr->node, a, b, c);
  }

 private:
  std::deque<Expr> all_;
};

}  // namespace gavel::input
