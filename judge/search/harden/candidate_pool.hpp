#pragma once

#include <deque>
#include <mutex>
#include <set>
#include <vector>

#include "judge/search/hack/hack_search.hpp"
#include "judge/search/harden/test_selection.hpp"

namespace gavel {

/// A part of the input space that needs tests of its own: all of it, or what one group's condition allows.
struct Region {
  std::string group;  ///< Empty for the whole space.
  input::Description description;
};

/// The regions of a problem that has a description.
std::vector<Region> regions_of(const Problem& problem);

/// The inputs from which `harden` chooses, and the searches with the reference that find them.
class CandidatePool {
 public:
  /// `programs` are the reference, then any other right ones, which are traced too, and then the wrong ones.
  /// It starts with the problem's tests, beside which there is room for `most`.
  CandidatePool(const PreparedProblem& prepared, std::span<const Program* const> programs, std::size_t right,
                std::size_t most);

  /// Searches each region: first among small inputs, and then among large ones if there are
  /// any.
  void explore(Duration all_time, const SearchOptions& options);

  /// Adds an input that another search has found. Safe for many threads. Returns null if the pool has it.
  TestCandidate* add(CorpusEntry entry);

  /// Where a file holds many independent cases, adds tests that pack the small candidates, the best first.
  void add_packs();

  std::deque<TestCandidate>& candidates() { return candidates_; }
  TestChoice choose(std::size_t most) const;

  /// The learner of the widest region.
  Learner& learner() { return learners_.back(); }

  const std::vector<Region> regions;
  bool traced = false;
  SearchTotals totals;
  std::optional<Finding> fault;  ///< Of the reference or the checker, on a valid input.

 private:
  struct Answer {
    std::string text;
    Duration cpu{};
  };

  void add_existing_tests();
  void add_typical(std::size_t region, std::uint64_t seed, Clock::time_point deadline);
  TestCandidate* add_described(SharedEntry entry, bool exists = false);
  std::optional<Answer> answer_to(std::string_view input) const;
  bool has_independent_cases() const;
  void explore_small(std::size_t region, Duration time, SearchOptions options);
  void explore_large(std::size_t region, Duration time, SearchOptions options);
  /// Returns whether the search must go on, because it ended at a finding.
  bool note_result(const SearchTotals& searched, std::optional<Finding> finding, SearchOptions& options);
  bool add_pack(std::span<const TestCandidate* const>& cases, std::size_t region);

  const std::size_t most_;
  const PreparedProblem& prepared_;
  const Program& reference_;
  std::deque<Learner> learners_;  ///< One for each region.
  bool packs_cases_ = false;
  std::mutex mutex_;
  std::deque<TestCandidate> candidates_;
  std::set<Hash> hashes_;
};

}  // namespace gavel
