#pragma once

#include <deque>
#include <optional>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

#include "judge/search/compare/confirmation.hpp"
#include "judge/search/compare/stress_target.hpp"

namespace gavel {

/// What happened on one input.
struct CaseOutcome {
  enum class Kind : std::uint8_t {
    passed,
    refused,     ///< A validator refused it, so no solution ran.
    too_slow,    ///< The reference ran out of time, so the solution did not run.
    suspected,   ///< It failed, but perhaps only because it ran warm or under a cap.
    failed,      ///< A fresh run has shown the fault.
    unanswered,  ///< The outputs differ, but the reference has undefined behaviour on it.
  };

  Kind kind = Kind::passed;
  Fault fault;            ///< If it is suspected or has failed.
  std::size_t index = 0;  ///< Its place among the inputs that were loaded.
  std::string_view input;
  std::string_view answer;  ///< The reference's output or, with no reference, the solution's.
  Usage solution;
  Duration reference_cpu{};

  /// Whether it counts as a case: the solution ran, and a verdict was reached.
  bool is_case() const {
    return kind == Kind::passed || (kind == Kind::failed && fault.side != Fault::Side::reference);
  }
};

/// Runs inputs through the target's programs, warm where that is possible. Each thread has its own. The
/// outcomes that a call returns are valid until the next call.
class BatchRunner {
 public:
  explicit BatchRunner(StressTarget& target);

  /// Takes the inputs that `run_some` is to work through, and returns those that a validator refuses.
  std::span<const CaseOutcome> load(std::span<const std::string_view> inputs,
                                    const std::stop_token& stop = {});
  bool has_more() const { return next_ < cases_.size(); }

  /// Runs some of the next inputs. All but the last have passed, and that one may be `too_slow` or
  /// `suspected`.
  std::span<const CaseOutcome> run_some(const RunOptions& options, const std::stop_token& stop = {});

  /// Decides by fresh runs about the input that `run_some` has just suspected. A failure that does not
  /// repeat at once is retried for up to `retry_time`.
  Confirmation confirm(Duration retry_time, const std::stop_token& stop = {});

 private:
  bool accepts(std::size_t validator, const CaseResult& result, std::string_view input) const;
  CaseOutcome& add_outcome(CaseOutcome::Kind kind);
  bool ended() const { return !outcomes_.empty() && outcomes_.back().kind != CaseOutcome::Kind::passed; }
  void run_fresh(const RunOptions& options, const std::stop_token& stop);
  void run_both(Duration cpu_cap, const std::stop_token& stop);
  /// Runs the solution on some of the next `count` cases and checks it against `answers`, if there are any.
  void run_solution(std::size_t count, std::span<const CaseResult> answers, Duration cpu_cap,
                    const std::stop_token& stop);
  /// Returns how many outputs pass before the first that does not, and sets `verdict` to that one's. It
  /// leaves `verdict` as it is if they all pass or `stop` comes first.
  std::size_t check(std::span<const Case> cases, std::span<const CaseResult> outputs,
                    std::span<const CaseResult> answers, Verdict& verdict, const std::stop_token& stop);

  StressTarget& target_;
  EngineSession solution_;
  std::optional<EngineSession> reference_;
  std::optional<EngineSession> checker_;
  std::deque<EngineSession> validators_;
  std::vector<Case> cases_;           ///< The valid inputs.
  std::vector<std::size_t> indices_;  ///< Where each of them stands among all the inputs.
  std::size_t next_ = 0;
  std::vector<Case> checks_;
  std::vector<CaseOutcome> outcomes_;
  Suspicion suspicion_;
  FreshRuns fresh_;  ///< Holds the answer of the last fresh case.
};

}  // namespace gavel
