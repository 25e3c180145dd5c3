#pragma once

#include <optional>
#include <string>

namespace gavel {

/// The rules of a built-in checker. The defaults are those of `tokens`.
struct Comparison {
  enum class Spacing {
    free,   ///< white space only separates tokens
    lines,  ///< line breaks must match too, but for those at the end
    exact,  ///< every byte of white space must match
  };

  Spacing spacing = Spacing::free;
  bool ignore_case = false;  ///< of ASCII letters
  /// The tokens, or the lines if `spacing` is not free, may come in any order. Tolerances do not apply.
  bool unordered = false;
  /// If either is set, numbers are compared by value, and meeting one bound is enough.
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
  /// Two tokens that are both written as integers get no tolerance.
  bool exact_integers = true;
  /// A BOM, CRLF or a missing final newline is forgiven in the output.
  bool clean_output = true;
  /// The answer is compared without its BOM and, under exact spacing, without its CRs and with a final
  /// newline.
  bool clean_answer = true;
  /// Only the first line that is not blank is compared.
  bool first_line = false;
  /// Another judge's checker with its settings, such as "dmoj-floats:4". If there is one, it decides, and the
  /// rules above only word the message.
  std::string other_judge;
  /// Tokens are read as a C program reads them: each ends at a NUL, and a number is whatever `scanf` takes
  /// for a finite double. Errors are worked out in doubles too.
  bool c_tokens = false;
};

struct CheckResult {
  bool accepted = false;
  std::string message;  ///< empty if accepted; else one short line that is safe to print
  /// The part of the test's worth that an output earns although it is not accepted.
  std::optional<double> share;
  bool passes_with_share = false;  ///< Its judge calls the output accepted all the same.
  bool blames_answer = false;      ///< The answer does not fit the checker's settings.
};

}  // namespace gavel
