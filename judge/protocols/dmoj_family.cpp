#include "judge/protocols/dmoj_family.hpp"

#include <algorithm>
#include <utility>

#include "checkers/number.hpp"
#include "checkers/pieces.hpp"

namespace gavel::dmoj {
namespace {

Verdict verdict_of_default_status(int status) {
  return status == 0 ? Verdict::AC : status == 1 ? Verdict::WA : Verdict::JE;
}

}  // namespace

Protocol protocol_like_default(std::string name) {
  using enum Protocol::Argument;
  return {
      .name = std::move(name),
      .checker_arguments = {input, output, answer},
      .interactor_arguments = {input, answer},
      .valid_input_statuses = {0},
      .detect = [](const BuildPlan&) { return Protocol::Sign::none; },
      .status_decides = [](const BuildPlan&) { return false; },
      .verdict_of_status = verdict_of_default_status,
      .read =
          [](const CheckerRun& run) { return by_status(run, verdict_of_default_status(run.result.code)); },
      .arguments_name_files = true,
      .solution_fails_first = true,
      .is_niche = true};
}

Verdict verdict_of_testlib_status(int status) {
  return status == 2 || status == kPartial ? Verdict::WA : verdict_of_default_status(status);
}

Judgement by_status(const CheckerRun& run, Verdict verdict) {
  if (verdict == Verdict::JE) return run.unknown_status();
  return {verdict, verdict == Verdict::AC ? "" : run.message()};
}

std::optional<std::string_view> stated_after(std::string_view lead, bool (*fits)(std::string_view rest),
                                             const CheckerRun& run) {
  std::optional<std::string_view> perhaps_quoted;
  detail::Pieces lines = detail::Pieces::lines(run.result.errors);
  while (const auto line = lines.next()) {
    if (!line->starts_with(lead) || !fits(line->substr(lead.size()))) continue;
    if (run.output.find(*line) == std::string_view::npos) return line->substr(lead.size());
    // A checker states its points after what it quotes.
    perhaps_quoted = line->substr(lead.size());
  }
  return perhaps_quoted;
}

bool is_whole_number(std::string_view text) {
  return !text.empty() && text.size() < 300 && std::ranges::all_of(text, detail::is_digit);
}

}  // namespace gavel::dmoj
