#pragma once

#include <vector>

#include "generators/input/language/grammar.hpp"
#include "generators/input/language/range.hpp"

namespace gavel::input {

/// Guesses from the bounds what each field of a grammar is for: a size, a position or a plain value.
class FieldRoles {
 public:
  explicit FieldRoles(const Grammar& grammar);

  /// A range that holds every value that the field can have.
  const Range& hull(const Field& field) const { return by_node_[field.id].hull; }

  /// Whether it decides how much input there is: the n of a[n].
  bool is_size(const Field& field) const { return by_node_[field.id].size; }
  /// Whether it is a size that counts no input and only bounds indices, as the n of `repeat q { int x 1..n
  /// }`.
  bool is_extent(const Field& field) const { return by_node_[field.id].extent; }
  const std::vector<const Field*>& sizes() const { return sizes_; }

  /// Whether it is not a size but is bounded by one, as an index or a vertex is.
  bool is_position(const Field& field) const { return !by_node_[field.id].points_into.empty(); }
  bool points_into(const Field& field, const Field& size) const;

  /// The earlier field that is the lower bound of this one, as l is in `r l..n`. Null if there is none.
  const Field* left_end(const Field& field) const;

  /// Whether each of its values is bounded by its own index, as in an array of parents.
  static bool is_parent(const Field& field);

 private:
  struct FieldRole {
    Range hull;
    bool size = false;
    bool extent = false;
    std::vector<const Field*> points_into;
  };

  void mark_sizes(const Expr* expr);
  void mark_extents(const Field& index);
  void find_targets(const Expr* bound, std::vector<const Field*>& targets,
                    std::vector<const Node*>& loops_seen) const;

  std::vector<FieldRole> by_node_;
  std::vector<const Field*> sizes_;
};

/// Calls `visit` with each loop of a grammar.
template <class Visit>
void each_loop(const Grammar& grammar, const Visit& visit) {
  for (const auto& node : grammar.nodes) {
    if (node->kind == NodeKind::kLoop) visit(node->as<Loop>());
  }
}

}  // namespace gavel::input
