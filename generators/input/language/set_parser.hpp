#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "generators/input/language/name_parser.hpp"

namespace gavel::input {

/// Parses what an expression says of sets and of their members, which may be whole strings.
class SetParser : public NameParser {
 public:
  using NameParser::NameParser;

 protected:
  const Counter* counter_named(std::string_view name) const {
    const Name* found = find_visible(name);
    const bool counter =
        found != nullptr && found->node != nullptr && found->node->kind == NodeKind::kCounter;
    return counter ? &found->node->as<Counter>() : nullptr;
  }

  Counter* set_named(std::string_view name) const {
    const Counter* counter = counter_named(name);
    return counter != nullptr && counter->is_set() ? static_cast<Counter*>(find_visible(name)->node)
                                                   : nullptr;
  }

  /// An array or a repeated value whose repetitions have ended, and whose block is still open.
  const Field* finished_array(std::string_view name) const {
    for (auto known = names_.rbegin(); known != names_.rend(); ++known) {
      if (known->name != name || known->node == nullptr || known->node->kind != NodeKind::kField) continue;
      const Loop* scope = known->node->as<Field>().scope;
      if (scope != nullptr && !builder_.is_open(scope) && builder_.is_open(scope->parent))
        return &known->node->as<Field>();
    }
    return nullptr;
  }

  Counter& make_change(const Counter& set, Counter::Role role, const Expr* value, std::size_t start) {
    Counter& change = builder_.make<Counter>(start, set.text);
    change.role = role;
    change.target = &set;
    change.value = value;
    return change;
  }

  /// Makes `set`, which is not in the tree yet, take in the values of `array`.
  void collect(Counter& set, const Field& array) {
    set.parts = 1;
    set.decimals = array.decimals;
    builder_.insert_before(*array.scope, set);
    const Expr* value = value_of(array, pool_.variable(&array));
    builder_.insert_after(&array, make_change(set, Counter::Role::kInsert, value, set.offset));
  }

  /// Reads the name of a set, or of an array, which stands for the set of its values.
  Counter& read_set() {
    const std::size_t start = scanner_->here();
    const std::string name = scanner_->name("a set");
    if (Counter* set = set_named(name)) return *set;
    const Field* array = finished_array(name);
    if (array == nullptr)
      scanner_->fail_at(start, in_quotes(name) + " is not a set or an array",
                        "declare it first: set " + name);
    for (const auto& node : grammar_.nodes) {
      if (node->kind == NodeKind::kCounter && node->as<Counter>().array == array)
        return static_cast<Counter&>(*node);
    }
    Counter& set = builder_.make<Counter>(start, name);
    set.role = Counter::Role::kSet;
    set.array = array;
    collect(set, *array);
    return set;
  }

  /// Checks that a value, or a pair, is of the same kind as the others of `set`.
  void expect_member(Counter& set, Term first, Term second, std::size_t start) {
    const int parts = second.expr == nullptr ? 1 : 2;
    const bool text = first.expr->op == Op::kTextOf;
    if (set.parts == 0) set.holds_strings = text;
    if (set.holds_strings != text || (text && parts == 2))
      scanner_->fail_at(start, "a set holds only strings, or only numbers and letters");
    if (set.parts == 0) set.decimals = first.decimals;
    if (set.parts == 0) set.parts = parts;
    if (set.parts != parts)
      scanner_->fail_at(start, in_quotes(set.text) + (parts == 1 ? " holds pairs" : " holds single values"));
    if (first.decimals != set.decimals || (parts == 2 && second.decimals != set.decimals))
      scanner_->fail_at(start, "the members of " + in_quotes(set.text) + " have one number of decimals");
  }

  /// The string whose letters `term` stands for, or null.
  static const Field* string_in(Term term) {
    const bool letters = term.expr->op == Op::kSymbol && term.expr->a->op == Op::kVariable;
    return letters && is_string(term.expr->node->as<Field>()) ? &term.expr->node->as<Field>() : nullptr;
  }

  Term text_of(const Field& string) {
    if (string.hidden) scanner_->fail("a hidden string can be used only letter by letter");
    static_cast<Field&>(*grammar_.nodes[string.id]).stored = true;
    return {pool_.of_node(Op::kTextOf, &string, pool_.constant(0))};
  }

  void compare_whole_strings(Term& a, Term& b) override {
    const Field* first = string_in(a);
    const Field* second = string_in(b);
    if (first == nullptr || second == nullptr || first == second) return;
    a = text_of(*first);
    b = text_of(*second);
  }

  Term member_of(Term first, Term second) override {
    const std::size_t start = scanner_->here();
    Counter& set = read_set();
    if (set.array == nullptr && string_in(first) != nullptr) first = text_of(*string_in(first));
    expect_member(set, first, second, start);
    return {pool_.of_node(Op::kMember, &set, first.expr, second.expr)};
  }

  const Expr* extreme_of(const Counter& set, bool greatest) {
    return pool_.of_node(Op::kExtreme, &set, pool_.constant(greatest ? 1 : 0));
  }

  Term of_set(const std::string& function, std::size_t start) {
    Counter& set = read_set();
    if (function == "len" || function == "count") return {pool_.variable(&set)};
    if (set.holds_strings) scanner_->fail_at(start, "a set of strings has only a len()");
    if (function == "sum") scanner_->fail_at(start, "a set has no sum", "keep a running total in a 'var'");
    return {extreme_of(set, function == "max"), set.decimals};
  }
};

}  // namespace gavel::input
