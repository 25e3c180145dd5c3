#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "checkers/word_list.hpp"
#include "generators/input/language/hidden_marking.hpp"
#include "generators/input/language/until_parser.hpp"

namespace gavel::input {

/// Reads the statements of a description.
class Parser : public UntilParser {
 public:
  using UntilParser::UntilParser;

  void description() {
    statements(false);
    if (!scanner_->at_end()) scanner_->fail("this '}' closes nothing");
    if (grammar_.top.empty()) {
      scanner_->fail_at(0, "the description is empty", "write one such as: int n 1..100; int a[n] 1..10^9");
    }
    for (const Field* field : grammar_.fields) {
      if (field->rows != nullptr) refuse_text_after(*field->rows);
    }
  }

  /// Adds a `where` condition from another text.
  void observe(const Requirement& where, std::size_t index) {
    Scanner scanner(where.text, where.origin);
    Scanner* const own = std::exchange(scanner_, &scanner);
    requirement(index);
    while (scanner.accept("\n")) continue;
    if (!scanner.at_end()) scanner.expected("the end of the condition");
    scanner_ = own;
  }

  void finish() {
    mark_what_depends_on_hidden(grammar_);
    builder_.finish();
  }

 private:
  /// `in_line` is set for a block that stands among the items of a line. Its statements continue that line.
  void statements(bool in_line) {
    while (more_statements()) {
      line(in_line, false);
      end_statement();
    }
  }

  bool more_statements() {
    while (scanner_->accept("\n") || scanner_->accept(";")) continue;
    return !at_end_of_statement();
  }

  void end_statement() {
    if (!at_end_of_statement()) scanner_->expected("',' or the end of the statement");
  }

  void close_brace(std::size_t opening) {
    if (!scanner_->accept("}")) scanner_->fail_at(opening, "this '{' is never closed");
  }

  std::size_t open_brace() {
    while (scanner_->accept("\n")) continue;
    const std::size_t opening = scanner_->here();
    scanner_->expect("{");
    return opening;
  }

  /// Reads the braces of the block that was opened last, and closes it.
  void braces(bool in_line) {
    const Scanner::Nesting nesting(*scanner_);
    const std::size_t opening = open_brace();
    statements(in_line);
    close_brace(opening);
    builder_.close();
  }

  void line(bool in_line, bool begun) override {
    const std::size_t start = scanner_->here();
    if (!begun && scanner_->accept_word("line")) {
      begun = true;
      if (at_end_of_statement()) return in_line ? void() : builder_.end_line(start);
    }
    std::string type;
    do {
      if (rule(type.empty())) continue;
      if (item(type, in_line || begun) == Layout::kWholeLines) return;
      begun = true;
    } while (scanner_->accept(","));
    if (begun && !in_line) builder_.end_line(start);
  }

  /// Reads an item that has no text in the input, if one comes next. After a declaration on the same line,
  /// `set` is the name of a variable, so a set can be declared only if `untyped`.
  bool rule(bool untyped) {
    const std::size_t start = scanner_->here();
    if (scanner_->accept_word("require")) {
      require_from(scanner_->here());
    } else if (const bool constant = scanner_->accept_word("let"); constant || scanner_->accept_word("var")) {
      std::string name = new_name();
      scanner_->expect("=");
      const Term term = expression();
      const bool settled = constant && !any_part(term.expr, [](const Expr& part) {
                             return part.node != nullptr && part.node->kind == NodeKind::kCounter;
                           });
      Counter* counter = settled ? nullptr : &builder_.append(builder_.make<Counter>(start, name));
      if (counter != nullptr) {
        counter->value = term.expr;
        counter->decimals = term.decimals;
      }
      declare(std::move(name), counter, term);
    } else if (change_of_set()) {
      return true;
    } else if (const Counter* target = counter_named(scanner_->peek_name())) {
      assignment(*target);
    } else if (untyped && is_one_of(scanner_->peek_name(), {"set", "multiset"})) {
      declare_set(scanner_->name("") == "multiset");
    } else if (untyped && scanner_->accept_word("hidden")) {
      hidden();
    } else {
      return false;
    }
    return true;
  }

  /// Reads what `hidden` applies to: a block, or else the rest of the statement.
  void hidden() {
    const Scanner::Nesting nesting(*scanner_);
    const bool outer = std::exchange(builder_.hidden, true);
    grammar_.has_hidden = true;
    if (scanner_->sees("{")) {
      const std::size_t opening = open_brace();
      statements(false);
      close_brace(opening);
    } else {
      line(false, false);
    }
    builder_.hidden = outer;
  }

  void require_from(std::size_t start) {
    scanner_->go_to(start);
    if (requirement()) return;
    const Block* inner = builder_.innermost();
    postponed_.emplace_back(inner->kind == NodeKind::kLoop ? inner : loop_around(*inner), start);
  }

  /// `type` is that of the last declaration on the line, which the next one may leave out.
  Layout item(std::string& type, bool in_line) {
    const std::size_t start = scanner_->here();
    if (scanner_->sees_quote()) {
      literals(scanner_->quoted(), start);
      return Layout::kPartOfLine;
    }
    const bool has_bounds = sees_name_before_value();
    const std::string word = scanner_->name(type.empty() ? "a statement" : "a name");
    if (word == "repeat" || word == "if" || word == "choice") {
      word == "repeat" ? repeat(in_line) : word == "if" ? conditional(in_line) : choice(in_line);
      return in_line ? Layout::kPartOfLine : Layout::kWholeLines;
    }
    if (word == "joined" &&
        (scanner_->sees("{") || (type.empty() && !at_end_of_statement()) || sees_separator())) {
      joined(start);
      return Layout::kPartOfLine;
    }
    if (is_one_of(word, {"points", "polygon", "intervals"}) && (type.empty() || sees_name_and_bracket())) {
      geometry(word, in_line);
      return in_line ? Layout::kPartOfLine : Layout::kWholeLines;
    }
    if (word == "tree" || word == "graph") {
      if (in_line)
        scanner_->fail_at(start, "a " + word + " fills several lines", "give it a statement of its own");
      graph(word == "tree");
      return Layout::kWholeLines;
    }
    std::vector<std::string> known = type_names();
    if (is_one_of(word, known)) {
      type = word;
    } else if (type.empty()) {
      known.insert(known.end(), {"tree", "graph", "repeat", "if", "choice", "line", "require", "let", "var",
                                 "joined", "hidden", "set", "multiset", "points", "polygon", "intervals"});
      const bool file = word.find('.') != std::string::npos && start == 0;
      scanner_->fail_at(start, "unknown statement " + in_quotes(word),
                        file ? "for a description in a file, write \"$(cat " + word + ")\""
                        : has_bounds && word.size() < 3 ? "its type comes first: int " + word
                                                        : hint_for_word(word, known));
    } else {
      scanner_->go_to(start);
    }
    return declaration(type, !in_line);
  }

  /// Whether a new name and a '[' come next, which cannot be the bounds of a variable.
  bool sees_name_and_bracket() {
    const std::size_t start = scanner_->here();
    const std::string_view name = scanner_->peek_name();
    const bool sees = !name.empty() && scanner_->accept(name) && scanner_->sees("[") &&
                      std::none_of(grammar_.fields.begin(), grammar_.fields.end(),
                                   [&](const Field* field) { return field->text == name; });
    scanner_->go_to(start);
    return sees;
  }

  /// Whether a quoted separator and a '{' come next. An alphabet after a string named `joined` has no '{'.
  bool sees_separator() {
    const std::size_t start = scanner_->here();
    scanner_->accept_word("by");
    const bool sees = scanner_->sees_quote() && !scanner_->quoted().empty() && scanner_->sees("{");
    scanner_->go_to(start);
    return sees;
  }

  void joined(std::size_t start) {
    const Scanner::Nesting nesting(*scanner_);
    Join& join = builder_.make<Join>(start, "joined");
    scanner_->accept_word("by");
    if (scanner_->sees_quote()) join.separator = scanner_->quoted();
    builder_.join = &join;
    const std::size_t opening = open_brace();
    statements(true);
    close_brace(opening);
    builder_.join = join.join;
    builder_.append(join);
  }

  void repeat(bool in_line) {
    Loop& loop = sees_until() ? open_until(in_line) : open_loop({}, "i");
    loop.text = "repeat " + scanner_->since(loop.offset);
    loop.in_line = in_line;
    loop.distinct |= scanner_->accept_word("distinct");
    if (is_one_of(scanner_->peek_name(), {"convex", "simple", "polygon", "disjoint", "general"})) {
      scanner_->expected("'{'",
                         "write it as in polygon p[n] 0..99 convex, points p[n] 0..99 general, or "
                         "intervals s[n] 0..99 disjoint");
    }
    braces(in_line);
    if (loop.until != Loop::Until::kCount) close_until(loop);
    const std::size_t end = scanner_->here();
    while (true) {
      const auto due = std::find_if(postponed_.begin(), postponed_.end(),
                                    [&](const auto& entry) { return entry.first == &loop; });
      if (due == postponed_.end()) break;
      const std::size_t start = due->second;
      postponed_.erase(due);
      require_from(start);
    }
    scanner_->go_to(end);
  }

  Branch& open_branch(std::size_t start, const Expr* condition) {
    Branch& branch = builder_.open(builder_.make<Branch>(start, "if " + scanner_->since(start)));
    branch.condition = condition;
    return branch;
  }

  void conditional(bool in_line) {
    const Scanner::Nesting nesting(*scanner_);
    const std::size_t start = scanner_->here();
    const Branch& taken = open_branch(start, expression().expr);
    braces(in_line);
    const std::size_t end = scanner_->here();
    while (scanner_->accept("\n")) continue;
    if (!scanner_->accept_word("else")) return scanner_->go_to(end);
    open_branch(start, pool_.make(Op::kNot, pool_.variable(&taken))).is_alternative = true;
    if (!scanner_->accept_word("if")) return braces(in_line);
    conditional(in_line);
    builder_.close();
  }

  /// Reads a `choice`: a line of one of several kinds, which are told apart by their first word.
  void choice(bool in_line) {
    const Scanner::Nesting nesting(*scanner_);
    const std::size_t start = scanner_->here();
    const bool named = !scanner_->peek_name().empty();
    Field& tag = add_field(builder_.make<Field>(start, named ? new_name() : "choice"));
    if (named) declare(tag.text, &tag);
    const std::size_t opening = open_brace();
    // The tags are collected first, so that any alternative can name any of them.
    const std::size_t alternatives = scanner_->here();
    std::vector<std::string> words;
    for (; more_statements(); skip_statement()) {
      do words.push_back(new_word(words));
      while (scanner_->accept("|"));
    }
    close_brace(opening);
    if (words.empty()) scanner_->fail_at(opening, "a choice needs at least one alternative");
    set_words(tag, Field::Type::kWord, std::move(words));
    scanner_->go_to(alternatives);
    for (Int index = 0; more_statements(); end_statement()) alternative(tag, index);
    close_brace(opening);
    if (!in_line) builder_.end_line(start);
  }

  void skip_statement() {
    for (int depth = 0; !scanner_->at_end(); depth += scanner_->take() == '{' ? 1 : 0) {
      scanner_->skip_to(";{}");
      if (scanner_->at_end() || (depth == 0 && at_end_of_statement())) return;
      if (scanner_->sees("}")) --depth;
    }
  }

  void alternative(const Field& tag, Int& index) {
    const std::size_t start = scanner_->here();
    const Expr* condition = nullptr;
    do {
      new_word({});
      const Expr* is_it = pool_.make(Op::kEqual, pool_.variable(&tag), index++);
      condition = condition == nullptr ? is_it : pool_.make(Op::kOr, condition, is_it);
    } while (scanner_->accept("|"));
    if (!scanner_->accept(":")) scanner_->accept(",");
    if (at_end_of_statement()) return;
    open_branch(start, condition).is_alternative = true;
    line(true, true);
    builder_.close();
  }
};

/// Parses a description, with `where` conditions for a walker to observe. Throws UserError.
inline std::unique_ptr<Grammar> parse_grammar(std::string_view text, const Place& origin,
                                              const std::vector<Requirement>& conditions = {}) {
  auto grammar = std::make_unique<Grammar>();
  grammar->text = without_bom(text);
  grammar->origin = origin;
  Scanner scanner(grammar->text, origin);
  Parser parser(scanner, *grammar);
  parser.description();
  for (std::size_t i = 0; i < conditions.size(); ++i) parser.observe(conditions[i], i);
  parser.finish();
  return grammar;
}

}  // namespace gavel::input
