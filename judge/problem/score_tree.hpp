#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "generators/input/language/description.hpp"
#include "judge/run/verdict.hpp"
#include "judge/toolchain/source.hpp"

namespace gavel {

/// What a test or a group gets.
struct Grade {
  Verdict verdict = Verdict::AC;
  double score = 0;
};

/// A program that works out a group's grade from those of its parts. The format that has such programs says
/// how they are spoken to.
struct ScoreProgram {
  Source source;  ///< It is marked as a `tool`.
  Words arguments;
  std::string (*write_input)(std::span<const Grade> parts) = nullptr;
  /// Gives nullopt if the output is not a grade.
  std::optional<Grade> (*read_output)(std::string_view output) = nullptr;
};

/// A node of the score tree. Its parts are tests and further groups, and its grade is made from theirs.
struct Group {
  /// How the scores of the parts are combined.
  enum class Rule : std::uint8_t {
    min,  ///< What the worst part earns. Each test is worth all of `points`.
    sum,  ///< Each test is worth its own points, or else an equal share of `points`.
    all,  ///< All the points if every part passes, whatever the checker gives.
    average,
    max,
    product,  ///< `points` times the share that each test earns.
  };
  /// When the group's verdict is AC.
  enum class Acceptance : std::uint8_t { all_parts, any_part, always };
  /// What each test earns, where that does not follow from the group's points.
  struct TestScores {
    double accepted = 1;  ///< Unless the checker gives points.
    double rejected = 0;
  };

  std::string name;
  Place place;
  double points = 0;
  std::optional<input::Condition> where;  ///< A test must meet it to join.
  std::string where_text;
  bool listed = false;  ///< Only the tests that name it join.
  Rule rule = Rule::min;
  std::vector<std::size_t> needs;  ///< Earlier groups that must pass for it to earn anything.
  bool open_ended = false;         ///< The checker may give more than `points`.

  /// Its score of 0 goes into that of the group above, which leaves out other groups that can earn nothing.
  bool counts_without_points = false;

  std::optional<std::size_t>
      parent;  ///< The number of the group that it is a part of, unless that is the root.
  std::optional<TestScores> test_scores;
  /// With `test_scores`, an accepted group whose score is outside these bounds is a fault of the problem.
  double lowest = -std::numeric_limits<double>::infinity();
  double highest = std::numeric_limits<double>::infinity();
  Acceptance acceptance = Acceptance::all_parts;
  /// A rejected group gets the first of these verdicts that any part has, or else that of its first failure.
  std::vector<Verdict> precedence;
  bool stops_at_failure = false;        ///< No part counts after the first one that is rejected.
  bool last_part_only = false;          ///< Of the parts that count, the last alone gives the grade.
  std::optional<ScoreProgram> program;  ///< Replaces `rule`, `acceptance` and `precedence`.

  /// Whether the results of its tests can make any difference to its score.
  bool can_earn() const { return points > 0 || open_ended || test_scores; }
  /// Whether the group is sure to be rejected once one of its parts is.
  bool fails_with_any_part() const {
    return acceptance == Acceptance::all_parts && !last_part_only && !program;
  }
};

/// How the results of a problem's tests become a score. With no groups, that is 100 if every test passes and
/// otherwise 0.
///
/// The nodes are numbered: first `groups`, then `hidden_groups`, and last the root. The farm stores these
/// numbers, so a reader must not change the order in which it adds `groups`.
struct ScoreTree {
  std::vector<Group> groups;         ///< The groups that reports show.
  std::vector<Group> hidden_groups;  ///< Further levels of the tree, above or below those.
  Group root{.rule = Group::Rule::sum, .open_ended = true};

  /// The root's verdict says whether a submission counts as accepted, which it may be with failing tests. A
  /// submission that the root rejects scores nothing.
  bool verdict_from_root = false;
  bool less_is_better = false;
  /// If this is set, failing a test in a group with no points costs nothing. Otherwise that holds only for
  /// samples.
  bool has_free_groups = false;

  std::size_t root_number() const { return groups.size() + hidden_groups.size(); }
  const Group& node(std::size_t number) const;
  /// The number of the node above any node but the root.
  std::size_t parent_of(std::size_t number) const { return node(number).parent.value_or(root_number()); }

  /// The best score that a submission can get; nullopt if there is no bound.
  std::optional<double> best_score() const;

  /// The score programs of all the nodes.
  std::vector<Source> programs() const;
};

}  // namespace gavel
