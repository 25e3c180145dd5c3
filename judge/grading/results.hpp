#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/run/verdict.hpp"
#include "judge/system/units.hpp"

namespace gavel {

struct TestResult {
  std::string name;
  Verdict verdict = Verdict::SKIP;
  Duration cpu{};
  Duration wall{};
  Bytes memory;
  std::string message;             ///< May hold anything that a program printed.
  bool reused = false;             ///< It comes from the cache.
  std::string evidence;            ///< For reports, from `pack_evidence`.
  std::optional<double> fraction;  ///< Of the test's worth, if the checker gave one.
  std::optional<double> points;    ///< In place of the test's worth, if the checker gave any.
  bool transcribed = false;        ///< The message ends with the dialogue.

  double earned(double worth) const {
    return points ? *points : worth * fraction.value_or(verdict == Verdict::AC ? 1 : 0);
  }
};

struct GroupResult {
  std::string name;
  double points = 0;
  double earned = 0;
  Verdict verdict = Verdict::AC;  ///< That of its first failing test; SKIP if that is not known.
};

struct SubmissionResult {
  std::filesystem::path path;
  std::string language;
  Verdict verdict = Verdict::AC;
  double score = 0;
  std::string message;  ///< The compiler's, or that of the first failing test, which it names.
  std::vector<TestResult> tests;
  std::vector<GroupResult> groups;
  std::optional<Verdict>
      tallied;         ///< What the problem's tallies call it, which may be AC with failing tests.
  std::string worker;  ///< The farm's worker that timed it; empty if this machine did.

  /// The first test, in the problem's order, that was run and did not pass; null if there is none.
  const TestResult* first_failure() const;
  Duration longest_time() const;
  Bytes most_memory() const;
};

/// Results as bytes, for the cache and the farm. A submission's path and worker are left out.
std::string pack(const TestResult& result);
std::string pack(const SubmissionResult& result);
TestResult unpack_test(std::string_view packed);
SubmissionResult unpack_submission(std::string_view packed);

}  // namespace gavel
