#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/word_list.hpp"
#include "generators/input/language/index_rule.hpp"
#include "generators/input/language/reference_parser.hpp"

namespace gavel::input {

/// Reads a condition, and puts its checks at the first points where they can be tested.
class RequirementParser : public ReferenceParser {
 public:
  using ReferenceParser::ReferenceParser;

 protected:
  /// Reads a `require` or a `where`. Returns false, having added nothing, if it sums over the loop that it
  /// stands in: it must then be read again after that loop.
  bool requirement(std::optional<std::size_t> observed = {}) {
    const std::size_t start = scanner_->here();
    const std::optional<std::size_t> end = quantifier();
    scanner_->go_to(start);
    std::vector<Clause> clauses;
    too_early_ = false;
    in_requirement_ = true;
    outer_index_at_.reset();
    // Each operand of a top-level "and" becomes a check of its own. It is then tested as early as it can be,
    // and a message quotes only the operand that failed.
    do {
      read_clause([&] { return negation(); }, clauses);
    } while (accept_and());
    if (accept_or() || scanner_->sees("?")) {
      clauses.clear();
      scanner_->go_to(start);
      read_clause([&] { return expression(); }, clauses);
    }
    if (end && !scanner_->accept_word("for")) scanner_->expected("'for'");
    if (end) scanner_->go_to(*end);
    if (!end && outer_index_at_ && !free_indices_.empty()) {
      scanner_->fail_at(*outer_index_at_, "this 'i' is the index of " + in_quotes(loop_with_index("i")->text),
                        "end the condition with 'for all i, j', or with 'for all j' if that is meant");
    }
    in_requirement_ = false;
    for (const Clause& clause : too_early_ ? std::vector<Clause>() : clauses) add(clause, observed);
    free_indices_.clear();
    is_quantified_ = false;
    return !too_early_;
  }

  bool at_end_of_statement() {
    return scanner_->at_end() || scanner_->sees("\n") || scanner_->sees(";") || scanner_->sees("}");
  }

 private:
  /// Moves past the `for` at the end of the condition, if it has one. A variable may have that name too.
  bool find_for() {
    for (int depth = 0; !at_end_of_statement() && (depth > 0 || !scanner_->sees(","));) {
      const std::string_view name = scanner_->peek_name();
      if (scanner_->sees_quote()) {
        scanner_->quoted();
      } else if (name.empty()) {
        const char c = scanner_->take();
        depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
      } else if (scanner_->accept(name) && name == "for" &&
                 !is_one_of(scanner_->peek_name(), {"", "and", "or"})) {
        return true;
      }
    }
    return false;
  }

  /// Reads `for all i, j` or `for i in 1..n-1` ahead of its condition, and returns where it ends.
  std::optional<std::size_t> quantifier() {
    if (!find_for()) return std::nullopt;
    is_quantified_ = true;
    if (!scanner_->accept_word("all") && !scanner_->accept_word("each")) scanner_->accept_word("every");
    do {
      FreeIndex index{scanner_->name("the name of an index")};
      if (scanner_->accept_word("in")) {
        index.low = whole();
        scanner_->expect("..");
        index.high = whole();
        // In `for i, j in 1..n`, both take the range.
        for (auto other = free_indices_.rbegin(); other != free_indices_.rend() && other->low == nullptr &&
                                                  !has_free_index(index.low) && !has_free_index(index.high);
             ++other)
          *other = {other->name, index.low, index.high};
      }
      free_indices_.push_back(index);
    } while (accept_comma_before_index());
    return scanner_->here();
  }

  bool accept_comma_before_index() {
    const std::size_t start = scanner_->here();
    const bool comma = scanner_->accept(",");
    const std::size_t next = scanner_->here();
    const std::string_view name = scanner_->peek_name();
    const bool index = comma && !name.empty() && scanner_->accept(name) &&
                       (at_end_of_statement() || scanner_->sees(",") || scanner_->peek_name() == "in");
    scanner_->go_to(index ? next : start);
    return index;
  }

  void add(Clause clause, std::optional<std::size_t> observed) {
    if (has_free_index(clause.term.expr)) {
      const Node* site = last_closed(clause.term.expr);
      const Field* array = site != nullptr && site->kind == NodeKind::kField ? &site->as<Field>() : nullptr;
      if (array == nullptr || array->scope == nullptr || is_quantified_ ||
          (array->declaration == array && any_part(clause.term.expr, is_freely_indexed)))
        return add_index_rule(clause, observed);
      clause.term.expr = at_each_element(clause.term.expr, *array);
    }
    Check& check = builder_.make<Check>(clause.start, clause.text);
    check.condition = clause.term.expr;
    check.observed = observed;
    place(check, clause);
  }

  void add_index_rule(Clause clause, std::optional<std::size_t> observed) {
    each_part(clause.term.expr, [&](const Expr& part) {
      if (!is_freely_indexed(part) || !builder_.is_open(field_in(part)->scope)) return;
      scanner_->fail_at(clause.start,
                        "the repetitions of " + in_quotes(part.node->text) + " have not ended here",
                        "put the condition after the block");
    });
    IndexRule rule(grammar_, builder_, free_indices_, clause.term.expr, clause.start, clause.text);
    if (const FreeIndex* index = rule.index_without_range()) {
      scanner_->fail_at(clause.start, in_quotes(index->name) + " is not the index of an array here",
                        "give its range after the condition: for " + index->name + " in 1..n");
    }
    clause.term.expr = rule.all_parts();
    place(rule.after_the_arrays(observed), clause);
    if (!observed) rule.add_to_the_last_array();
  }

  /// Puts `node` at the first point where all that `clause` reads is known.
  void place(Node& node, const Clause& clause) {
    const Expr* condition = clause.term.expr;
    if (const Node* site = repeated_site(clause)) return builder_.insert_after(site, node);
    if (last_needed(condition, [](const Node& other) { return other.kind == NodeKind::kCounter; }) !=
        nullptr) {
      builder_.append(node);
      return;
    }
    builder_.insert_after(
        last_needed(condition, [&](const Node& other) { return other.parent == builder_.innermost(); }),
        node);
  }
};

}  // namespace gavel::input
