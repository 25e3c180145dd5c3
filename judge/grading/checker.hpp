#pragma once

#include <string>

#include "judge/grading/workbench.hpp"

namespace gavel {

struct Judgement {
  Verdict verdict = Verdict::AC;
  std::string message;
};

/// What the way that a solution's run ended says by itself: AC if it is for the checker to decide.
Verdict verdict_of(const Usage& run);

/// What a checker program's ending means: AC, WA or JE.
Verdict verdict_of_checker(const Usage& run);

/// What a built-in checker says.
Judgement check_by(const Comparison& rules, const Blob& output, const Blob& answer);

/// Makes `job` a checker's: it is given the input, the output and the answer, in that order.
Job as_checker(Job job);

/// The problem's checker. Safe for many threads.
class Checker {
 public:
  /// Throws UserError if it is a program that does not compile.
  explicit Checker(Workbench& bench);

  /// AC, WA, or JE if the checker failed.
  Judgement check(const Blob& input, const Blob& output, const Blob& answer) const;

  /// A solution's run, from its ending to its output.
  Judgement judge(const RunResult& run, const Limits& limits, const Blob& input, const Blob& answer) const;

  /// Changes when its verdicts might.
  const Hash& key() const { return key_; }

 private:
  Runner& runner_;
  std::variant<Comparison, Job> how_;
  Hash key_;
};

}  // namespace gavel
