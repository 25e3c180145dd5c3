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
  /// It wraps a testlib program, and its first argument says what to do with a partial score: "whole" to
  /// reject it, "fraction" to write score_multiplier.txt, or the test's worth to write score.txt.
  bool wrapped = false;
};

/// Adds the checker and the interactor in `folder`, unless the default validator can stand in for them.
OutputValidator write_output_validator(const Export& source, const std::string& folder, Draft& draft);

/// A statement in Markdown as one in LaTeX, as far as headings, code, emphasis and plain text go.
std::string as_latex(std::string_view markdown, const std::string& title);

}  // namespace gavel::kattis
