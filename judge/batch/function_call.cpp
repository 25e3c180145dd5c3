#include "judge/batch/function_call.hpp"

#include <algorithm>

#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "judge/batch/json_text.hpp"

namespace gavel::batch {
namespace {

constexpr std::size_t kLongestShownValue = 200;

std::string wrong_value_message(const TestResult& test, std::string_view expected) {
  if (test.output.empty()) return "the program ended before the function returned";
  // For long values, the checker's own words show where they first differ.
  if (test.output_cut || std::max(test.output.size(), expected.size()) > kLongestShownValue)
    return "returned another value; " + test.message;
  return "returned " + printable(test.output, kLongestShownValue) + ", expected " + std::string(expected);
}

}  // namespace

Blob answer_for_call(const Blob& expected, const CheckerSpec& checker) {
  const auto* rules = std::get_if<Comparison>(&checker);
  if (rules != nullptr && (rules->unordered || !rules->other_judge.empty() || rules->c_tokens)) {
    throw UserError({}, "this built-in checker cannot compare the values that a function returns",
                    "use 'float' for a tolerance, or a checker program");
  }
  const bool tolerant = rules != nullptr && (rules->absolute_tolerance || rules->relative_tolerance);
  return Blob(restyled(expected.view(), tolerant ? JsonStyle::tokens_with_reals : JsonStyle::tokens).value() +
              "\n");
}

void explain_calls(const std::vector<InlineTest>& tests, const CheckerSpec& checker,
                   SubmissionResult& result) {
  for (std::size_t index = 0; index < result.tests.size(); ++index) {
    TestResult& test = result.tests[index];
    if (!test.output_cut)
      test.output = restyled(test.output, JsonStyle::compact)
                        .value_or(std::string(without_trailing_space(test.output)));
    if (test.verdict != Verdict::WA || !std::holds_alternative<Comparison>(checker)) continue;
    const std::string message = wrong_value_message(test, tests.at(index).output.view());
    if (&test == result.first_failure() && result.message.ends_with(test.message))
      result.message.replace(result.message.size() - test.message.size(), test.message.size(), message);
    test.message = message;
  }
}

}  // namespace gavel::batch
