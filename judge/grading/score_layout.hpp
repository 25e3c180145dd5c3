#pragma once

#include <cstddef>
#include <vector>

#include "judge/grading/test_set.hpp"

namespace gavel {

/// A score tree with a list of tests put in their places. Scoring and skipping both work from it.
///
/// A test that is no sample, and whose result could change no group's score, is a *stray*. So that failing it
/// is not free, the last group with points earns nothing unless every stray passes.
class ScoreLayout {
 public:
  /// A test, by its index in the list, or a group, by its number in the tree.
  struct Part {
    bool is_test = false;
    std::size_t index = 0;
  };

  /// Tests from outside the problem can join only groups that do not list their tests. If no group with
  /// points is open to them, they are scored as if the problem had no groups.
  ScoreLayout(const ScoreTree& problem_tree, const std::vector<Test>& tests);

  const ScoreTree& tree() const { return tree_; }

  /// What a node holds directly, in the order in which it is counted.
  const std::vector<Part>& parts(std::size_t node) const { return parts_[node]; }
  /// The tests that a node holds at any depth, in order. It is not kept for the root.
  const std::vector<std::size_t>& members(std::size_t node) const { return members_[node]; }
  /// The nodes that hold a test directly.
  const std::vector<std::size_t>& holders(std::size_t test) const { return holders_[test]; }

  bool is_stray(std::size_t test) const { return is_stray_[test]; }
  /// The node that needs the strays to pass. It is the root where no one group can be given up alone.
  std::size_t needs_strays() const { return needs_strays_; }

 private:
  void place(std::size_t index, const Test& test);
  void order_parts();
  void find_strays(const std::vector<Test>& tests);

  const ScoreTree& tree_;
  std::vector<std::vector<Part>> parts_;
  std::vector<std::vector<std::size_t>> members_;
  std::vector<std::vector<std::size_t>> holders_;
  std::vector<bool> is_stray_;
  std::size_t needs_strays_;
};

/// The groups that have no test, or whose tests' own points do not add up to the group's. Tests from outside
/// the problem may leave a group empty, and it then earns nothing.
std::vector<Diagnostic> group_faults(const Problem& problem, const std::vector<Test>& tests);

/// Where the score on these tests is not made as the problem's author or the user may expect.
std::vector<Diagnostic> score_caveats(const Problem& problem, const std::vector<Test>& tests);

}  // namespace gavel
