#include "judge/workflows/test_purposes.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "checkers/text.hpp"
#include "judge/workflows/input_reach.hpp"

namespace gavel {
namespace {

using Kind = Feature::Kind;

constexpr std::size_t kMostPurposes = 4;
constexpr std::uint64_t kFewCases = 500;

/// The features of one kind, each once although it may stand for several regions.
std::set<std::uint64_t> keys_of(const std::vector<Feature>& features, Kind kind) {
  std::set<std::uint64_t> keys;
  for (const Feature& feature : features) {
    if (feature.kind == kind) keys.insert(feature.key);
  }
  return keys;
}

}  // namespace

std::vector<std::string> TestPurposes::of(const ChosenTest& test) const {
  const TestCandidate& candidate = *test.candidate;
  const auto gained = [&](Kind kind) { return keys_of(test.gains, kind); };
  std::vector<std::string> all;
  const auto add_count = [&](Kind kind, const std::string& verb, const char* noun) {
    if (const std::size_t count = gained(kind).size(); count > 0)
      all.push_back(verb + " " + counted(count, noun));
  };
  if (!candidate.parts.empty()) all.push_back("packs " + counted(candidate.parts.size(), "case"));
  if (!gained(Kind::typical).empty()) all.emplace_back("plainly random");
  if (candidate.is_large())
    all.push_back(counted(candidate.entry->values, "value") + " with " +
                  learner_.answer_kinds.text(candidate.entry->answer_kind));
  for (const std::uint64_t index : gained(Kind::wrong_solution))
    all.push_back("rejects " + solutions_[index].filename().string());
  add_count(Kind::mutant, "rejects", "mutant");
  if (!problem_.is_interactive_or_multi_pass() && !candidate.is_large()) {
    for (const std::uint64_t kind : gained(Kind::answer)) all.push_back(learner_.answer_kinds.text(kind));
  }
  if (!gained(Kind::flip).empty()) all.emplace_back("next to a change of the answer");
  for (const std::uint64_t fact : gained(Kind::fact)) {
    if (FactTable::is_notable(fact)) all.push_back(learner_.facts.text(fact));
  }
  if (const std::size_t count = gained(Kind::branch).size(); count > 0)
    all.push_back("takes " + with_commas(count) + (count == 1 ? " more branch" : " more branches"));
  add_count(Kind::comparison, "meets", "comparison");
  if (!gained(Kind::extreme).empty() && !candidate.is_large())
    all.emplace_back("an extreme of the answer, the size or the cost");
  // A test with nothing more notable is there for a combination of facts, of which these are the plainest.
  for (const bool notable : {true, false}) {
    for (const std::uint64_t key : gained(Kind::fact_and_answer)) {
      const auto fact = static_cast<Fact>(key);
      if (all.size() < 2 && FactTable::is_notable(fact) == notable)
        all.push_back(learner_.facts.text(fact) + ", with " + learner_.answer_kinds.text(key >> 32));
    }
  }
  if (all.empty())
    all.emplace_back(gained(Kind::path).empty() ? "a new combination of corner cases"
                                                : "a new combination of branches");
  all.resize(std::min(all.size(), kMostPurposes));
  return all;
}

void TestPurposes::add_answers_without_large_test(std::span<const TestCandidate* const> tests,
                                                  std::vector<std::string>& all) const {
  std::size_t largest = 0;
  std::map<AnswerKind, std::size_t> largest_with;
  for (const TestCandidate* test : tests) {
    const CorpusEntry& entry = *test->entry;
    if (test->is_large()) largest = std::max(largest, entry.values);
    if (test->parts.empty())
      largest_with[entry.answer_kind] = std::max(largest_with[entry.answer_kind], entry.values);
  }
  for (const auto& [kind, values] : largest_with) {
    // The answer to a large input is seldom as small as 0 or 1, and that is no gap.
    const std::string text = learner_.answer_kinds.text(kind);
    if (values < largest / 10 && AnswerKinds::is_exact(kind) && !text.ends_with(" 1") &&
        !text.ends_with(" 0"))
      all.push_back("No large test has " + text + "; the largest that does has " + counted(values, "value") +
                    ".");
  }
}

std::vector<std::string> TestPurposes::unreached(std::span<const TestCandidate* const> tests,
                                                 const std::vector<Feature>& left_out) const {
  std::vector<std::string> all;
  InputReach reach(*problem_.input);
  for (const TestCandidate* test : tests) reach.add(test->entry->input);
  for (const std::string& missing : reach.missing()) all.push_back("No test " + missing + ".");
  for (std::size_t region = 0; region < pool_.regions.size(); ++region) {
    const auto is_in = [&](const TestCandidate* test) {
      return std::ranges::count(test->regions, region) != 0;
    };
    if (!pool_.regions[region].group.empty() && std::ranges::none_of(tests, is_in))
      all.push_back("No test is in the group " + pool_.regions[region].group + ".");
  }
  for (const Group& group : problem_.scoring.groups) {
    if (group.listed) all.push_back("The group " + group.name + " lists its tests, so no new test joins it.");
  }
  if (!problem_.is_interactive_or_multi_pass()) add_answers_without_large_test(tests, all);
  const auto has_first_answer = [&](const TestCandidate* test) {
    return test->entry->answer == tests[0]->entry->answer;
  };
  if (!problem_.is_interactive_or_multi_pass() && !tests.empty() &&
      std::ranges::all_of(tests, has_first_answer))
    all.emplace_back("All the tests have the same answer, so a program that only prints it would pass.");
  if (pool_.totals.cases < kFewCases)
    all.push_back("The search saw only " + counted(pool_.totals.cases, "case") +
                  ", so the tests may be weak; raise --time.");
  if (pool_.totals.refused > pool_.totals.cases)
    all.push_back("The validator refused " + counted(pool_.totals.refused, "input") +
                  ", so the search saw little; state its rules in the description.");
  if (!pool_.traced)
    all.emplace_back(
        "The reference's branches were not seen: Gavel traces C, C++ and Python, and no dialogues.");

  std::string lacking;
  for (const auto& [kind, noun] : {std::pair(Kind::branch, "untaken branch"),
                                   {Kind::mutant, "mutant"},
                                   {Kind::answer, "kind of answer"},
                                   {Kind::shape, "large shape"}}) {
    const std::size_t count = keys_of(left_out, kind).size();
    if (count > 0) lacking += std::string(lacking.empty() ? "" : ", ") + noun + ": " + with_commas(count);
  }
  if (!lacking.empty()) all.push_back("--most left no room for all that the search saw (" + lacking + ").");
  return all;
}

std::size_t branches_taken(std::span<const TestCandidate* const> tests) {
  std::set<std::uint64_t> branches;
  for (const TestCandidate* test : tests) {
    branches.merge(keys_of(test->entry->features, Kind::branch));
    for (const TestCandidate* part : test->parts)
      branches.merge(keys_of(part->entry->features, Kind::branch));
  }
  return branches.size();
}

}  // namespace gavel
