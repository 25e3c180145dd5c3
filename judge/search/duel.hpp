#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "judge/search/arena.hpp"

namespace gavel {

/// How a batch of inputs went. It ends at the first fault, or at the first input that is too much for the
/// reference.
struct Bout {
  std::size_t used = 0;      ///< Inputs that were dealt with, the one that ended the bout included.
  std::size_t compared = 0;  ///< Those among them on which all programs ran and the outputs were compared.
  std::optional<Fault> fault;
  bool too_slow = false;
  Duration cpu{};      ///< Of both programs, on all the inputs.
  Duration slowest{};  ///< The longest single run.
  Usage solution;      ///< Of the solution's last run.
};

/// One thread's means to run batches of inputs through an arena, warm. Its faults are only suspicions.
class Duel {
 public:
  explicit Duel(Arena& arena);

  /// Inputs that a validator program refuses are passed over. No run gets much more than `cpu`.
  Bout run(std::span<const std::string_view> inputs, Duration cpu = Duration::max(),
           const std::stop_token& stop = {});

  /// Confirms the fault that the last bout ended with. If fresh runs disagree, the program that ran
  /// differently moves to a slower way.
  std::optional<Finding> confirm(std::string_view input);

 private:
  void keep_valid(std::span<const std::string_view> inputs, const std::stop_token& stop);
  /// Takes the next case through fresh runs, for a problem that the warm engine cannot judge.
  void play_next(Duration cpu, const std::stop_token& stop, Bout& bout);
  /// Runs the solution on some of the next `count` cases and checks it against `answers`, if there are any.
  void run_solution(std::size_t count, std::span<const CaseResult> answers, Duration cpu,
                    const std::stop_token& stop, Bout& bout);
  /// Returns how many outputs pass before the first that does not, and sets `verdict` to that one's.
  std::size_t check(std::span<const Case> cases, std::span<const CaseResult> outputs,
                    std::span<const CaseResult> answers, Verdict& verdict, const std::stop_token& stop);

  Arena& arena_;
  EngineSession solution_;
  std::optional<EngineSession> reference_;
  std::optional<EngineSession> checker_;
  std::deque<EngineSession> validators_;
  std::vector<Case> cases_;
  std::vector<std::size_t> positions_;  ///< Where each of `cases_` stands among the inputs.
  std::vector<Case> checks_;
  /// What the warm programs said on the input of the last fault.
  std::optional<CaseResult> suspect_output_;
  std::optional<CaseResult> suspect_answer_;
};

}  // namespace gavel
