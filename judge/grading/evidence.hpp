#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "checkers/comparison.hpp"
#include "judge/run/verdict.hpp"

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
  bool output_is_answer = true;  ///< Byte for byte; then `output` is left empty.
  Excerpt output;
  Excerpt answer;  ///< Around the first difference, for a wrong answer.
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

/// The evidence of a run, packed into at most a few KiB, and into nothing if the run wrote the answer and no
/// more. `rules`, if the checker is a built-in, keep what it tolerates from being marked as the difference.
std::string pack_evidence(const RunTexts& texts, Verdict verdict, const Comparison* rules);

Evidence unpack_evidence(std::string_view packed);

/// Keeps a batch small: of one submission's runs, the first few keep their evidence whole, and that of the
/// others is cut down to a line or two.
class EvidenceRation {
 public:
  void apply(std::string& packed);

 private:
  std::size_t spent_ = 0;
};

/// Rations the evidence of a submission's test results. Failures are served first.
template <typename Results>
void thin_evidence(Results& tests) {
  EvidenceRation ration;
  for (const bool passed : {false, true}) {
    for (auto& test : tests) {
      if ((test.verdict == Verdict::AC) == passed) ration.apply(test.evidence);
    }
  }
}

}  // namespace gavel
