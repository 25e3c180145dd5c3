#include "judge/infer/rules/regularities.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <utility>

#include "judge/infer/rules/subjects.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

constexpr std::size_t kMostRegularities = 30;
/// Each trial runs the validator on all the samples.
constexpr std::size_t kMostTrials = 400;
constexpr double kLeastLikelihood = 0.015;

/// How likely it is that the description lacks a rule, beside the case in which a guarantee is known to be
/// unread.
constexpr double kDoubtWithNoStatement = 0.4;
constexpr double kDoubtWithGuarantees = 0.25;
constexpr double kDoubtOtherwise = 0.06;
constexpr double kGainIfNamed = 2;

std::vector<Regularity> all_regularities(const Draft& draft) {
  std::vector<Regularity> all = regularities_of_numbers(draft);
  std::ranges::move(regularities_of_text(draft), std::back_inserter(all));
  std::ranges::stable_sort(all, std::greater(), [](const Regularity& one) { return one.odds.likelihood(1); });
  return all;
}

bool shares_variable(const Regularity& rule, const std::vector<std::size_t>& variables) {
  return std::ranges::find_first_of(rule.variables, variables) != rule.variables.end();
}

/// A count is mostly named only to say how many values are meant.
std::vector<std::size_t> named_in(const Guarantee& guarantee, const Draft& draft,
                                  const Statement& statement) {
  if (!guarantee.sentence) return {};
  return Subjects(draft, statement, *guarantee.sentence).named([&](std::size_t at) {
    return !draft.reading().gives_count(at);
  });
}

double doubt_of(const Statement& statement, const std::vector<Guarantee>& unread) {
  if (!unread.empty()) return 1;
  if (statement.empty()) return kDoubtWithNoStatement;
  // A sentence that gave one rule may hold another.
  const auto guarantees = [](const Sentence& sentence) { return has(sentence.text, "(?i)guarantee"); };
  return std::ranges::any_of(statement.sentences, guarantees) ? kDoubtWithGuarantees : kDoubtOtherwise;
}

}  // namespace

double Odds::likelihood(double doubt) const {
  const double share = prior * doubt;
  // Samples are not drawn at random, so many trials prove less than they seem to.
  return share / (share + std::max(0.005, std::pow(chance, static_cast<double>(trials))));
}

std::function<void(Rules&)> stating(const std::vector<std::size_t>& variables, std::string text) {
  return [clause = Clause{std::ranges::max(variables), Clause::Place::after, std::move(text)}](Rules& rules) {
    rules.clauses.push_back(clause);
  };
}

std::function<void(Rules&)> requiring(Formula condition) {
  return [condition = std::move(condition)](Rules& rules) { rules.conditions.push_back({condition}); };
}

void add_hinted_regularities(Draft& draft, const Statement& statement) {
  const std::vector<Guarantee> unread = unexpressed_guarantees(draft, statement);
  if (unread.empty()) return;
  const std::vector<Regularity> all = all_regularities(draft);
  std::set<std::string> taken;
  std::size_t trials = 0;
  for (const Guarantee& guarantee : unread) {
    const std::vector<std::size_t> named = named_in(guarantee, draft, statement);
    if (has(guarantee.text, R"((?i)\b(?:can|may|might)\b(?! ?(?:not|'t|assume|always)))")) continue;
    // Of the rules that the same words hint at, only the likeliest is taken, or that of each line that is
    // named.
    std::set<std::pair<std::string_view, std::size_t>> used;
    for (const Regularity& rule : all) {
      const std::size_t last = std::ranges::max(rule.variables);
      const std::pair kind(rule.hint, named.empty() ? 0 : draft.variables()[last].step);
      if (rule.hint.empty() || used.contains(kind) || !has(guarantee.text, rule.hint) ||
          (!named.empty() && !shares_variable(rule, named)) || ++trials > kMostTrials)
        continue;
      if (!taken.contains(rule.note) && !draft.guess(last, rule.note, rule.change)) continue;
      taken.insert(rule.note);
      used.insert(kind);
    }
  }
}

std::vector<RatedRegularity> likely_regularities(const Draft& draft, const Statement& statement) {
  const std::vector<Guarantee> unread = unexpressed_guarantees(draft, statement);
  const double doubt = doubt_of(statement, unread);
  std::vector<std::size_t> named;
  for (const Guarantee& guarantee : unread)
    std::ranges::copy(named_in(guarantee, draft, statement), std::back_inserter(named));
  std::vector<RatedRegularity> rated;
  for (Regularity& rule : all_regularities(draft)) {
    // What rests on a guess is in doubt whatever the statement says.
    const double own = rule.odds.prior >= kPriorAtGuess ? 1 : doubt;
    const double likelihood = rule.odds.likelihood(own * (shares_variable(rule, named) ? kGainIfNamed : 1));
    if (likelihood >= kLeastLikelihood) rated.push_back({std::move(rule), likelihood});
  }
  std::ranges::stable_sort(rated, std::greater(), &RatedRegularity::likelihood);
  rated.resize(std::min(rated.size(), kMostTrials));
  std::erase_if(rated, [&](const RatedRegularity& one) { return !Draft(draft).attempt(one.rule.change); });
  rated.resize(std::min(rated.size(), kMostRegularities));
  return rated;
}

}  // namespace gavel::infer
