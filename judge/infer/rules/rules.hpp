#pragma once

#include <set>
#include <string>
#include <vector>

#include "judge/infer/rules/subjects.hpp"
#include "judge/infer/text/mentions.hpp"

/// Each of these adds one kind of rule to a draft. They are listed in the order in which they run.
namespace gavel::infer {

/// A square matrix that is symmetric, or has one value on its diagonal.
void add_matrix_rules(Draft& draft, const Statement& statement);

/// Formulas such as `1 <= l <= r <= n` and `a_i < a_{i+1}`.
void add_relations(Draft& draft, const std::vector<Subjects>& sentences);

/// Bounds in words, such as "does not exceed 100", on values, lengths and sums.
void add_worded_bounds(Draft& draft, const std::vector<Subjects>& sentences);

/// Guarantees in words, such as "distinct", "a permutation" and "even".
void add_properties(Draft& draft, const std::vector<Subjects>& sentences, const Statement& statement);

/// Alphabets, lists of words, and lengths that a count gives.
void add_text_rules(Draft& draft, const std::vector<Subjects>& sentences, const Statement& statement,
                    const std::set<CountKey>& counts);

/// Times, dates, squares of a chessboard and other numbers that are written together.
void add_fixed_text(Draft& draft);

/// Trees and graphs.
void add_graphs(Draft& draft, const Statement& statement);

/// Polygons, and points of which no three lie on a line.
void add_geometry(Draft& draft, const Statement& statement);

/// Widens the guess at a variable's bounds, or at its alphabet, to a range such as "1..500" or "a-z".
void add_asked_range(Draft& draft, const std::string& name, const std::string& range);

/// What the samples obey too well for chance, where the statement has said nothing.
void add_guesses(Draft& draft, const std::vector<Subjects>& sentences, const Statement& statement);

/// Where and how often a sign stands in a string, if all the samples agree on that. Unless there may be rules
/// that are not known, this only keeps spaces from its ends.
void guess_places_of_signs(Draft& draft, std::size_t variable, bool has_unknown_rules);

/// Restricts a number to a few values. Returns whether the samples allow that.
bool restrict_to(Draft& draft, std::size_t variable, const std::set<long long>& values);

/// Requires an array or a column to hold each of 1..n, or each of 0..n-1, once.
bool make_permutation(Draft& draft, std::size_t variable, bool is_guess);

}  // namespace gavel::infer
