#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>
#include <string>
#include <vector>

namespace gavel {

/// Tries `property` on the same cases on every run, and fails the test with a shrunk counterexample.
template <class Property>
void check_property(const Property& property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = 2000;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

/// Inside a property: any value of lo..hi.
template <class Integer>
Integer pick(Integer lo, Integer hi) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<Integer>(lo, hi + 1));
}

/// Inside a property: up to `most` of `parts`, joined.
inline std::string text_of(const std::vector<std::string>& parts, int most = 20) {
  std::string text;
  for (int count = pick(0, most); count > 0; --count) text += parts[pick<std::size_t>(0, parts.size() - 1)];
  return text;
}

}  // namespace gavel
