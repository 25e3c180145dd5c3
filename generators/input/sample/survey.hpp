#pragma once

#include <vector>

#include "generators/input/language/format.hpp"
#include "generators/input/language/range.hpp"

namespace gavel::input {

/// The part that each field of a format plays, as far as its bounds tell.
class Survey {
 public:
  explicit Survey(const Format& format);

  /// A range that holds every value that the field can have.
  const Range& hull(const Field& field) const { return roles_[field.id].hull; }

  /// Whether it decides how much input there is: the n of a[n].
  bool is_size(const Field& field) const { return roles_[field.id].size; }
  /// Whether it is a size that counts no input, but the places that many indices choose from.
  bool is_extent(const Field& field) const { return roles_[field.id].extent; }
  const std::vector<const Field*>& sizes() const { return sizes_; }

  /// Whether it is no size but is bounded by one, as an index or a vertex is.
  bool is_position(const Field& field) const { return !roles_[field.id].points_into.empty(); }
  bool points_into(const Field& field, const Field& size) const;

  /// The earlier position that a position starts from: the l of `r l..n`. Null if there is none.
  const Field* left_end(const Field& field) const;

  /// Whether each of its values is bounded by its own index, as in an array of parents.
  static bool is_parent(const Field& field);

 private:
  struct Role {
    Range hull;
    bool size = false;
    bool extent = false;
    std::vector<const Field*> points_into;
  };

  void mark_sizes(const Expr* expr);
  void mark_extents(const Field& index);
  void find_targets(const Expr* bound, std::vector<const Field*>& targets,
                    std::vector<const Node*>& loops_seen) const;

  std::vector<Role> roles_;
  std::vector<const Field*> sizes_;
};

/// The field that a part of an expression reads, or null.
inline const Field* field_in(const Expr& part) {
  const bool reads = (part.op == Op::kVariable || part.op == Op::kElement) && part.node->kind == Kind::kField;
  return reads ? &part.node->as<Field>() : nullptr;
}

/// Calls `visit` with each loop of a format.
template <class Visit>
void each_loop(const Format& format, const Visit& visit) {
  for (const auto& node : format.nodes) {
    if (node->kind == Kind::kLoop) visit(node->as<Loop>());
  }
}

}  // namespace gavel::input
