#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/problem/problem.hpp"

namespace gavel {

class PreparedProblem;

/// A test's input or answer. It stays on disk until it is needed.
struct TestFile {
  Hash hash;
  std::uint64_t size = 0;
  std::filesystem::path file;  ///< The user's own file; empty if the bytes are in the cache.

  Blob load(const Cache& cache) const;
};

struct Test {
  const TestSpec* spec = nullptr;
  TestFile input;
  TestFile answer;
  std::vector<std::size_t> groups;  ///< Indices into the problem's groups.
  /// For each variable of the description, whether it reaches its lower bound and whether its upper: '0' or
  /// '1'.
  std::string bounds_reached;

  const std::string& name() const { return spec->name; }
};

/// The tests that could be made, in order, and what is wrong with the others.
struct TestSet {
  std::vector<Test> tests;
  std::vector<Diagnostic> faults;
};

/// Use `PreparedProblem::test_set`, which does this once. Makes, validates and answers the problem's tests,
/// or finds that work done in the cache.
TestSet build_tests(const PreparedProblem& prepared);

struct SelfTestData {
  Blob input;  ///< Not cleaned, if it should be invalid.
  Blob answer;
  std::optional<Blob> output;
};

SelfTestData build_self_test(const PreparedProblem& prepared, const SelfTest& test);

}  // namespace gavel
