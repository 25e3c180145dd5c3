#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "checkers/diagnostic.hpp"
#include "generators/graph_options.hpp"
#include "generators/input/language/expression.hpp"

/// A description is parsed into a grammar: a tree of nodes. Arrays, strings, permutations, trees and graphs
/// all become loops around single values, so code that walks a grammar has few kinds of node to handle. A
/// "row" is one repetition of a loop's body, and a "run" is one execution of the whole loop.
namespace gavel::input {

/// The kinds up to kEndLine have text, and those from kLoop on have a body.
enum class NodeKind {
  kField,
  kLiteral,
  kEndLine,
  kJoin,
  kEdge,
  kCheck,
  kCounter,
  kAggregate,
  kLoop,
  kBranch
};

struct Block;
struct Counter;
struct Join;
struct Loop;

struct Node {
  explicit Node(NodeKind node_kind) : kind(node_kind) {}
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  virtual ~Node() = default;

  template <class T>
  const T& as() const {
    return static_cast<const T&>(*this);
  }

  NodeKind kind;
  std::size_t id = 0;  ///< Its index in Grammar::nodes.
  /// Nodes are numbered in the order in which a walk meets them. This is the number of its start.
  std::size_t first = 0;
  /// The position in the walk at which the node ends, after all its children.
  std::size_t last = 0;
  Block* parent = nullptr;     ///< Null for a node at the top level.
  const Join* join = nullptr;  ///< The innermost `joined` around it.
  bool hidden = false;         ///< It is declared under `hidden`, so it has no text.
  bool on_hidden = false;  ///< It is a hidden field, or its bounds, its condition or its value depend on one.
  std::size_t offset = 0;  ///< Where it stands in the text of the description.
  std::string text;        ///< Its name, or the text by which messages call it.
};

using Nodes = std::vector<Node*>;

/// The end of a `joined`, whose values are parted by `separator` in place of a space.
struct Join : Node {
  Join() : Node(NodeKind::kJoin) {}

  std::string separator;
};

/// One value: a number, a word out of a list, one letter, or the length of a string or of a `repeat … until`.
struct Field : Node {
  /// A letter or a word is held as its index in `words`. A length does not appear in the input itself.
  enum class Type { kNumber, kLetter, kWord, kLength };
  enum class Order { kAny, kRising, kFalling };

  Field() : Node(NodeKind::kField) {}

  Type type = Type::kNumber;
  const Expr* lower = nullptr;
  const Expr* upper = nullptr;
  /// A lower bound that follows from a later rule, such as the n-1 edges that a connected graph needs.
  const Expr* implied = nullptr;
  /// The bound as it is written; empty if the description does not write one.
  std::string lower_text;
  std::string upper_text;
  std::string narrowed_to;  ///< The pin to which narrowed() has tightened the bounds, if any.
  int decimals = 0;
  int least_decimals = 0;
  int digits = 0;         ///< If it is not 0, zeros pad the number to this many digits.
  std::size_t width = 0;  ///< If it is not 0, every value that the written bounds allow has this many digits.
  std::vector<std::string> words;  ///< The words or the letters that it can be.
  /// For each of `words`, the number that stands for it in expressions.
  std::vector<Int> symbols;
  std::array<short, 256> index{};  ///< For each byte, its index in `words`, or -1.
  /// For a palindrome or the like, the message for a letter that is outside its bounds.
  std::string rule;

  /// Where `fixed_if` holds, the value is `fixed_to` whatever the bounds say, as in a symmetric matrix.
  const Expr* fixed_if = nullptr;
  const Expr* fixed_to = nullptr;
  const Expr* diagonal = nullptr;  ///< The one value of `fixed_to` that may lie outside the bounds.
  bool computed = false;           ///< It is declared with `=`, so both its bounds are that expression.

  /// Each value from `lower` to `upper` occurs from `least` to `most` times in the field's scope. These
  /// bounds stay as they are written if a pin narrows the field's own.
  struct Times {
    const Expr* lower;
    const Expr* upper;
    const Expr* least;
    const Expr* most;
  };
  std::optional<Times> times;
  bool cycle = false;  ///< It is a permutation of one cycle.

  /// What a set has to do with the value, so that the sampler and the shrinker can find one that fits.
  struct Membership {
    /// With kNear any value is valid, but members and their neighbours make the better tests.
    enum class Kind { kNear, kMember, kAbsent };

    const Counter* set = nullptr;
    Kind kind = Kind::kNear;
    bool is_second = false;       ///< It is the second part of a pair.
    const Expr* other = nullptr;  ///< The other part of that pair, if it is known before this one.
  };
  Membership membership;

  Order order = Order::kAny;
  bool distinct = false;
  /// It is a letter of a string, so no space separates it from the one before.
  bool joined = false;
  bool vertex = false;      ///< It is an end of an edge.
  bool coordinate = false;  ///< It is one of the two fields of a Geometry.
  bool stored = false;      ///< An expression indexes it, so a walk must keep all its values.
  bool invariant = false;   ///< Its bounds stay the same during a run of `scope`.

  const Node* declaration = this;  ///< The outermost node that its declaration made.
  const Loop* loop = nullptr;      ///< The innermost loop around it.
  const Loop* scope = nullptr;     ///< The loop over which its order, `distinct` and indices apply.
  /// For a string whose length is free, the field of that length.
  const Field* length = nullptr;
  const Field* letters = nullptr;  ///< For a length, the string that it belongs to.
  const Loop* rows = nullptr;      ///< For a length, the `repeat … until` whose rows it counts.
};

/// A `require`, which an input must meet, or a group's `where`, whose result is only reported.
struct Check : Node {
  Check() : Node(NodeKind::kCheck) {}

  const Expr* condition = nullptr;
  std::optional<std::size_t> observed;  ///< For a `where`, its index among the conditions.
  /// For a rule on an index, the name and the value of each index.
  std::vector<std::pair<std::string, const Expr*>> indices;
};

/// Declares a `var` or a `set`, or changes one. In an expression, a set stands for its number of members.
struct Counter : Node {
  enum class Role { kNumber, kSet, kMultiset, kInsert, kErase };

  Counter() : Node(NodeKind::kCounter) {}

  bool is_set() const { return role == Role::kSet || role == Role::kMultiset; }
  bool changes_set() const { return role == Role::kInsert || role == Role::kErase; }

  Role role = Role::kNumber;
  const Counter* target = this;
  const Expr* value = nullptr;
  const Expr* second = nullptr;  ///< The second part of a pair that is inserted or erased.
  int parts = 0;                 ///< How many values each member of a set has; 0 until it is first used.
  bool undirected = false;       ///< The two orders of a pair are one member.
  bool holds_strings = false;
  const Field* array = nullptr;  ///< For the set in `x in a`, the array whose values it holds.
  int decimals = 0;
};

/// A running sum, minimum or maximum, which starts afresh whenever `owner` is reached.
struct Aggregate : Node {
  Aggregate() : Node(NodeKind::kAggregate) {}

  Int start() const { return op == Op::kAdd ? 0 : op == Op::kMin ? kHuge : -kHuge; }

  Op op = Op::kAdd;
  const Expr* term = nullptr;
  int decimals = 0;
  const Block* owner = nullptr;
};

/// A node with a body. In an expression, a branch stands for whether it was taken, and a loop for its index.
struct Block : Node {
  using Node::Node;

  Nodes body;
  std::vector<const Aggregate*> aggregates;
};

struct Branch : Block {
  Branch() : Block(NodeKind::kBranch) {}

  const Expr* condition = nullptr;
  bool is_alternative = false;  ///< It is never taken together with the branch before it.
};

/// What the rows of a loop must be when they are the edges of a graph. Its name is the loop's text.
struct Graph {
  const Expr* vertices = nullptr;
  Int base = 1;  ///< The number of the first vertex.
  const Field* from = nullptr;
  const Field* to = nullptr;
  GraphOptions options;
  bool tree = false;
  bool ordered = false;  ///< No edge has its larger end first.
  bool cycle = false;    ///< The edges are one cycle through all vertices.
  bool strong = false;   ///< Each vertex can be reached from every other.
};

/// What the rows of a loop must be when they are points, the corners of a polygon or disjoint intervals. Its
/// name is the loop's text.
struct Geometry {
  enum class Kind { kPoints, kPolygon, kIntervals };
  /// No coordinate is larger, so that a cross product fits in 128 bits.
  static constexpr Int kMostCoordinate = 2'000'000'000'000'000'000;

  Kind kind = Kind::kPoints;
  const Field* x = nullptr;  ///< For intervals, the left end.
  const Field* y = nullptr;
  bool general = false;  ///< No three points lie on one line.
  bool convex = false;
  bool collinear = false;  ///< A polygon may go straight on at a corner.
  int direction = 1;       ///< 1 is counterclockwise, -1 clockwise and 0 either.
  bool sorted = false;
  bool proper = false;    ///< Each interval ends after it starts.
  bool touching = false;  ///< One interval may start where another ends.
};

struct Loop : Block {
  /// What ends the rows in a file that does not say how many there are.
  enum class Until { kCount, kEndOfFile, kEndOfLine, kSentinel };

  Loop() : Block(NodeKind::kLoop) {}

  const Expr* count = nullptr;
  const Expr* start = nullptr;  ///< The first value of the index.
  std::string index_name;
  bool distinct = false;  ///< No two rows may have the same text.
  std::optional<Graph> graph;
  std::optional<Geometry> geometry;
  Until until = Until::kCount;
  std::string sentinel;
  bool in_line = false;  ///< The rows of a `repeat` continue a line.

  std::vector<const Field*> columns;  ///< The fields whose scope is this loop.
  /// Set if a row is one value with invariant bounds and no other rule. Such rows can be handled in bulk.
  const Field* bulk_field = nullptr;
  char separator = ' ';          ///< What stands between the values of `bulk_field`; '\0' in a string.
  bool may_be_textless = false;  ///< A row can end without adding any text to the input.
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

struct Grammar {
  Place place_of(const Node& node) const { return place_in(text, origin, node.offset); }

  std::string text;
  Place origin;
  Nodes top;
  std::vector<std::unique_ptr<Node>> nodes;
  std::vector<Field*> fields;  ///< In the order in which they are read.
  ExprPool pool;
  bool has_hidden = false;
};

/// A field with its bounds, for a message: "k in 1..n".
inline std::string bounds_text(const Field& field) {
  return field.text + (field.lower_text.empty() ? "" : " in " + field.lower_text + ".." + field.upper_text) +
         (field.narrowed_to.empty() ? "" : " (narrowed to " + field.narrowed_to + ")");
}

/// Whether `node` is inside `block`. A null `block` is the top level, which encloses every node.
inline bool encloses(const Node* block, const Node& node) {
  for (const Node* above = node.parent; above != block; above = above->parent) {
    if (above == nullptr) return false;
  }
  return true;
}

inline Loop* loop_around(const Node& node) {
  Block* above = node.parent;
  while (above != nullptr && above->kind != NodeKind::kLoop) above = above->parent;
  return static_cast<Loop*>(above);
}

/// The field that a part of an expression reads, or null.
inline const Field* field_in(const Expr& part) {
  const bool reads =
      (part.op == Op::kVariable || part.op == Op::kElement) && part.node->kind == NodeKind::kField;
  return reads ? &part.node->as<Field>() : nullptr;
}

/// Whether a file leaves the value of `expr` unknown.
inline bool reads_hidden(const Expr* expr) {
  return any_part(expr, [](const Expr& part) {
    if (part.node == nullptr || part.op == Op::kSymbol) return false;
    return part.node->kind == NodeKind::kField ? part.node->hidden : part.node->on_hidden;
  });
}

inline bool is_string(const Field& field) { return field.joined && field.scope == field.loop; }

inline bool has_text(const Node* node) {
  if (node->kind < NodeKind::kLoop) return node->kind <= NodeKind::kEndLine && !node->hidden;
  const Nodes& body = node->as<Block>().body;
  return std::any_of(body.begin(), body.end(), has_text);
}

/// Whether `text`, which stands where a row of `loop` could start, is the sentinel that ends that loop.
inline bool starts_with_sentinel(const Loop& loop, std::string_view text) {
  const std::size_t size = loop.sentinel.size();
  return text.substr(0, size) == loop.sentinel && (loop.join != nullptr || text.size() == size ||
                                                   text[size] < ' ' || (loop.in_line && text[size] == ' '));
}

/// Whether a walk can change `set` on its way from `from` to `to`.
inline bool changes_between(const Grammar& grammar, const Node& set, const Node& from, const Node& to) {
  std::size_t last = to.first;
  for (const Node* above = to.parent; !encloses(above, from); above = above->parent) {
    if (above->kind == NodeKind::kLoop) last = above->last;
  }
  return std::any_of(grammar.nodes.begin(), grammar.nodes.end(), [&](const std::unique_ptr<Node>& node) {
    return node->kind == NodeKind::kCounter && node->as<Counter>().target == &set &&
           node->first > from.first && node->first < last;
  });
}

/// Whether the value of `expr` can change while `loop` runs.
inline bool varies_in(const Expr* expr, const Loop& loop) {
  return any_part(expr, [&](const Expr& part) {
    return part.node != nullptr &&
           (part.node == &loop || part.node->kind == NodeKind::kCounter || encloses(&loop, *part.node));
  });
}

}  // namespace gavel::input
