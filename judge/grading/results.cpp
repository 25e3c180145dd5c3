#include "judge/grading/results.hpp"

#include <algorithm>

namespace gavel {

const TestResult* SubmissionResult::first_failure() const {
  const auto found = std::ranges::find_if(tests, [](const TestResult& test) {
    return test.verdict != Verdict::AC && test.verdict != Verdict::SKIP;
  });
  return found == tests.end() ? nullptr : &*found;
}

Duration SubmissionResult::longest_time() const {
  return tests.empty() ? Duration() : std::ranges::max_element(tests, {}, &TestResult::cpu)->cpu;
}

Bytes SubmissionResult::most_memory() const {
  return tests.empty() ? Bytes() : std::ranges::max_element(tests, {}, &TestResult::memory)->memory;
}

}  // namespace gavel
