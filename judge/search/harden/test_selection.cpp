#include "judge/search/harden/test_selection.hpp"

#include <algorithm>
#include <queue>
#include <unordered_map>

#include "judge/search/learn/fact_table.hpp"

namespace gavel {
namespace {

using Kind = Feature::Kind;

constexpr std::size_t kLeastLargeValues = 1500;
constexpr std::size_t kShareOfLarge = 5;
/// What a feature is still worth each time that a test has it, so that the choice prefers variety.
constexpr double kWorthOnceCovered = 0.3;
constexpr double kWorthOfPair = 0.12;
constexpr std::size_t kMostPairedFacts = 32;
/// Each fact of a candidate is also paired with this many of its branches, those that the fewest others take.
constexpr std::size_t kPairedBranches = 4;

bool is_about_fact(const Feature& feature) {
  return feature.kind == Kind::fact || feature.kind == Kind::fact_and_answer;
}

bool is_notable(const Feature& feature) {
  return is_about_fact(feature) && FactTable::is_notable(static_cast<Fact>(feature.key));
}

double worth_of(const Feature& feature) {
  const bool notable = is_notable(feature);
  switch (feature.kind) {
    case Kind::wrong_solution:
      return 1000;
    case Kind::typical:
      return 100;
    case Kind::answer:
      return 20;
    case Kind::mutant:
      return 8;
    case Kind::branch:
    case Kind::flip:
    case Kind::shape:
      return 4;
    case Kind::answer_detail:
    case Kind::extreme:
      return 3;
    case Kind::fact:
      return notable ? 4 : 1;
    case Kind::fact_and_answer:
      return notable ? 2 : 0.6;
    case Kind::comparison:
    case Kind::path:
      return 1.5;
    case Kind::arithmetic:
    case Kind::branch_count:
    case Kind::magnitude:
      return 0.5;
    case Kind::cases:
      return 0.05;
    default:
      return 0;
  }
}

/// A greedy solution of the weighted set cover problem, in which a goal is a feature in one region.
class TestSelector {
 public:
  explicit TestSelector(std::span<const TestCandidate* const> candidates)
      : candidates_(candidates), met_(candidates.size()) {
    const auto has_exact_answer = [](const TestCandidate* one) {
      return AnswerKinds::is_exact(one->entry->answer_kind);
    };
    answers_vary_ = 5 * static_cast<std::size_t>(std::ranges::count_if(candidates, has_exact_answer)) <
                    4 * candidates.size();
    for (const TestCandidate* candidate : candidates) {
      for (const Feature& feature : candidate->entry->features) {
        if (feature.kind == Kind::branch) ++takers_[feature.key];
      }
    }
    for (std::size_t index = 0; index < candidates.size(); ++index) {
      const TestCandidate& candidate = *candidates[index];
      for (const std::size_t region : candidate.regions) {
        add_goals(index, region, candidate);
        for (const TestCandidate* part : candidate.parts) {
          add_goals(index, region, *part);
          add_goal(index, region, {Kind::cases, 0, std::hash<std::string>()(part->entry->input)});
        }
      }
    }
    // A feature with levels counts only at the highest that any candidate has.
    for (std::vector<Claim>& claims : met_) {
      std::erase_if(claims,
                    [&](const Claim& claim) { return claim.level < goals_[claim.goal].feature.level; });
      std::ranges::sort(claims, {}, &Claim::goal);
      claims.erase(std::unique(claims.begin(), claims.end(),
                               [](const Claim& a, const Claim& b) { return a.goal == b.goal; }),
                   claims.end());
    }
  }

  TestChoice select(std::size_t most) {
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
      if (candidates_[index]->exists) take(index);
    }
    choose(most / kShareOfLarge, true);
    const std::size_t large = choice_.tests.size();
    choose(most, false);
    std::rotate(choice_.tests.begin(), choice_.tests.begin() + large, choice_.tests.end());
    for (const Goal& goal : goals_) {
      if (!goal.covered && !goal.is_pair) choice_.left_out.push_back(goal.feature);
    }
    return std::move(choice_);
  }

 private:
  struct Goal {
    Feature feature;
    double worth = 0;
    bool is_pair = false;
    bool covered = false;
  };
  struct Claim {
    std::uint32_t goal;
    std::int32_t level;
  };

  void add_goal(std::size_t index, std::size_t region, const Feature& feature, bool is_pair = false) {
    const double worth = is_pair ? kWorthOfPair : worth_of(feature);
    if (worth == 0) return;
    const auto [place, is_new] = numbers_.try_emplace(feature.identity() + region, goals_.size());
    if (is_new) goals_.push_back({feature, worth, is_pair});
    std::int32_t& level = goals_[place->second].feature.level;
    level = std::max(level, feature.level);
    met_[index].push_back({place->second, feature.level});
  }

  void add_goals(std::size_t index, std::size_t region, const TestCandidate& source) {
    facts_.clear();
    branches_.clear();
    for (const Feature& feature : source.rejections) add_goal(index, region, feature);
    // Where answers are mostly sums or counts, a wrong program is often right by chance about a 0 or a -1.
    const bool says_little = answers_vary_ && AnswerKinds::is_exact(source.entry->answer_kind);
    for (const Feature& feature : source.entry->features) {
      if (says_little && is_about_fact(feature) && !is_notable(feature)) continue;
      add_goal(index, region, feature);
      if (feature.kind == Kind::fact && facts_.size() < kMostPairedFacts) facts_.push_back(feature.key);
      if (feature.kind == Kind::branch) branches_.emplace_back(takers_[feature.key], feature.key);
    }
    std::ranges::sort(branches_);
    for (const auto& [takers, branch] :
         std::span(branches_).first(std::min(branches_.size(), kPairedBranches))) {
      for (const std::uint64_t fact : facts_)
        add_goal(index, region, {Kind::branch, 0, mixed({branch, fact})}, true);
    }
    for (std::size_t second = 1; second < facts_.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first)
        add_goal(index, region, {Kind::fact, 0, facts_[first] << 32 | facts_[second]}, true);
    }
  }

  /// It is 0 if the candidate has nothing new. Of equal candidates, a short one is the better test.
  double gain_of(std::size_t index) const {
    double gain = 0;
    bool has_new = false;
    for (const Claim& claim : met_[index]) {
      gain += goals_[claim.goal].worth;
      has_new |= !goals_[claim.goal].covered;
    }
    const CorpusEntry& entry = *candidates_[index]->entry;
    return has_new ? gain + 1e-3 / static_cast<double>(entry.origin ? 2 : entry.input.size() + 2) : 0;
  }

  std::vector<Feature> take(std::size_t index) {
    std::vector<Feature> gains;
    for (const Claim& claim : met_[index]) {
      Goal& goal = goals_[claim.goal];
      if (!goal.covered && !goal.is_pair) gains.push_back(goal.feature);
      goal.covered = true;
      goal.worth *= kWorthOnceCovered;
    }
    return gains;
  }

  /// Gains only fall, so that of a candidate is worked out again only when it comes to the top.
  void choose(std::size_t most, bool only_large) {
    std::priority_queue<std::pair<double, std::size_t>> best;
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
      if (!only_large || candidates_[index]->is_large()) best.emplace(gain_of(index), index);
    }
    while (choice_.tests.size() < most && !best.empty() && best.top().first > 0) {
      const std::size_t index = best.top().second;
      best.pop();
      if (const double gain = gain_of(index); gain == 0 || (!best.empty() && gain < best.top().first)) {
        best.emplace(gain, index);
      } else {
        choice_.tests.push_back({candidates_[index], take(index)});
      }
    }
  }

  std::span<const TestCandidate* const> candidates_;
  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
  std::vector<Goal> goals_;
  std::vector<std::vector<Claim>> met_;                    ///< For each candidate, the goals that it meets.
  std::unordered_map<std::uint64_t, std::size_t> takers_;  ///< How many candidates take each branch.
  std::vector<std::uint64_t> facts_;
  std::vector<std::pair<std::size_t, std::uint64_t>> branches_;
  bool answers_vary_ = false;  ///< A fifth of the answers or more are no fixed word or number.
  TestChoice choice_;
};

}  // namespace

bool TestCandidate::is_large() const { return parts.empty() && entry->values >= kLeastLargeValues; }

TestChoice select_tests(std::span<const TestCandidate* const> candidates, std::size_t most) {
  return TestSelector(candidates).select(most);
}

}  // namespace gavel
