#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/infer/rules/draft.hpp"
#include "judge/infer/rules/guarantees.hpp"

/// Rules that problems often have, which are tried on the samples where the statement was not understood.
namespace gavel::infer {

/// How well the samples speak for a rule, once they are known to obey it.
struct Odds {
  double prior = 0;   ///< The share of such variables that have the rule, where some guarantee is unread.
  double chance = 1;  ///< That one trial obeys it by accident.
  std::size_t trials = 0;  ///< The values, rows or samples that could each have broken it.

  /// `doubt` scales the prior: it is 1 where some guarantee is unread, and less where the statement seems
  /// whole.
  double likelihood(double doubt) const;
};

/// The prior of a rule that keeps an input away from what was only guessed. No other rule has one as high.
constexpr double kPriorAtGuess = 0.3;

struct Regularity {
  std::string note;
  std::vector<std::size_t> variables;
  Odds odds;
  std::function<void(Rules&)> change;
  std::string_view hint;  ///< A pattern for the words by which a guarantee would state it, or nothing.
};

/// The rules that the variables of a draft could have. The samples have not been asked about most of them.
std::vector<Regularity> regularities_of_numbers(const Draft& draft);
std::vector<Regularity> regularities_of_text(const Draft& draft);

/// Gives the draft, as guesses, the rules that the samples obey and that an unread guarantee hints at.
void add_hinted_regularities(Draft& draft, const Statement& statement);

struct RatedRegularity {
  Regularity rule;
  double likelihood = 0;
};

/// The further rules that the samples obey and that are not too unlikely, the likeliest first.
std::vector<RatedRegularity> likely_regularities(const Draft& draft, const Statement& statement);

/// The change that adds a statement of the input language after the line of the last variable that it names.
std::function<void(Rules&)> stating(const std::vector<std::size_t>& variables, std::string text);
/// The change that adds a condition.
std::function<void(Rules&)> requiring(Formula condition);

}  // namespace gavel::infer
