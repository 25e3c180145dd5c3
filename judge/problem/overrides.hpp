#pragma once

#include <optional>
#include <string>

#include "judge/problem/problem.hpp"

namespace gavel {

/// What a command line changes about a problem. Whatever is left empty or false stays as the problem has it.
struct ProblemOverrides {
  std::optional<Duration> time_limit;
  std::optional<Bytes> memory_limit;
  std::optional<Bytes> output_limit;
  std::optional<std::string> checker;  ///< A built-in checker's name, or a program's path.
  std::optional<std::string> input;    ///< The text of a description.
  std::string input_file;              ///< The named files that solutions use.
  std::string output_file;
  Words standards;
  Words preferred_languages;
  bool sanitize = false;
  bool trusts_checker = false;
  bool exact_bytes = false;
  std::optional<std::string> interactor;  ///< A program's path.
};

/// Throws UserError, at the option's name, for a value that does not fit.
Problem with_overrides(Problem problem, const ProblemOverrides& overrides);

}  // namespace gavel
