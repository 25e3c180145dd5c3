#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "checkers/word_list.hpp"
#include "generators/input/language/expression_parser.hpp"
#include "generators/input/language/grammar_builder.hpp"
#include "generators/input/language/index_rule.hpp"

namespace gavel::input {

/// Parses expressions that name what a description has declared so far: variables, elements and aggregates. A
/// variable inside a closed block has many values, so a condition on it is moved into that block, where it is
/// tested for each of them.
class NameParser : public ExpressionParser {
 public:
  NameParser(Scanner& scanner, Grammar& grammar)
      : ExpressionParser(scanner, grammar.pool), grammar_(grammar), builder_(grammar) {}

 protected:
  void add_check(const Expr* condition, std::size_t start, const std::string& text) {
    builder_.append(builder_.make<Check>(start, text)).condition = condition;
  }

  /// Reads a name that no visible declaration uses yet.
  std::string new_name() {
    const std::size_t start = scanner_->here();
    std::string name = scanner_->name("a name", "the name comes first, as in int n 1..100 or graph g[n, m]");
    if (name.find('.') != std::string::npos) scanner_->fail_at(start, "a name cannot contain '.'");
    if (find_visible(name) != nullptr) scanner_->fail_at(start, in_quotes(name) + " is already declared");
    return name;
  }

  /// Makes `name` stand for `node`, which is a field, a counter or a graph. For a `let`, `node` is null and
  /// the name stands for `term`.
  void declare(std::string name, Node* node, Term term = {}) {
    names_.push_back({std::move(name), node, term, builder_.innermost()});
  }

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

  const Expr* value_of(const Field& field, const Expr* raw) {
    return field.symbols.empty() ? raw : pool_.of_node(Op::kSymbol, &field, raw);
  }

  Aggregate& add_aggregate(Op op, const Expr* term, const Node& site, Block& owner) {
    Aggregate& aggregate = builder_.make<Aggregate>(site.offset, site.text);
    aggregate.op = op;
    aggregate.term = term;
    aggregate.owner = &owner;
    owner.aggregates.push_back(&aggregate);
    builder_.insert_after(&site, aggregate);
    return aggregate;
  }

  Grammar& grammar_;
  GrammarBuilder builder_;

  struct Name {
    std::string name;
    Node* node;
    Term term;
    const Block* block;  ///< The block in which it was declared.
  };

  struct Clause {
    Term term;
    std::size_t start;
    std::string text;
  };

  /// When several closed blocks declare the same name, a clause that uses it is read once for each
  /// declaration.
  struct Meanings {
    std::size_t chosen = 0;
    std::size_t count = 1;
  };

  template <class Read>
  void read_clause(const Read& read, std::vector<Clause>& clauses) {
    const std::size_t start = scanner_->here();
    const std::optional<Meanings> outer = std::exchange(meanings_, Meanings{});
    for (; meanings_->chosen < meanings_->count; ++meanings_->chosen) {
      scanner_->go_to(start);
      const Term term = read();
      clauses.push_back({term, start, scanner_->since(start)});
    }
    meanings_ = outer;
  }

  const Name* find_visible(std::string_view name) const {
    const auto found = std::find_if(names_.begin(), names_.end(), [&](const Name& known) {
      return known.name == name && builder_.is_open(known.block);
    });
    return found == names_.end() ? nullptr : &*found;
  }

  const Name& look_up(const std::string& name, std::size_t start) {
    if (const Name* found = find_visible(name)) return *found;
    std::vector<const Name*> closed;
    for (const Name& other : names_) {
      if (other.name == name && other.node != nullptr && other.node->kind == NodeKind::kField)
        closed.push_back(&other);
    }
    if (closed.empty()) scanner_->fail_at(start, "unknown name " + in_quotes(name), hint_for_unknown(name));
    if (!meanings_) return *closed.back();
    meanings_->count = std::max(meanings_->count, closed.size());
    return *closed[std::min(meanings_->chosen, closed.size() - 1)];
  }

  std::string hint_for_unknown(const std::string& name) const {
    if (name == "i") return "an index exists in the bounds of an array, in 'repeat' and in 'require'";
    if (is_one_of(name, {"sum", "count", "len", "min", "max"})) return "write " + name + "(...)";
    std::vector<std::string> known;
    for (const Name& other : names_) {
      if (other.name.substr(other.name.find('.') + 1) == name && other.name != name)
        return "write " + other.name;
      if (other.name != name && !is_one_of(other.name, known)) known.push_back(other.name);
    }
    return known.empty() ? "only earlier values can be named" : suggestion(name, known);
  }

  const Loop* loop_with_index(const std::string& name) const {
    for (const Block* block = builder_.innermost(); block != nullptr; block = block->parent) {
      if (block->kind == NodeKind::kLoop && block->as<Loop>().index_name == name) return &block->as<Loop>();
    }
    return nullptr;
  }

  /// The index of a loop, or a free index. An undeclared `i` or `j` is free in a condition and in a sum.
  const Expr* index_named(const std::string& name, std::size_t start) {
    const auto has_name = [&](const auto& known) { return known.name == name; };
    auto free = std::find_if(free_indices_.begin(), free_indices_.end(), has_name);
    if (free == free_indices_.end()) {
      if (find_visible(name) != nullptr) return nullptr;
      if (const Loop* loop = loop_with_index(name)) {
        if (name == "i") outer_index_at_ = start;
        return pool_.variable(loop);
      }
      const auto is_field = [&](const Name& known) {
        return has_name(known) && known.node != nullptr && known.node->kind == NodeKind::kField;
      };
      if (!meanings_ || (name != "i" && name != "j") || std::any_of(names_.begin(), names_.end(), is_field))
        return nullptr;
      free = free_indices_.insert(free, {name});
    }
    return pool_.of_node(Op::kFreeIndex, nullptr, pool_.constant(free - free_indices_.begin()));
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

  Term reference(const std::string& name, std::size_t start) override {
    if (scanner_->accept("(")) {
      const Term term = set_named(scanner_->peek_name()) != nullptr ? of_set(name, start)
                        : name == "len"                             ? length()
                                                                    : aggregate(name, start);
      scanner_->expect(")");
      return single(term, start);
    }
    if (const Expr* index = index_named(name, start)) return {index};
    const Name& found = look_up(name, start);
    if (found.node == nullptr) return found.term;
    if (set_named(name) != nullptr)
      scanner_->fail_at(start, in_quotes(name) + " is a set",
                        "write x in " + name + ", or len(" + name + ")");
    if (found.node->kind == NodeKind::kLoop) {
      scanner_->fail_at(start, in_quotes(name) + " has two values in each row",
                        "they are " + name + ".x and " + name + ".y, or " + name + ".l and " + name + ".r");
    }
    if (found.node->kind == NodeKind::kCounter)
      return {pool_.variable(found.node), found.node->as<Counter>().decimals};
    if (found.node->kind != NodeKind::kField) {
      scanner_->fail_at(start, in_quotes(name) + " is a graph",
                        "its edges go from " + name + ".u to " + name + ".v");
    }
    auto& field = static_cast<Field&>(*found.node);
    if (scanner_->sees("[")) return single({value_of(field, element(field, start)), field.decimals}, start);
    if (field.upper == nullptr)
      scanner_->fail_at(start, in_quotes(name) + " has no value yet in its own bounds");
    return single({value_of(field, pool_.variable(&field)), field.decimals}, start);
  }

  Int symbol(const std::string& word, std::size_t start) override {
    std::vector<std::string> known;
    for (const Field* field : grammar_.fields)
      known.insert(known.end(), field->words.begin(), field->words.end());
    if (!is_one_of(word, known)) {
      scanner_->fail_at(start, "no earlier variable can be " + in_quotes(word), suggestion(word, known));
    }
    return symbol_of(word);
  }

  /// Refuses a term with many values where one is needed.
  Term single(Term term, std::size_t start) {
    if (const Node* site = meanings_ ? nullptr : last_closed(term.expr)) {
      scanner_->fail_at(start, in_quotes(scanner_->since(start)) + " has no single value here",
                        "use an index, or sum(), min() or max() of " + in_quotes(site->text));
    }
    return term;
  }

  const Expr* element(Field& field, std::size_t start) {
    if (field.scope == nullptr || field.parent != field.loop) {
      scanner_->fail_at(start, in_quotes(field.text) + " has no elements");
    }
    field.stored = true;
    const Expr* outer = index(*field.scope);
    return pool_.of_node(Op::kElement, &field, outer,
                         field.scope == field.loop ? nullptr : index(*field.loop));
  }

  const Expr* index(const Loop& loop) {
    if (!scanner_->accept(",")) scanner_->expect("[");
    const std::size_t start = scanner_->here();
    const Expr* value = whole();
    if (value->is_constant() && loop.start->is_constant() && value->value < loop.start->value) {
      scanner_->fail_at(start, "the first index is " + number_text(loop.start->value),
                        "declare an array as a[0..n-1] to count from 0");
    }
    if (!scanner_->sees(",")) scanner_->expect("]");
    return value;
  }

  Term of_set(const std::string& function, std::size_t start) {
    Counter& set = read_set();
    if (function == "len" || function == "count") return {pool_.variable(&set)};
    if (set.holds_strings) scanner_->fail_at(start, "a set of strings has only a len()");
    if (function == "sum") scanner_->fail_at(start, "a set has no sum", "keep a running total in a 'var'");
    return {extreme_of(set, function == "max"), set.decimals};
  }

  Term length() {
    const std::size_t start = scanner_->here();
    const Name& found = look_up(scanner_->name("a string or an array"), start);
    const bool is_field = found.node != nullptr && found.node->kind == NodeKind::kField;
    const Field* field = is_field ? &found.node->as<Field>() : nullptr;
    if (field == nullptr || field->loop == nullptr)
      scanner_->fail_at(start, "len() needs a string or an array");
    if (field->length != nullptr) return {pool_.variable(field->length)};
    return {pool_.of_node(Op::kLengthOf, field->loop, field->loop->count)};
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

  std::vector<Name> names_;
  /// Set while reading a clause in which a term may have many values.
  std::optional<Meanings> meanings_;
  bool in_requirement_ = false;
  bool too_early_ = false;
  std::vector<FreeIndex> free_indices_;
  bool is_quantified_ = false;  ///< The free indices are listed after `for`.
  /// Where the present condition uses the `i` of a loop around it.
  std::optional<std::size_t> outer_index_at_;
};

}  // namespace gavel::input
