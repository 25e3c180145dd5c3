// The protocol of CMS. A checker or a manager always exits with status 0. The first line of its standard
// output is the outcome, from 0 to 1, and the first line of its standard error is the message.

#include <map>

#include "checkers/text.hpp"
#include "judge/protocols/code_search.hpp"
#include "judge/protocols/protocol.hpp"

namespace gavel {
namespace {

/// CMS shows a text of its own for these messages.
std::string cms_message(std::string_view errors) {
  static const std::map<std::string, std::string> stock{{"translate:success", "the output is correct"},
                                                        {"translate:partial", "the output is partly correct"},
                                                        {"translate:wrong", "the output is not correct"}};
  std::string message = shortened_message(errors);
  for (const auto& [code, text] : stock) {
    if (message.starts_with(code)) message.replace(0, code.size(), text);
  }
  return message;
}

Judgement read_cms(const CheckerRun& run) {
  // An outcome that was worked out in floating point may be a little past its bounds.
  constexpr double kSlack = 1e-6;
  if (run.result.code != 0) return run.unknown_status();
  const std::string_view printed = run.result.output.view();
  const std::string_view line = printed.substr(0, printed.find('\n'));
  const std::optional<double> outcome = only_number(line);
  if (!outcome)
    return {Verdict::JE, "it printed '" + printable(line, 60) + "' where a number from 0 to 1 belongs"};
  const std::string message = cms_message(run.result.errors);
  if (run.scale == PointsScale::absolute && *outcome >= 0)
    return {*outcome > 0 ? Verdict::AC : Verdict::WA, message, {}, outcome};
  const double fraction = run.scale == PointsScale::percent ? *outcome / 100 : *outcome;
  if (fraction < -kSlack || fraction > 1 + kSlack)
    return {Verdict::JE, "its outcome, " + printable(line, 60) + ", is outside what the test is worth"};
  if (fraction >= 1) return {};
  if (fraction <= 0) return {Verdict::WA, message};
  return {Verdict::WA, message, fraction};
}

Protocol::Sign sign_of_cms(const BuildPlan& program) {
  return code_has(program, "translate:success", {}, "testlib.h") ? Protocol::Sign::file_names
                                                                 : Protocol::Sign::none;
}

}  // namespace

Protocol cms_protocol() {
  using enum Protocol::Argument;
  return {.name = "cms",
          .checker_arguments = {input, answer, output},
          .valid_input_statuses = {0},
          .detect = sign_of_cms,
          .status_decides = [](const BuildPlan&) { return false; },
          .verdict_of_status = [](int status) { return status == 0 ? Verdict::AC : Verdict::JE; },
          .read = read_cms,
          .is_niche = true,
          .interactor_is_manager = true};
}

}  // namespace gavel
