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

 private:
  std::deque<Expr> all_;
};

}  // namespace gavel::input
