#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/grading/checking/checker.hpp"

/// Tries a checker program or an interactor on outputs that are plainly wrong. A checker that prints its
/// verdict and exits with status 0, for instance, would otherwise give AC to everything.
namespace gavel {

struct Test;

/// An input and its answer, on which wrong outputs are tried.
struct ProbeCase {
  std::string name;  ///< The test's name, or empty.
  Trial trial;       ///< It has an answer.
};

/// A wrong output can be right by chance, so it counts as accepted only if it passes on all the cases. This
/// many are enough, if their answers differ.
constexpr std::size_t kProbeCases = 4;

/// Small tests with different answers, spread over the smallest sizes.
std::vector<ProbeCase> probe_cases(const PreparedProblem& prepared, const std::vector<Test>& tests);

/// What becomes of a checker that accepts garbage. One that calls an output wrong and accepts it is always
/// refused.
enum class LaxChecker : bool { refused, warned_of };

/// Throws UserError, with the cause and the remedy, if the checker cannot tell wrong outputs from right ones,
/// and warns if it accepts any numbers, "nan" or an empty output. A problem that trusts its checker is not
/// probed. Every command calls this before it says that an output was accepted.
void require_discerning_checker(const PreparedProblem& prepared, const std::vector<ProbeCase>& cases,
                                LaxChecker lax = LaxChecker::refused);

/// For an empty output that was accepted where the answer is not empty: JE if the checker accepts that on all
/// the cases, since it then does not look for what is missing. Otherwise AC stands.
Judgement review_empty_output(const PreparedProblem& prepared, const std::vector<ProbeCase>& cases);

/// A warning for when no submission has passed any test, if the checker rejects the answers themselves. That
/// is no proof of a fault, since an answer file may hold only what the checker needs.
std::optional<Diagnostic> rejection_of_own_answers(const PreparedProblem& prepared,
                                                   const std::vector<ProbeCase>& cases);

struct CheckerAudit {
  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> warnings;
};

/// All that the checker is found to accept wrongly or to crash on, for `verify`.
CheckerAudit audit_checker(const PreparedProblem& prepared, const std::vector<ProbeCase>& cases);

}  // namespace gavel
