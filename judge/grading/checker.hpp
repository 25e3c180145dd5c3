#pragma once

#include <string>

#include "judge/grading/juror.hpp"

namespace gavel {

/// What the way that a solution's run ended says by itself: AC if it is for the checker to decide.
Verdict verdict_of(const Usage& run);

/// What a built-in checker says.
Judgement check_by(const Comparison& rules, const Blob& output, const Blob& answer);

/// Changes when the options do.
Hash key_of(const TestOptions& options);

/// The files that the options put in a program's working folder.
std::vector<NamedBlob> files_of(const TestOptions& options);

/// What a solution is tried on.
struct Trial {
  Blob input;
  /// If there is none, the output stands in for it; in a multi-pass problem, the input does.
  std::optional<Blob> answer;
  const TestOptions* options = nullptr;  ///< The problem's usual ones if null.
  bool recorded = false;                 ///< Make a transcript of the dialogue, which slows it.
};

/// All that came of it.
struct Attempt {
  Judgement judgement;
  /// The last pass, with the most time and memory of any. An interactive run's output is the interactor's
  /// log.
  RunResult run;
  std::string transcript;
};

/// What to add to the message of a dialogue that got `verdict`, once it has been repeated and recorded.
std::string transcript_note(const Attempt& again, Verdict verdict);

/// The problem's checker and interactor. Safe for many threads.
class Checker {
 public:
  /// Throws UserError if one is a program that does not compile.
  explicit Checker(Workbench& bench);

  /// AC, WA, or JE if the checker failed.
  Judgement check(const Blob& input, const Blob& output, const Blob& answer,
                  const TestOptions* options = nullptr) const;

  /// A solution's run, from its ending to its output.
  Judgement judge(const RunResult& run, const Limits& limits, const Blob& input, const Blob& answer) const;

  /// Runs a solution in fresh processes, as the kind of problem has it, and judges it.
  Attempt attempt(const Job& solution, const Trial& trial, const std::stop_token& stop = {}) const;

  /// A solution's plain run on `input`.
  RunRequest request(const Job& solution, const Blob& input, const TestOptions& options) const;

  /// The rules, if the checker is a built-in one.
  const Comparison* comparison(const TestOptions& options) const;

  /// Whether one run of a solution, and a built-in or one testlib checker's exit status, is all there is to a
  /// verdict.
  bool is_plain() const;

  /// Changes when its verdicts might.
  const Hash& key() const { return key_; }

 private:
  Ruling rule_on(const Hearing& hearing) const;
  Ruling run_pass(const Job& solution, Hearing& hearing, const Trial& trial, const std::stop_token& stop,
                  Attempt& attempt) const;
  Ruling run_interactive_pass(RunRequest solution, const Hearing& hearing, const Trial& trial,
                              const std::stop_token& stop, Attempt& attempt) const;

  Runner& runner_;
  const Problem& problem_;
  std::vector<Juror> programs_;
  std::optional<Juror> interactor_;
  Hash key_;
};

}  // namespace gavel
