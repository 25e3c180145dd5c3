#pragma once

#include "judge/formats/export.hpp"
#include "judge/yaml/emit.hpp"

/// The parts of writing a package.
namespace gavel::kattis {

/// The problem as a package of the version 2025-09, or of the legacy one.
ExportedFiles write(ExportSource& source, bool legacy);

/// Adds the description and the validator programs, as input validators.
void write_validators(const ExportSource& source, ExportedFiles& out);

/// A legacy package in which each problem is only passed or failed, with the validator's flags where every
/// release of DOMjudge reads them.
ExportedFiles write_for_domjudge(ExportSource& source);

/// How the package's outputs are judged.
struct OutputValidator {
  bool custom = false;
  bool gives_scores = false;
  /// It is a script around a testlib program, and its first argument says what to do with a partial score.
  /// Given "fraction", it writes score_multiplier.txt. Given the test's worth, it writes score.txt. Given
  /// "whole" or "whole:WORTH", it rejects the output.
  bool wrapped = false;
  Words stated_flags;  ///< Those in problem.yaml. Every test has just these, so no folder repeats them.
};

/// Adds the checker and the interactor, unless the default validator can stand in for them.
OutputValidator write_output_validator(const ExportSource& source, bool legacy, ExportedFiles& out);

/// The output validator's arguments on a test. `worth` is the first of those of one that is `wrapped`.
Words output_validator_arguments(const Problem& problem, const TestOptions& options,
                                 const OutputValidator& validator, const std::string& worth = "whole");

/// Adds the tests and the self-tests, in folders that score them as the problem's groups do.
void write_data(const ExportSource& source, bool legacy, const OutputValidator& validator,
                ExportedFiles& out);

/// Adds the solutions, each in the folder for what it gets as the format's tools run it. One that should pass
/// and would not is left out and named. Throws UserError if that leaves none that passes.
void write_submissions(const ExportSource& source, bool legacy, ExportedFiles& out);

/// The margins of 2025-09 that the solutions' times do not keep, lowered so that the package is still valid.
yaml::Value time_multipliers(const ExportSource& source, ExportedFiles& out);

double total_points(const Problem& problem);

}  // namespace gavel::kattis
