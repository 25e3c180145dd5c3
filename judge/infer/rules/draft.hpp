#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "judge/infer/layout/variables.hpp"

namespace gavel::infer {

/// What is known of one variable beside its bounds.
struct Traits {
  ValueType type = ValueType::integer;
  std::set<std::string> modifiers;  ///< Such as "distinct".
  std::string alphabet;
  std::vector<std::string> words;  ///< If it has any, its value is one of them.
  std::string form;                ///< If it is text with fixed parts, its whole `joined` block.
  bool is_big_integer = false;
  std::optional<Interval> asked;  ///< Values or lengths that a guess at its bounds must take in.
  std::optional<std::pair<int, int>> decimals;
  std::vector<std::string> guesses;  ///< What rests on the samples alone.
};

struct Condition {
  Formula formula;
  bool whole_file = false;  ///< Its sums run over all the cases.
};

/// Rows whose first two values are an edge.
struct Edges {
  std::size_t from = 0;  ///< The variable of the first end. That of the second is the next.
  Formula vertices;
  bool is_tree = false;
  std::vector<std::string> words;  ///< Such as "connected".
};

/// Rows that are the points of a set, or the corners of a polygon.
struct PointRows {
  std::size_t x = 0;  ///< The variable of the first coordinate. That of the second is the next.
  std::string type;
  std::string words;  ///< Such as "convex clockwise".
};

/// A rule that is no formula, in the words of the input language.
struct Clause {
  enum class Place : std::uint8_t { before, on_line, after };

  std::size_t variable = 0;  ///< It stands before the lines of this one, on each of them, or after them.
  Place place = Place::after;
  std::string text;

  /// The text with the name of each variable in place of its mark.
  std::string with_names(const std::vector<std::string>& names) const;
};

/// What stands for a variable in the text of a clause.
std::string name_in_clause(std::size_t variable);

struct Rules {
  std::vector<Traits> traits;  ///< One for each variable.
  std::vector<Condition> conditions;
  std::vector<Clause> clauses;
  std::vector<Edges> graphs;
  std::vector<PointRows> points;
  std::set<std::size_t> distinct_rows;  ///< The steps in which no two rows are the same.
};

/// Requires that no key occurs twice in some rows. Each row has one or more keys, of one or two columns each.
void make_distinct_in_rows(Rules& rules, const std::vector<std::vector<std::size_t>>& keys);
void make_neighbours_differ(Rules& rules, std::size_t variable);
/// Removes the conditions and clauses that name a variable.
void forget_rules_on(Rules& rules, std::size_t variable);

/// A description in the making. It takes a rule only if all the samples obey it.
class Draft {
 public:
  explicit Draft(Reading reading);

  /// Keeps the change if the description still parses and takes every sample. References to traits stay
  /// valid.
  bool attempt(const std::function<void(Rules&)>& change);
  bool require(Formula condition, bool whole_file = false);
  bool modify(std::size_t variable, const std::string& modifier);
  /// Makes a change that nothing but the samples supports, with a note that says so.
  bool guess(std::size_t variable, const std::string& note, const std::function<void(Rules&)>& change);

  /// Records what became of a rule that a sentence gives, and returns `kept`.
  bool record(std::size_t sentence, bool kept);

  bool has_condition(const Formula& condition) const;
  bool takes_samples() const;
  const Reading& reading() const { return reading_; }
  const std::vector<Variable>& variables() const { return reading_.variables; }
  const Rules& rules() const { return rules_; }
  bool is_text(std::size_t variable) const { return rules_.traits[variable].type == ValueType::text; }
  bool is_number(std::size_t variable) const { return !is_text(variable) && !variables()[variable].is_tag; }
  /// What the bounds of a variable apply to: its value, or its length if it is text.
  Formula measure_of(std::size_t variable) const;

  std::multiset<std::size_t> expressed;      ///< The sentences that gave a rule that was kept, once for each.
  std::set<std::size_t> refused;             ///< Those that gave one that was not.
  std::set<std::string> expressed_in_story;  ///< The texts of those in the story that gave one.

 private:
  Reading reading_;
  Rules rules_;
};

bool is_edge_end(const Draft& draft, std::size_t variable);

}  // namespace gavel::infer
