#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "generators/input/language/grammar.hpp"

namespace gavel::input {

/// Adds nodes to a grammar. A block is "open" while statements are still being added to it.
class GrammarBuilder {
 public:
  static constexpr std::size_t kMostNodes = 2000;

  explicit GrammarBuilder(Grammar& grammar) : grammar_(grammar) {}

  Block* innermost() const { return open_; }
  bool is_open(const Block* block) const {
    return block == open_ || (open_ != nullptr && encloses(block, *open_));
  }

  /// Makes a node that is not in the tree yet.
  template <class T, class... Arguments>
  T& make(std::size_t offset, const std::string& text, Arguments... arguments) {
    auto owned = std::make_unique<T>(arguments...);
    T& node = *owned;
    node.id = grammar_.nodes.size();
    node.offset = offset;
    node.text = text;
    node.join = join;
    node.hidden = hidden;
    if (node.id == kMostNodes)
      throw UserError(grammar_.place_of(node), "the description has over 2000 parts");
    grammar_.nodes.push_back(std::move(owned));
    return node;
  }

  template <class T>
  T& append(T& node) {
    insert(node, open_, body_of(open_).end());
    return node;
  }

  /// Records that `count` must be at least `least`. This takes effect only if `count` is a field of the
  /// innermost open block, and `least` depends only on fields that come before it.
  void imply_at_least(const Expr* count, const Expr* least) {
    for (Field* field : grammar_.fields) {
      const auto is_later = [&](const Expr& part) {
        return part.node != nullptr && (part.node->kind != NodeKind::kField || part.node->id >= field->id);
      };
      if (count->op == Op::kVariable && count->node == field && field->parent == open_ &&
          !any_part(least, is_later))
        field->implied = least;
    }
  }

  /// Puts `node` right after `earlier`, or else first in the innermost open block.
  void insert_after(const Node* earlier, Node& node) {
    Block* parent = earlier == nullptr ? open_ : earlier->parent;
    Nodes& body = body_of(parent);
    auto place = earlier == nullptr ? body.begin() : std::find(body.begin(), body.end(), earlier) + 1;
    // Conditions at one place are tested in the order in which they are written.
    while (place != body.end() &&
           ((*place)->kind == NodeKind::kCheck || (*place)->kind == NodeKind::kAggregate))
      ++place;
    insert(node, parent, place);
  }

  void insert_before(const Node& later, Node& node) {
    Nodes& body = body_of(later.parent);
    insert(node, later.parent, std::find(body.begin(), body.end(), &later));
  }

  /// Puts `node` first in `block`, which need not be in the tree yet.
  static void nest(Block& block, Node& node) {
    node.parent = &block;
    block.body.insert(block.body.begin(), &node);
  }

  /// The first node with text that a walk can meet after `node`. That is `node` itself if a loop repeats it,
  /// and null if the input ends.
  const Node* text_after(const Node& node) {
    const Nodes& body = body_of(node.parent);
    auto next = std::find(body.begin(), body.end(), &node) + 1;
    while (next != body.end() && (*next)->kind == NodeKind::kBranch && (*next)->as<Branch>().is_alternative &&
           node.kind == NodeKind::kBranch)
      ++next;
    next = std::find_if(next, body.end(), has_text);
    if (next != body.end()) return *next;
    if (node.parent == nullptr) return nullptr;
    return node.parent->kind == NodeKind::kLoop ? &node : text_after(*node.parent);
  }

  template <class T>
  T& open(T& block) {
    open_ = &append(block);
    return block;
  }

  void close() { open_ = open_->parent; }

  void end_line(std::size_t offset) {
    if (!hidden) append(make<Node>(offset, {}, NodeKind::kEndLine));
  }

  /// Works out what walkers need to know of each field and loop. Call it again after changing any bounds.
  void finish() {
    for (const auto& node : grammar_.nodes) {
      if (node->kind == NodeKind::kLoop) static_cast<Loop&>(*node).columns.clear();
    }
    for (Field* field : grammar_.fields) {
      if (field->scope == nullptr) continue;
      field->invariant = !varies_in(field->lower, *field->scope) && !varies_in(field->upper, *field->scope);
      static_cast<Loop&>(*grammar_.nodes[field->scope->id]).columns.push_back(field);
    }
    for (const auto& node : grammar_.nodes) {
      if (node->kind == NodeKind::kCounter) note_insertion(node->as<Counter>());
    }
    for (const auto& node : grammar_.nodes) {
      if (node->kind == NodeKind::kCheck) note_membership(node->as<Check>());
      if (node->kind == NodeKind::kLoop) classify(static_cast<Loop&>(*node));
    }
  }

  const Join* join = nullptr;  ///< The `joined` that new nodes are in.
  bool hidden = false;         ///< New nodes stand under `hidden`.

 private:
  Nodes& body_of(Block* block) { return block == nullptr ? grammar_.top : block->body; }

  void insert(Node& node, Block* parent, Nodes::iterator place) {
    node.parent = parent;
    body_of(parent).insert(place, &node);
    std::size_t clock = 0;
    number(grammar_.top, clock);
  }

  static void number(const Nodes& nodes, std::size_t& clock) {
    for (Node* node : nodes) {
      node->first = node->last = ++clock;
      if (node->kind < NodeKind::kLoop) continue;
      number(node->as<Block>().body, clock);
      node->last = ++clock;
    }
  }

  /// Queries that name their value as an insertion does, such as `ask x` beside `add x`, most likely ask
  /// about the same set.
  void note_insertion(const Counter& change) {
    if (change.changes_set() && change.value->op == Op::kTextOf) {
      for (Field* field : grammar_.fields) {
        const Field& string = field->letters != nullptr ? *field->letters : *field;
        if (!is_string(string) || string.text != change.value->node->text) continue;
        field->membership = {change.target};
        field->stored |= field == &string;
      }
    }
    if (!change.changes_set() || change.second != nullptr || change.value->op != Op::kVariable) return;
    for (Field* field : grammar_.fields) {
      if (field->text == change.value->node->text && field->declaration == field && field->words.empty() &&
          change.target->array == nullptr)
        field->membership = {change.target};
    }
  }

  void note_membership(const Check& check) {
    const bool absent = check.condition->op == Op::kNot;
    const Expr& test = absent ? *check.condition->a : *check.condition;
    if (test.op != Op::kMember || check.observed || (absent && test.b != nullptr)) return;
    const auto kind = absent ? Field::Membership::Kind::kAbsent : Field::Membership::Kind::kMember;
    for (Field* field : grammar_.fields) {
      if (test.a->op == Op::kTextOf && (field == test.a->node || field->letters == test.a->node) &&
          test.a->node->parent->parent == check.parent)
        field->membership = {&test.node->as<Counter>(), kind};
      const auto is_it = [&](const Expr* part) {
        return part != nullptr && part->op == Op::kVariable && part->node == field;
      };
      if (!(is_it(test.a) || is_it(test.b)) || field->parent != check.parent ||
          changes_between(grammar_, *test.node, *field, check))
        continue;
      const Expr* other = is_it(test.a) ? test.b : test.a;
      const bool later = any_part(
          other, [&](const Expr& part) { return part.node != nullptr && part.node->first >= field->first; });
      field->membership = {&test.node->as<Counter>(), kind, !is_it(test.a), later ? nullptr : other};
    }
  }

  static void classify(Loop& loop) {
    const Nodes& body = loop.body;
    loop.bulk_field = nullptr;
    loop.may_be_textless = std::none_of(body.begin(), body.end(), [](const Node* node) {
      return node->kind <= NodeKind::kEndLine && !node->hidden &&
             (node->kind != NodeKind::kField || node->as<Field>().type != Field::Type::kLength);
    });
    const bool own_lines = body.size() == 2 && body[1]->kind == NodeKind::kEndLine;
    if (loop.distinct || (body.size() != 1 && !own_lines) || body[0]->kind != NodeKind::kField) return;
    const auto& field = body[0]->as<Field>();
    if (!field.invariant || field.stored || field.distinct || field.order != Field::Order::kAny) return;
    if (field.join != nullptr || field.digits != 0 || field.fixed_if != nullptr || !loop.sentinel.empty())
      return;
    if (field.times || field.on_hidden) return;
    if (!field.joined && (field.type != Field::Type::kNumber || field.decimals != 0)) return;
    loop.bulk_field = &field;
    loop.separator = field.joined ? '\0' : own_lines ? '\n' : ' ';
  }

  Grammar& grammar_;
  Block* open_ = nullptr;
};

}  // namespace gavel::input
