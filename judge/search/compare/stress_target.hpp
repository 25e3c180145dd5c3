#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/run/warm/engine.hpp"
#include "judge/search/compare/finding.hpp"
#include "judge/search/compare/sanitized_reference.hpp"

namespace gavel {

/// The problem's description, if it has one, within the bounds that `pins` set. Throws UserError if there
/// are pins and no description, or if they do not fit it.
std::optional<input::Description> description_within(const Problem& problem, const input::Recipe& pins);

/// Throws if the machine is to blame for how a run ended, since no search can say anything then.
void require_sound_machine(const Usage& run, const Limits& limits);

/// How the programs are run on an input.
struct RunOptions {
  Duration cpu_cap = Duration::max();  ///< No run gets much more than this, even if the limit is higher.
  bool fresh = false;                  ///< The warm engine is not used.
  bool use_reference = true;
};

/// What came of running the programs on one input in fresh processes.
struct FreshRuns {
  std::optional<Finding> finding;
  std::optional<RunResult> reference;
  std::optional<RunResult> solution;  ///< It does not run if the reference failed or was too slow.
  Blob answer;                        ///< What the checker was given as the answer.
};

/// An input on which the solution passed, and its answer.
struct AnsweredInput {
  std::string input;
  std::string answer;
};

/// A solution and all that it is tested with: a reference, if there is one, the checker, the validators and
/// the description of the inputs. All the threads of a search share one.
class StressTarget {
 public:
  /// `sanitized` is null if there is no reference, or if it is trusted. `pins` narrow the description.
  StressTarget(const PreparedProblem& prepared, const Program& solution, const Program* reference,
               const SanitizedReference* sanitized, const input::Recipe& pins = {});
  /// A target whose inputs are those of `description`. That may allow fewer than the problem's own.
  StressTarget(const PreparedProblem& prepared, const Program& solution, const Program* reference,
               const std::optional<input::Description>& description,
               const SanitizedReference* sanitized = nullptr);

  /// Runs the reference and then the solution in fresh processes, and has the checker rule. Only the
  /// reference can be stopped, since a solution that hangs as the search ends is a finding.
  FreshRuns compare(std::string_view input, const RunOptions& options = {},
                    const std::stop_token& stop = {}) const;

  /// The reference's undefined behaviour on the finding's input, if the finding rests on its answer.
  /// Behaviour that seems harmless is only noted in the finding, and so is a check that could not be
  /// finished.
  std::optional<UndefinedBehaviour> undefined_in_reference(Finding& finding) const;
  /// Notes inputs on which the two programs agree, for that check.
  void note_agreements(const std::vector<AnsweredInput>& examples) const;

  /// Tries the finding's input a few more times, or many if it proves flaky, and counts the failures. If the
  /// reference turns out to be the program whose output varies, the blame moves to it. The finding of an
  /// interactive problem gets a transcript.
  void repeat(Finding& finding) const;

  /// Throws UserError if the checker accepts wrong outputs on these inputs. Only the first call with any
  /// inputs does anything.
  void probe_checker(const std::vector<AnsweredInput>& examples);

  /// Grows whenever a program is found to run differently warm. What passed before then proves nothing.
  unsigned mismatches() const;

  /// How the solution or the reference is being run.
  warm::RunMode mode_of(const Engine& engine) const;
  bool runs_only_fresh() const;

  const PreparedProblem& prepared;
  const Checker& checker;
  const std::optional<input::Description> description;
  const bool narrowed;  ///< `description` allows fewer inputs than the problem's own.
  /// The description is a guess. An input on which the reference fails is then refused, as by a validator.
  bool inferred = false;
  /// If it is set, a finding that it does not accept is refused in the same way.
  std::function<bool(const Finding&)> is_plausible;
  Engine solution;
  std::optional<Engine> reference;
  std::optional<Engine> checker_program;
  std::deque<Engine> validators;

 private:
  void add_transcript(Finding& finding) const;

  const SanitizedReference* sanitized_ = nullptr;
  std::atomic_flag checker_probed_;
};

}  // namespace gavel
