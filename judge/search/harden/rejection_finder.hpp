#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "judge/search/harden/candidate_pool.hpp"

namespace gavel {

/// A mutant or a listed solution that the tests should reject.
struct WrongProgram {
  Program program;
  Feature feature;  ///< What a candidate has that rejects it.
  bool rejected = false;

  bool is_mutant() const { return feature.kind == Feature::Kind::mutant; }
};

/// Finds the candidates that reject wrong programs, and notes that in them. Each step is dearer than the one
/// before, and is meant for the programs that are still left. Safe for many threads.
class RejectionFinder {
 public:
  RejectionFinder(const PreparedProblem& prepared, const Program& reference, CandidatePool& pool);

  /// Tries the small candidates that are the likeliest to be chosen.
  void try_best(WrongProgram& wrong, Clock::time_point deadline);
  /// Tries the other small candidates, and then the large ones.
  void try_rest(WrongProgram& wrong, Clock::time_point deadline);
  /// Looks for a new input, as `hack` does, and adds it to the pool.
  void search(WrongProgram& wrong, Duration time, std::uint64_t seed);

  /// Whether a fresh run of the program fails on the candidate. A mutant is taken to hang if it needs many
  /// times as long as the reference on an input that takes that no time.
  bool rejects(const TestCandidate& candidate, const WrongProgram& wrong) const;

  /// A small candidate on which a program that should be right gives a wrong answer, if there is one.
  std::optional<Finding> disagreement_of(const Program& right, Clock::time_point deadline) const;

 private:
  /// Some candidates, and the trials of their inputs.
  struct CandidateList {
    void add(TestCandidate& candidate);

    std::vector<TestCandidate*> candidates;
    std::vector<Trial> trials;
  };

  void try_small(const CandidateList& list, WrongProgram& wrong, std::size_t enough,
                 Clock::time_point deadline);
  void note_rejection(TestCandidate& candidate, WrongProgram& wrong);

  const PreparedProblem& prepared_;
  const Program& reference_;
  CandidatePool& pool_;
  CandidateList best_;
  CandidateList rest_;
  CandidateList large_;  ///< And the small ones that take the reference long.
  Duration hangs_after_{};
  std::mutex mutex_;
};

}  // namespace gavel
