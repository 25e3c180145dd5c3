#pragma once

#include <string>
#include <vector>

#include "judge/grading/test_file.hpp"
#include "judge/problem/problem.hpp"

namespace gavel {

class PreparedProblem;

struct Test {
  const TestSpec* spec = nullptr;
  TestFile input;
  TestFile answer;
  std::vector<std::size_t> groups;  ///< The numbers of the groups that hold it, of those that reports show.
  /// For each variable of the description, whether it reaches its lower bound and whether its upper: '0' or
  /// '1'.
  std::string bounds_reached;
  /// The description or a validator refuses the input as it is stored, and would accept it cleaned.
  std::optional<Diagnostic> refusal_as_stored;

  const std::string& name() const { return spec->name; }
};

/// The tests that could be made, in order, and what is wrong with the others.
struct TestSet {
  std::vector<Test> tests;
  std::vector<Diagnostic> faults;
  std::vector<Diagnostic> caveats;  ///< What may make a verdict or a score on these tests a surprise.
  std::vector<Diagnostic> errors;   ///< Mistakes that leave the tests usable. They fail `verify` alone.
};

/// Use `PreparedProblem::test_set`, which does this once. Makes, validates and answers the problem's tests,
/// or finds that work done in the cache.
TestSet build_tests(const PreparedProblem& prepared);

struct SelfTestData {
  Blob input;  ///< An input that should be refused is never cleaned.
  Blob answer;
  std::optional<Blob> output;
};

SelfTestData build_self_test(const PreparedProblem& prepared, const SelfTest& test);

}  // namespace gavel
