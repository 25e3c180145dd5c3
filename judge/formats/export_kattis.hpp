#pragma once

#include "judge/formats/export.hpp"

/// The parts of writing a Kattis package that have files of their own.
namespace gavel::kattis {

/// Adds the description and the validator programs, as input validators.
void write_validators(const Export& source, Draft& draft);

/// How the package's outputs are judged.
struct OutputValidator {
  bool custom = false;
  bool gives_scores = false;
  /// It wraps a testlib program, and its first argument says what to do with a score. With "fraction" it
  /// writes score_multiplier.txt, and with the test's worth score.txt. "whole" and "whole:WORTH" reject a
  /// part.
  bool wrapped = false;
};

/// Adds the checker and the interactor, unless the default validator can stand in for them.
OutputValidator write_output_validator(const Export& source, bool legacy, Draft& draft);

/// Adds the tests and the self-tests, in folders that score them as the problem's groups do.
void write_data(const Export& source, bool legacy, const OutputValidator& validator, Draft& draft);

double total_points(const Problem& problem);

/// A statement in Markdown as one in LaTeX, with `title` in place of its first heading.
std::string as_latex(std::string_view markdown, const std::string& title);

}  // namespace gavel::kattis
