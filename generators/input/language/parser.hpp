#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "checkers/word_list.hpp"
#include "generators/input/language/structure_parser.hpp"

namespace gavel::input {

/// Reads the statements of a description.
class Parser : public StructureParser {
 public:
  using StructureParser::StructureParser;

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

  void finish() { builder_.finish(); }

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
      if (rule()) continue;
      if (item(type, in_line || begun) == Layout::kWholeLines) return;
      begun = true;
    } while (scanner_->accept(","));
    if (begun && !in_line) builder_.end_line(start);
  }

  /// Reads an item that has no text in the input, if one comes next.
  bool rule() {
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
    } else if (const Counter* target = counter_named(scanner_->peek_name())) {
      assignment(*target);
    } else {
      return false;
    }
    return true;
  }

  void require_from(std::size_t start) {
    scanner_->go_to(start);
    if (requirement()) return;
    const Block* inner = builder_.innermost();
    postponed_.emplace_back(inner->kind == NodeKind::kLoop ? inner : loop_around(*inner), start);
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
      known.insert(known.end(),
                   {"tree", "graph", "repeat", "if", "choice", "line", "require", "let", "var", "joined"});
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

  void literals(const std::string& text, std::size_t start) {
    if (builder_.join != nullptr) {
      builder_.append(builder_.make<Node>(start, text, NodeKind::kLiteral));
      return;
    }
    for (std::size_t from = 0; from <= text.size();) {
      const std::size_t end = std::min(text.find(' ', from), text.size());
      if (end == from) scanner_->fail_at(start, "the words of a literal are parted by single spaces");
      builder_.append(builder_.make<Node>(start, text.substr(from, end - from), NodeKind::kLiteral));
      from = end + 1;
    }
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

  /// Whether this `repeat` has `until` before its block. A variable may have that name too.
  bool sees_until() {
    const std::size_t start = scanner_->here();
    bool sees = false;
    while (!sees && !at_end_of_statement() && !scanner_->sees("{") && !scanner_->sees_quote()) {
      const std::string_view name = scanner_->peek_name();
      name.empty() ? void(scanner_->take()) : void(scanner_->accept(name));
      sees = name == "until" && (scanner_->sees_quote() || is_digit(scanner_->peek()) ||
                                 !is_one_of(scanner_->peek_name(), {"", "and", "or", "in", "distinct"}));
    }
    scanner_->go_to(start);
    return sees;
  }

  /// Reads `k 1..100 until eof`, and opens a loop whose count is a field that the input does not show.
  Loop& open_until(bool in_line) {
    const std::size_t start = scanner_->here();
    if (scanner_->peek_name() == "until") {
      scanner_->fail("the number of repetitions needs bounds", "write it as in repeat 1..1000 until eof");
    }
    const bool named = !scanner_->peek_name().empty() && find_visible(scanner_->peek_name()) == nullptr &&
                       loop_with_index(std::string(scanner_->peek_name())) == nullptr &&
                       !is_one_of(scanner_->peek_name(), {"min", "max"});
    Field& count = add_field(builder_.make<Field>(start, named ? new_name() : "rows"));
    bounds(count, false);
    count.type = Field::Type::kLength;
    count.lower = pool_.make(Op::kMax, count.lower, Int{0});
    if (named) declare(count.text, &count);
    const bool distinct = scanner_->accept_word("distinct");
    scanner_->expect("until");
    Loop& loop = open_loop(start, {}, pool_.constant(1), pool_.variable(&count));
    count.rows = &loop;
    loop.distinct = distinct;
    const std::size_t end = scanner_->here();
    if (scanner_->sees_quote()) {
      loop.until = Loop::Until::kSentinel;
      loop.sentinel = scanner_->quoted();
      if (in_line && loop.sentinel.find(' ') != std::string::npos)
        scanner_->fail_at(end, "within a line, one word ends the repetitions");
    } else if (scanner_->accept_word("eof") || scanner_->accept_word("EOF")) {
      loop.until = in_line ? Loop::Until::kEndOfLine : Loop::Until::kEndOfFile;
    } else if (in_line && scanner_->accept_word("eol")) {
      loop.until = Loop::Until::kEndOfLine;
    } else {
      scanner_->expected(in_line ? "'eol' or quoted text" : "'eof' or quoted text",
                         "write until eof, until \"0 0\", or line repeat 1..9 until eol");
    }
    return loop;
  }

  void close_until(const Loop& loop) {
    // A validator finds the count by reading the rows, so their layout cannot depend on it.
    for (std::size_t id = loop.id + 1; id < grammar_.nodes.size(); ++id) {
      const Node& node = *grammar_.nodes[id];
      const Expr* decides = node.kind == NodeKind::kLoop      ? node.as<Loop>().count
                            : node.kind == NodeKind::kBranch  ? node.as<Branch>().condition
                            : node.kind == NodeKind::kCounter ? node.as<Counter>().value
                                                              : nullptr;
      if (encloses(&loop, node) && mentions(decides, loop.count->node)) {
        scanner_->fail_at(node.offset, in_quotes(loop.count->node->text) + " is not known until its rows end",
                          "inside them, only bounds and conditions can use it");
      }
    }
    if (!has_text(&loop)) scanner_->fail_at(loop.offset, "these repetitions have no text to count them by");
    if (loop.until != Loop::Until::kSentinel) return;
    literals(loop.sentinel, loop.offset);
    if (!loop.in_line) builder_.end_line(loop.offset);
  }

  void refuse_text_after(const Loop& loop) {
    const Node* next = builder_.text_after(loop);
    if (loop.until == Loop::Until::kEndOfFile && next != nullptr)
      scanner_->fail_at(next->offset, "no input can follow 'until eof'");
    if (loop.until == Loop::Until::kEndOfLine && (next == nullptr || next->kind != NodeKind::kEndLine))
      scanner_->fail_at(loop.offset, "nothing can follow 'until eol' on its line");
  }

  void repeat(bool in_line) {
    Loop& loop = sees_until() ? open_until(in_line) : open_loop({}, "i");
    loop.text = "repeat " + scanner_->since(loop.offset);
    loop.in_line = in_line;
    loop.distinct |= scanner_->accept_word("distinct");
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
