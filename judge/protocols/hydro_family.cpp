#include "judge/protocols/hydro_family.hpp"

#include <fmt/core.h>

#include <utility>

namespace gavel::hydro {
namespace {

/// The guards of languages.yaml end a checker with this status after an uncaught error.
constexpr int kGuardStatus = 250;

Verdict verdict_of_any_status(int status) {
  return status == 0 ? Verdict::AC : status == kGuardStatus ? Verdict::JE : Verdict::WA;
}

Judgement read_status(const CheckerRun& run) {
  const Verdict verdict = verdict_of_any_status(run.result.code);
  return verdict == Verdict::JE ? run.unknown_status()
                                : Judgement{verdict, verdict == Verdict::AC ? "" : run.message()};
}

}  // namespace

Protocol protocol_by_status(std::string name, std::vector<Protocol::Argument> checker_arguments) {
  using enum Protocol::Argument;
  return {.name = std::move(name),
          .checker_arguments = std::move(checker_arguments),
          .interactor_arguments = {input, log, answer},
          .valid_input_statuses = {0},
          .detect = [](const BuildPlan&) { return Protocol::Sign::none; },
          .status_decides = [](const BuildPlan&) { return false; },
          .verdict_of_status = verdict_of_any_status,
          .read = read_status,
          .runs_beside_companions = true,
          .solution_fails_first = true,
          .is_niche = true};
}

Judgement earning(const CheckerRun& run, Verdict verdict, double points, std::string message) {
  if (points < 0 || points > run.worth)
    return {Verdict::JE, fmt::format("it gave {:g} points for a test that is worth {:g}", points, run.worth)};
  if (verdict == Verdict::AC && points == run.worth) return {};
  return {verdict, std::move(message), points > 0 ? points / run.worth : 0};
}

}  // namespace gavel::hydro
