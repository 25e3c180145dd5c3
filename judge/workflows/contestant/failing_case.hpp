#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace gavel {

/// Lines of a text, counted from 1, with both ends included.
struct LineRange {
  std::size_t first = 0;
  std::size_t last = 0;

  friend bool operator==(const LineRange&, const LineRange&) = default;
};

/// One of the cases in a test that begins with their number.
struct FailingCase {
  std::size_t number = 0;  ///< It counts from 1.
  std::size_t cases = 0;
  LineRange input;
  LineRange answer;
};

/// The case to which a line of the answer belongs. There is none unless the input's first line is a count,
/// and both texts split into that many cases in just one of the usual ways.
std::optional<FailingCase> find_failing_case(std::string_view input, std::string_view answer,
                                             std::size_t line);

}  // namespace gavel
