#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/run/verdict.hpp"
#include "judge/system/units.hpp"

namespace gavel {

class Record;

struct TestResult {
  std::string name;
  Verdict verdict = Verdict::SKIP;
  Duration cpu{};
  Duration wall{};
  Bytes memory;
  std::string message;             ///< May hold anything that a program printed.
  bool reused = false;             ///< It comes from the cache.
  std::string evidence;            ///< For reports, from `pack_evidence`.
  std::optional<double> fraction;  ///< The share of the test's points, if the checker gave one.
  std::optional<double> points;    ///< The points earned, if the checker gave a number of them.
  bool transcribed = false;        ///< The message ends with the dialogue.
  /// Of the messages that the problem's solutions are expected to get, those that the checker gave here.
  std::vector<std::string> expected_messages;
  bool stopped = false;  ///< It did not run to its end, so it needs at least `cpu` and `memory`.
  bool waited = false;   ///< It was stopped for sleeping or waiting, of which `cpu` says nothing.
  /// The limits on this test, in the submission's language. They are zero if no program was run.
  Duration time_limit{};
  Bytes memory_limit;
  std::string output;       ///< The start of what it wrote, if the submission has a `returned_output`.
  bool output_cut = false;  ///< It wrote more than that.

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
  std::string message;  ///< The compiler's errors, or the first failing test's name and message.
  std::vector<TestResult> tests;
  std::vector<GroupResult> groups;
  /// The verdict at the root of a score tree that gives one. It may be AC with failing tests.
  std::optional<Verdict> root_verdict;
  std::string worker;  ///< The farm's worker that timed it; empty if this machine did.

  /// The first test, in the problem's order, that was run and did not pass; null if there is none.
  const TestResult* first_failure() const;
  /// Whether the submission or any of its tests got JE.
  bool has_judge_error() const;
  Duration longest_time() const;
  Bytes most_memory() const;
};

/// The fields that the cache and the farm keep of a test's result.
void test_result_fields(Record& record, TestResult& test);

/// A result as a record, for the farm. The submission's path and the worker are left out.
std::string pack(const SubmissionResult& result);
SubmissionResult unpack_submission(std::string_view packed);

}  // namespace gavel
