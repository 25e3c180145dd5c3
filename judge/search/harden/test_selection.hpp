#pragma once

#include <span>
#include <vector>

#include "judge/search/learn/corpus.hpp"

namespace gavel {

/// An input that could become a test.
struct TestCandidate {
  SharedEntry entry;
  std::vector<Feature> rejections;  ///< The mutants and the wrong solutions that fail on it.
  /// If it packs many cases, the candidates that it was made of. It has all their features.
  std::vector<const TestCandidate*> parts;
  std::vector<std::size_t> regions;  ///< The indices of the parts of the input space that hold it.
  bool exists = false;               ///< The problem has it as a test already.

  /// Whether it is there for its size: it shows how fast a solution is, and is too long to read.
  bool is_large() const;
};

struct ChosenTest {
  const TestCandidate* candidate = nullptr;
  std::vector<Feature> gains;  ///< What no earlier test has, in some region.
};

struct TestChoice {
  std::vector<ChosenTest> tests;
  std::vector<Feature> left_out;  ///< What some candidate has and no test does.
};

/// Chooses at most `most` candidates that, with those that exist, have as many features as can be in every
/// region. It stops once they have them all. Features count by how often they tell wrong programs from right
/// ones, and a fifth of the room is kept for large inputs. The best tests come first.
TestChoice select_tests(std::span<const TestCandidate* const> candidates, std::size_t most);

}  // namespace gavel
