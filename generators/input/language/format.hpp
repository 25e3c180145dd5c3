#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/diagnostic.hpp"
#include "generators/graph_options.hpp"
#include "generators/input/language/expression.hpp"

/// What a description is parsed into. Arrays, strings, permutations, trees and graphs all become loops
/// around single values, so whatever walks a format has few kinds of node to know.
namespace gavel::input {

enum class Kind { kField, kLiteral, kEndLine, kEdge, kCheck, kCounter, kTally, kLoop, kBranch };

struct Block;
struct Loop;

struct Node {
  explicit Node(Kind node_kind) : kind(node_kind) {}
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  virtual ~Node() = default;

  template <class T>
  const T& as() const {
    return static_cast<const T&>(*this);
  }

  Kind kind;
  std::size_t id = 0;       ///< its index in Format::nodes
  std::size_t first = 0;    ///< when it starts, in the order of reading
  std::size_t last = 0;     ///< when it ends; later than all that it holds
  Block* parent = nullptr;  ///< null at the top
  std::size_t spelled = 0;  ///< where the description has it, as an offset
  std::string text;         ///< its name, or its text for messages
};

using Nodes = std::vector<Node*>;

/// One value: a number, a word out of a list, one letter, or the length of a string.
struct Field : Node {
  /// Letters and words are held as their index. A length has no text of its own.
  enum class Type { kNumber, kLetter, kWord, kLength };
  enum class Order { kAny, kRising, kFalling };

  Field() : Node(Kind::kField) {}

  Type type = Type::kNumber;
  const Expr* lower = nullptr;
  const Expr* upper = nullptr;
  const Expr* implied = nullptr;  ///< a lower bound that is not stated: the n-1 edges of a connected graph
  std::string lower_text;         ///< empty if the description does not spell the bounds
  std::string upper_text;
  std::string narrowed_to;  ///< the pin to which narrowed() has tightened the bounds, if any
  int decimals = 0;
  int least_decimals = 0;
  std::vector<std::string> words;  ///< the words, or the letters
  std::vector<Int> symbols;        ///< what each of `words` compares as
  std::array<short, 256> index{};  ///< of each letter in `words`, or -1
  std::string rule;                ///< what is wrong with a letter that is outside its bounds

  Order order = Order::kAny;
  bool distinct = false;
  bool joined = false;  ///< a letter of a string: no space parts it from the last
  bool vertex = false;  ///< an end of an edge
  bool stored = false;  ///< some expression indexes it
  bool steady = false;  ///< its bounds stay the same while `scope` runs

  const Node* declaration = this;  ///< the outermost node that its declaration made
  const Loop* loop = nullptr;      ///< the nearest loop around it
  const Loop* scope = nullptr;     ///< the loop over which order, `distinct` and indices apply
  const Field* length = nullptr;   ///< of a string whose length is free
  const Field* letters = nullptr;  ///< the string that a length belongs to
};

/// A `require`, or a group's `where`, which is only observed.
struct Check : Node {
  Check() : Node(Kind::kCheck) {}

  const Expr* condition = nullptr;
  std::optional<std::size_t> observed;  ///< the index of its `where`
};

/// Declares a `var`, or gives it a new value.
struct Counter : Node {
  Counter() : Node(Kind::kCounter) {}

  const Counter* target = this;
  const Expr* value = nullptr;
  int decimals = 0;
};

/// A running sum, minimum or maximum, which starts afresh whenever `owner` is reached.
struct Tally : Node {
  Tally() : Node(Kind::kTally) {}

  Int start() const { return op == Op::kAdd ? 0 : op == Op::kMin ? kHuge : -kHuge; }

  Op op = Op::kAdd;
  const Expr* term = nullptr;
  int decimals = 0;
  const Block* owner = nullptr;
};

/// As a variable, a branch is whether it was taken and a loop is its index.
struct Block : Node {
  using Node::Node;

  Nodes body;
  std::vector<const Tally*> tallies;
};

struct Branch : Block {
  Branch() : Block(Kind::kBranch) {}

  const Expr* condition = nullptr;
};

/// What the rows of a loop must be when they are the edges of a graph. Its name is the loop's text.
struct Graph {
  const Expr* vertices = nullptr;
  Int base = 1;  ///< the first vertex
  const Field* from = nullptr;
  const Field* to = nullptr;
  GraphOptions options;
  bool tree = false;
  bool ordered = false;  ///< no edge has its larger end first
};

struct Loop : Block {
  Loop() : Block(Kind::kLoop) {}

  const Expr* count = nullptr;
  const Expr* start = nullptr;  ///< the first value of the index
  std::string index_name;
  bool distinct = false;  ///< no two rows are the same
  std::optional<Graph> graph;

  std::vector<const Field*> columns;  ///< the fields whose scope this is
  /// Set if a row is one steady value with no rule but its bounds, so that rows can be handled in bulk.
  const Field* plain = nullptr;
  char separator = ' ';  ///< between the values of `plain`; '\0' in a string
  bool silent = false;   ///< a row may have no text
};

/// The text of a `where` condition.
struct Requirement {
  std::string text;
  Place origin;
};

/// The place of an offset in a text that starts at `origin`, all of whose lines start in that column.
inline Place place_in(std::string_view text, const Place& origin, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const auto lines = static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
  return {origin.file, origin.line + lines, origin.column + before.size() - (before.rfind('\n') + 1)};
}

struct Format {
  Place place_of(const Node& node) const { return place_in(text, origin, node.spelled); }

  std::string text;
  Place origin;
  Nodes top;
  std::vector<std::unique_ptr<Node>> nodes;
  std::vector<Field*> fields;  ///< in the order of reading
  ExprPool pool;
};

/// A field with its bounds, for a message: "k in 1..n".
inline std::string bounds_text(const Field& field) {
  return field.text + (field.lower_text.empty() ? "" : " in " + field.lower_text + ".." + field.upper_text) +
         (field.narrowed_to.empty() ? "" : " (narrowed to " + field.narrowed_to + ")");
}

/// Whether `node` is inside `block`. Everything is inside null, the top.
inline bool encloses(const Node* block, const Node& node) {
  for (const Node* above = node.parent; above != block; above = above->parent) {
    if (above == nullptr) return false;
  }
  return true;
}

inline Loop* loop_around(const Node& node) {
  Block* above = node.parent;
  while (above != nullptr && above->kind != Kind::kLoop) above = above->parent;
  return static_cast<Loop*>(above);
}

/// Whether the value of `expr` can change while `loop` runs.
inline bool varies_in(const Expr* expr, const Loop& loop) {
  return any_part(expr, [&](const Expr& part) {
    return part.node != nullptr &&
           (part.node == &loop || part.node->kind == Kind::kCounter || encloses(&loop, *part.node));
  });
}

}  // namespace gavel::input
