#pragma once

#include <cstdint>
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
};

/// What one run wrote, and what it should have.
struct RunTexts {
  std::string_view output;
  std::string_view answer;
  std::string_view errors;
  std::string_view transcript;
};

/// The evidence of a run as a record of at most a few KiB. It is empty if the run wrote the answer and
/// nothing else. If the checker is a built-in one, `rules` keep what it tolerates from being marked as the
/// difference.
std::string pack_evidence(const RunTexts& texts, Verdict verdict, const Comparison* rules);

std::string pack(const Evidence& evidence);
Evidence unpack_evidence(std::string_view packed);

/// Keeps the results of a large batch small. The first few of one submission's tests keep their evidence
/// whole, failures before passes, and the evidence of the others is cut down to a line or two.
void thin_evidence(std::vector<TestResult>& tests);

}  // namespace gavel
