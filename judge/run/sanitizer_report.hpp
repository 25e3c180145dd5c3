#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/diagnostic.hpp"

namespace gavel {

/// What matters in the report with which AddressSanitizer or UBSan ended a program.
struct SanitizerReport {
  std::size_t start = 0;  ///< Where in standard error it begins.
  /// What went wrong. For an abort this is the failed assertion, the uncaught exception or the complaint of a
  /// checked container.
  std::string cause;
  /// The calls in the program's own files that led there, the innermost first. Files have no folders.
  std::vector<Place> calls;

  /// "a.cpp:7: runtime error: CAUSE", and a line for each of the first few callers.
  std::string text() const;
};

/// The report in a program's standard error, if there is one.
std::optional<SanitizerReport> read_sanitizer_report(std::string_view errors);

}  // namespace gavel
