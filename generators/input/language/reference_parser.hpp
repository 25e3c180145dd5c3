#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "checkers/word_list.hpp"
#include "generators/input/language/aggregate_parser.hpp"

namespace gavel::input {

/// Parses the parts of an expression that name what has been declared so far: variables, elements, lengths
/// and words.
class ReferenceParser : public AggregateParser {
 public:
  using AggregateParser::AggregateParser;

 protected:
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
};

}  // namespace gavel::input
