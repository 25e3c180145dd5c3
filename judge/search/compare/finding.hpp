#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "judge/run/verdict.hpp"

namespace gavel {

/// What went wrong on an input, and which program is to blame.
struct Fault {
  enum class Side : std::uint8_t { solution, reference, checker };
  Side side = Side::solution;
  Verdict verdict = Verdict::WA;

  /// The fault behind a verdict other than AC that the solution got.
  static Fault of(Verdict verdict) {
    return {verdict == Verdict::JE ? Side::checker : Side::solution, verdict};
  }

  /// Whether the solution took too much time or memory.
  bool exceeds_limit() const {
    return side == Side::solution && (verdict == Verdict::TLE || verdict == Verdict::MLE);
  }

  friend bool operator==(const Fault&, const Fault&) = default;
};

/// A fault that a run in a fresh process has shown.
struct Finding {
  Fault fault;
  std::string input;
  std::string expected;  ///< The reference's output, if it ran.
  std::string got;
  std::string message;
  bool used_reference = true;  ///< False if the solution ran alone.
  Duration reference_cpu{};
  unsigned runs = 1;              ///< How often the input was tried in fresh processes.
  unsigned failures = 1;          ///< How many of those runs failed.
  bool trusts_reference = false;  ///< It stands although the reference has undefined behaviour on the input.

  bool flaky() const { return failures < runs; }
};

/// What a sanitizer reported of a program on one input.
struct UndefinedBehaviour {
  std::string file;
  std::size_t line = 0;  ///< It is 0 if the report names no line of the program.
  std::string message;
  std::string input;
};

}  // namespace gavel
