#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "judge/grading/checking/checker_program.hpp"

namespace gavel {

inline bool is_blank(std::string_view text) {
  return text.find_first_not_of(" \t\r\n") == std::string_view::npos;
}

/// What a built-in checker says.
Judgement check_by(const Comparison& rules, const Blob& output, const Blob& answer);

/// Makes an exact built-in checker forgive nothing if the problem has `exact_bytes`. Throws UserError if a
/// tolerance is so wide that it must be a slip, such as 1e6 for 1e-6.
void settle_comparisons(Problem& problem);

/// Changes when the options do.
Hash key_of(const TestOptions& options);

/// The part of a solution's `limits` that it gets on a test with these options.
Limits limits_on_test(const TestOptions& options, const Problem& problem, Limits limits);

/// The files that the options put in a program's working folder.
std::vector<NamedBlob> files_of(const TestOptions& options);

/// What a solution is tried on.
struct Trial {
  Blob input;
  /// If there is none, the output stands in for it; in a multi-pass problem, the input does.
  std::optional<Blob> answer;
  const TestOptions* options = nullptr;  ///< The problem's usual ones if null.
  bool recorded = false;                 ///< Make a transcript of the dialogue, which slows it.
  bool in_full = false;  ///< With `recorded`: keep a far longer transcript, and each of the passes.
};

struct Case;

/// One run of a solution. An interactive one has only a transcript, and any other has none.
struct RecordedPass {
  Blob input;
  Blob output;
  std::string transcript;
};

/// All that came of a trial.
struct Attempt {
  Judgement judgement;
  /// The last pass, with the most time and memory of any. An interactive run's output is the interactor's
  /// log.
  RunResult run;
  std::string transcript;
  bool transcript_is_cut = false;
  unsigned pass = 0;                 ///< In a multi-pass problem: the last pass that was run, counted from 1.
  Blob pass_input;                   ///< The input of that pass, unless it is the first.
  std::vector<RecordedPass> passes;  ///< Only if the trial is recorded `in_full`.
};

/// What to add to the message of a dialogue that got `verdict`, once it has been repeated and recorded.
std::string transcript_note(const Attempt& again, Verdict verdict);
/// A message that ends in such a note, without it.
std::string without_transcript_note(const std::string& message);

/// Runs solutions as the problem's kind of task has it, and rules on what they write. Every verdict of every
/// command comes from here. Safe for many threads.
class Checker {
 public:
  /// Throws UserError if the checker or the interactor is a program that does not compile.
  explicit Checker(const PreparedProblem& prepared);

  /// How a solution is started on one input.
  static RunRequest request(const Job& solution, const Blob& input, const TestOptions& options);

  /// Runs a solution in fresh processes and judges it.
  Attempt attempt(const Job& solution, const Trial& trial, const std::stop_token& stop = {}) const;

  /// Runs the program whose output is to be the answer. The verdict is AC if it ended well and, where there
  /// is an interactor or more than one pass, if it was accepted.
  Attempt run_reference(const Job& reference, const Trial& trial, const std::stop_token& stop = {}) const;

  /// The answer for other solutions that a successful `run_reference` gives, if the kind of task has one.
  std::optional<Blob> answer_of(const Attempt& reference) const;

  /// Rules on one output: AC, WA, or JE if the checker failed.
  Judgement check(const Blob& input, const Blob& output, const Blob& answer,
                  const TestOptions* options = nullptr) const;

  /// What a solution would get that writes `output` in every pass, whatever it reads.
  Judgement check_fixed_output(const Trial& trial, const Blob& output) const;

  /// The rules, if the checker is a built-in one.
  const Comparison* comparison(const TestOptions& options) const;

  /// The program that has the last word, or null if a built-in checker does.
  const Source* deciding_program() const;

  /// Whether the interactor is a manager, of whose dialogues there are no transcripts.
  bool has_manager() const { return interactor_ && interactor_->protocol().interactor_is_manager; }

  /// Whether a search may pass an input on warm runs alone: one run of the solution, and either a built-in
  /// checker or the exit status of one checker program, is all there is to a verdict.
  bool can_run_warm() const;

  /// The checker program for the warm engine, if there is one and `can_run_warm`.
  std::optional<Job> warm_job() const;
  /// What `warm_job` is given in one run.
  Case warm_case(std::string_view input, std::string_view output, std::string_view answer) const;

  /// AC if a run of `warm_job` that ended so has accepted the output. Any other result is a forecast of what
  /// `attempt` will say, given an answer or not.
  Verdict verdict_of_warm_run(const Usage& run, bool has_answer) const;

  /// Changes when its verdicts might.
  const Hash& key() const { return key_; }

 private:
  /// Runs the solution once on what is shown, notes that in the attempt, and rules on it.
  using PassRunner = std::function<CheckerOutput(CheckerInput& shown, Attempt& attempt)>;

  const TestOptions& options_of(const Trial& trial) const;
  CheckerOutput rule_on(const CheckerInput& shown) const;
  Attempt run_passes(const Trial& trial, const PassRunner& run_pass) const;
  CheckerOutput run_batch_pass(const Job& solution, CheckerInput& shown, bool has_answer,
                               const std::stop_token& stop, Attempt& attempt) const;
  CheckerOutput run_interactive_pass(const Job& solution, const CheckerInput& shown, const Trial& trial,
                                     const std::stop_token& stop, Attempt& attempt) const;

  const PreparedProblem& prepared_;
  const Problem& problem_;
  Runner& runner_;
  std::vector<CheckerProgram> programs_;
  std::optional<CheckerProgram> interactor_;
  Hash key_;
};

}  // namespace gavel
