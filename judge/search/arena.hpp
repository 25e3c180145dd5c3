#pragma once

#include <deque>
#include <optional>
#include <string>

#include "judge/grading/prepared_problem.hpp"
#include "judge/run/warm/engine.hpp"

namespace gavel {

/// What went wrong on an input, and with whom.
struct Fault {
  enum class Side : std::uint8_t { solution, reference, checker };
  Side side = Side::solution;
  Verdict verdict = Verdict::WA;

  friend bool operator==(const Fault&, const Fault&) = default;
};

/// A fault that ordinary, fresh runs have shown.
struct Finding {
  Fault fault;
  std::string input;
  std::string expected;  ///< The reference's output, if there is one.
  std::string got;
  std::string message;
};

/// A solution and what it is held against: a reference, if there is one, the checker and the validators.
/// One is shared by all threads.
class Arena {
 public:
  Arena(const PreparedProblem& prepared, const Program& solution, const Program* reference);

  /// The fault that fresh runs under the real limits show on `input`. There is none if the reference is too
  /// slow.
  std::optional<Finding> confirm(std::string_view input) const;

  /// The same, with how the reference, if there is one, and the solution ran. No run gets more than `cpu`.
  /// Only the reference can be stopped.
  struct Round {
    std::optional<Finding> finding;
    Usage reference;
    std::optional<Usage> solution;  ///< There is none if the reference failed.
  };
  Round play(std::string_view input, Duration cpu = Duration::max(), const std::stop_token& stop = {}) const;

  /// The fault behind a verdict that is not AC.
  Fault fault_of(Verdict verdict) const;

  /// Grows whenever a program is found to have run differently warm. What passed before then means nothing.
  unsigned doubts() const;

  const PreparedProblem& prepared;
  const Checker& checker;
  Engine solution;
  std::optional<Engine> reference;
  std::optional<Engine> checker_program;
  std::deque<Engine> validators;
};

}  // namespace gavel
