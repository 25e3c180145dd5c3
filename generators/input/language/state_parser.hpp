#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "generators/input/language/structure_parser.hpp"

namespace gavel::input {

/// Reads the items that declare a set, or that change a set or a `var`. None has text in the input.
class StateParser : public StructureParser {
 public:
  using StructureParser::StructureParser;

 protected:
  /// Reads the rest of `set S`, `set S = a` or `set S = 1..n`.
  void declare_set(bool multiset) {
    const std::size_t start = scanner_->here();
    Counter& set = builder_.make<Counter>(start, new_name());
    set.role = multiset ? Counter::Role::kMultiset : Counter::Role::kSet;
    set.undirected = scanner_->accept_word("undirected");
    if (set.undirected) set.parts = 2;
    const bool filled = !set.undirected && scanner_->accept("=");
    const std::size_t value_at = scanner_->here();
    const std::string_view name = filled ? scanner_->peek_name() : "";
    const Field* array = scanner_->accept(name) && at_end_of_statement() ? finished_array(name) : nullptr;
    if (array != nullptr) {
      if (array->scope->parent != builder_.innermost())
        scanner_->fail_at(value_at, "declare the set in the same block as " + in_quotes(name));
      collect(set, *array);
    } else {
      builder_.append(set);
      scanner_->go_to(value_at);
      if (filled) fill_from_range(set);
    }
    declare(set.text, &set);
  }

  /// Reads `S.insert(x)`, `S.erase(u, v)`, `S += x` or `S -= x`, if one comes next.
  bool change_of_set() {
    const std::size_t start = scanner_->here();
    const std::string_view name = scanner_->peek_name();
    Counter* set = set_named(name.substr(0, name.find('.')));
    if (set == nullptr) return false;
    scanner_->accept(set->text);
    const bool called = name.size() > set->text.size();
    const auto accept_either = [&](const char* a, const char* b) {
      return name == set->text + a ? scanner_->accept(a) : name == set->text + b && scanner_->accept(b);
    };
    const bool inserts = called ? accept_either(".insert", ".add") : scanner_->accept("+=");
    if (!inserts && !(called ? accept_either(".erase", ".remove") : scanner_->accept("-=")))
      scanner_->fail_at(start, "a set changes by " + set->text + ".insert(x) or " + set->text + ".erase(x)");
    if (called) scanner_->expect("(");
    const Term first = member();
    const Term second = called && scanner_->accept(",") ? expression() : Term();
    if (called) scanner_->expect(")");
    expect_member(*set, first, second, start);
    const Counter::Role role = inserts ? Counter::Role::kInsert : Counter::Role::kErase;
    builder_.append(make_change(*set, role, first.expr, start)).second = second.expr;
    return true;
  }

  void assignment(const Counter& target) {
    Counter& change = builder_.make<Counter>(scanner_->here(), target.text);
    scanner_->accept(target.text);
    const bool adds = scanner_->accept("+=");
    const bool subtracts = !adds && scanner_->accept("-=");
    if (!adds && !subtracts) scanner_->expect("=");
    Term term = expression();
    if (adds || subtracts)
      term = combine(adds ? Op::kAdd : Op::kSubtract, {pool_.variable(&target), target.decimals}, term);
    if (term.decimals > target.decimals)
      scanner_->fail_at(change.offset, in_quotes(target.text) + " cannot hold so many decimals");
    change.target = &target;
    change.value = rescale(term, target.decimals);
    builder_.append(change);
  }

 private:
  /// Reads an expression, or the name of a whole string.
  Term member() {
    const std::size_t start = scanner_->here();
    const std::string_view name = scanner_->peek_name();
    const Field* array = finished_array(name);
    if (array != nullptr && is_string(*array) && scanner_->accept(name) && !scanner_->sees("["))
      return text_of(*array);
    scanner_->go_to(start);
    return expression();
  }

  void fill_from_range(Counter& set) {
    const std::size_t start = scanner_->here();
    const Expr* first = whole();
    scanner_->expect("..", "a set starts empty, as an array, or as a range such as 1..n");
    const Loop& loop =
        open_loop(start, set.text, first, pool_.plus(pool_.make(Op::kSubtract, whole(), first), 1));
    set.parts = 1;
    builder_.append(make_change(set, Counter::Role::kInsert, pool_.variable(&loop), start));
    builder_.close();
  }
};

}  // namespace gavel::input
