#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "checkers/word_list.hpp"
#include "generators/input/language/state_parser.hpp"

namespace gavel::input {

/// Reads the head of a `repeat … until`, whose count the input does not give.
class UntilParser : public StateParser {
 public:
  using StateParser::StateParser;

 protected:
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
};

}  // namespace gavel::input
