#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "checkers/word_list.hpp"
#include "generators/input/language/expression_parser.hpp"
#include "generators/input/language/grammar_builder.hpp"
#include "generators/input/language/index_rule.hpp"

namespace gavel::input {

/// Keeps the names that a description has declared so far, and finds what a name or an index stands for.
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

  const Expr* value_of(const Field& field, const Expr* raw) {
    return field.symbols.empty() ? raw : pool_.of_node(Op::kSymbol, &field, raw);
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
