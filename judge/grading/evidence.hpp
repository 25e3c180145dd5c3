#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/comparison.hpp"
#include "judge/grading/results.hpp"

namespace gavel {

/// A short part of a text that may be huge.
struct Excerpt {
  std::string before;
  std::string marked;  ///< The token where two texts first differ; empty at the end of one.
  std::string after;
  bool has_mark = false;
  std::uint64_t offset = 0;  ///< Where in the whole text it begins.
  std::uint64_t line = 1;
  std::uint64_t whole = 0;  ///< The size of the whole text.
};

/// The beginning of `text`.
Excerpt head_of(std::string_view text);

/// What a report shows of one run, beside the test's own input and answer.
struct Evidence {
  bool output_is_answer = true;  ///< If they are the same bytes, `output` is left empty.
  Excerpt output;
  Excerpt answer;  ///< For a wrong answer, the part around the first difference.
  Excerpt errors;
  Excerpt transcript;
  bool lacks_output = false;  ///< There was none to judge, which is not the same as an empty one.
  std::uint64_t pass = 0;     ///< In a multi-pass problem: the last pass that was run, counted from 1.
  Excerpt input;              ///< The input of that pass, unless it is the first.
  /// The verdict of the second run that gave the transcript, if there was one.
  std::optional<Verdict> recorded;
};

/// What one run wrote, and what it should have.
struct RunTexts {
  std::string_view output;
  std::string_view answer;
  std::string_view errors;
  unsigned pass = 0;  ///< These two are as in Evidence.
  std::string_view input;
};

/// The evidence of a run as a record of at most a few KiB. It is empty if the run passed, and wrote the
/// answer and nothing else. If the checker is a built-in one, `rules` keep what it tolerates from being
/// marked as the difference.
std::string pack_evidence(const RunTexts& texts, Verdict verdict, const Comparison* rules);

std::string pack(const Evidence& evidence);
Evidence unpack_evidence(std::string_view packed);

/// The evidence to show of a result. A test that did not pass and has none, such as one whose output file is
/// missing, lacks an output.
inline Evidence evidence_of(const TestResult& test) {
  if (test.evidence.empty() && test.verdict != Verdict::AC)
    return {.output_is_answer = false, .lacks_output = true};
  return unpack_evidence(test.evidence);
}

/// Adds the transcript of a second run, which got `verdict`, to the evidence of a dialogue.
void add_transcript(TestResult& test, std::string transcript, Verdict verdict);

/// Keeps the results of a large batch small. The first few of one submission's tests keep their evidence
/// whole, failures before passes, and the evidence of the others is cut down to a line or two.
void thin_evidence(std::vector<TestResult>& tests);

}  // namespace gavel
