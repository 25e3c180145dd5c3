#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/problem/verdict.hpp"
#include "judge/system/units.hpp"

namespace gavel {

struct TestResult {
  std::string name;
  Verdict verdict = Verdict::SKIP;
  Duration cpu{};
  Duration wall{};
  Bytes memory;
  std::string message;  ///< May hold anything that a program printed.
  bool reused = false;  ///< It comes from the cache.
};

struct GroupResult {
  std::string name;
  double points = 0;
  double earned = 0;
};

struct SubmissionResult {
  std::filesystem::path path;
  std::string language;
  Verdict verdict = Verdict::AC;
  double score = 0;
  std::string message;  ///< The compiler's, or that of the first failing test, which it names.
  std::vector<TestResult> tests;
  std::vector<GroupResult> groups;

  /// The first test, in the problem's order, that was run and did not pass; null if there is none.
  const TestResult* first_failure() const;
  Duration longest_time() const;
  Bytes most_memory() const;
};

}  // namespace gavel
