#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "judge/search/harden/candidate_pool.hpp"

namespace gavel {

/// Puts into words what each test of `harden` is for, and what the tests lack.
class TestPurposes {
 public:
  /// `solutions` are the listed wrong ones, in the order of their features' keys.
  TestPurposes(const Problem& problem, CandidatePool& pool, std::vector<std::filesystem::path> solutions)
      : problem_(problem), pool_(pool), learner_(pool.learner()), solutions_(std::move(solutions)) {}

  /// A few short phrases, such as "rejects 3 mutants" and "n at its least".
  std::vector<std::string> of(const ChosenTest& test) const;

  /// Sentences on the bounds, words, groups and answers that `tests` do not reach, and on what there was no
  /// room for.
  std::vector<std::string> unreached(std::span<const TestCandidate* const> tests,
                                     const std::vector<Feature>& left_out) const;

 private:
  void add_answers_without_large_test(std::span<const TestCandidate* const> tests,
                                      std::vector<std::string>& all) const;

  const Problem& problem_;
  const CandidatePool& pool_;
  const Learner& learner_;
  std::vector<std::filesystem::path> solutions_;
};

/// How many different branches of the traced programs the tests take.
std::size_t branches_taken(std::span<const TestCandidate* const> tests);

}  // namespace gavel
