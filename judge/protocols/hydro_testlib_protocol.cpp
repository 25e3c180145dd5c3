// testlib's protocol as Hydro has it. The first words of standard error are the verdict, whatever the exit
// status is. A number up to 1 is a fraction and a larger one a percentage, and points are rounded down.

#include <algorithm>
#include <cmath>
#include <map>

#include "checkers/number.hpp"
#include "judge/protocols/hydro_family.hpp"

namespace gavel {
namespace {

/// What the first words of the message say.
struct HydroRuling {
  Verdict verdict = Verdict::WA;
  double points = 0;
  std::string_view rest;  ///< The part of the message that may begin with commands.
};

double hydro_share(std::string_view text) {
  const double given = parse_real(text.substr(0, text.find_first_of(") \r\n"))).value_or(0);
  return given > 1 ? given / 100 : given;
}

HydroRuling hydro_ruling(std::string_view message, double worth) {
  std::string_view rest = message;
  const auto take = [&](std::string_view lead) {
    if (!message.starts_with(lead)) return false;
    rest = message.substr(lead.size());
    return true;
  };
  if (take("ok ")) return {Verdict::AC, worth, message};
  if (take("wrong answer ") || take("wrong output format ")) return {Verdict::WA, 0, rest};
  if (take("partially correct ("))
    return {Verdict::WA, std::floor(worth * hydro_share(rest)), rest.substr(rest.find(')') + 1)};
  if (!take("points ")) return {Verdict::WA, 0, message};
  if (hydro_share(rest) == 1) return {Verdict::AC, worth, rest.substr(rest.find(' ') + 1)};
  return {Verdict::WA, std::floor(worth * hydro_share(rest)), message};
}

/// Obeys the `status(N)` and `score(N)` that start a line. Those that the output has too may only be quoted
/// from it, and are passed over.
void obey_hydro_commands(HydroRuling& ruling, std::string_view output) {
  static const std::map<double, Verdict> verdicts{{1, Verdict::AC},  {2, Verdict::WA},  {3, Verdict::TLE},
                                                  {4, Verdict::MLE}, {5, Verdict::OLE}, {6, Verdict::RE},
                                                  {7, Verdict::WA},  {31, Verdict::WA}};
  std::string_view rest = ruling.rest;
  while (!rest.empty()) {
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t\r\n")));
    const std::string_view command = rest.substr(0, rest.find(')') + 1);
    const bool is_status = command.starts_with("status(");
    const std::string_view inside = command.substr(command.find('(') + 1);
    const std::optional<double> value = parse_real(inside.substr(0, inside.size() - 1));
    if ((is_status || command.starts_with("score(")) && value &&
        output.find(command) == std::string_view::npos) {
      if (!is_status) ruling.points = *value;
      if (is_status && verdicts.contains(*value)) ruling.verdict = verdicts.at(*value);
      rest = rest.substr(command.size(), rest.find('\n') - command.size());
    } else {
      rest.remove_prefix(std::min(rest.size(), rest.find('\n')));
    }
  }
}

Judgement read_hydro_testlib(const CheckerRun& run) {
  const std::string& message = run.result.errors;
  const bool crashed = protocol_named("hydro-testlib").verdict_of_status(run.result.code) == Verdict::JE;
  if (crashed || message.starts_with("FAIL ") || (run.result.code != 0 && message.empty())) {
    Judgement failure = run.unknown_status();
    failure.blames_answer = message.starts_with("FAIL ");
    return failure;
  }
  HydroRuling ruling = hydro_ruling(message, run.worth);
  obey_hydro_commands(ruling, run.output);
  return hydro::earning(run, ruling.verdict, ruling.points,
                        message.empty() ? "the checker did not say 'ok'" : run.message());
}

}  // namespace

Protocol hydro_testlib_protocol() {
  using enum Protocol::Argument;
  Protocol protocol = hydro::protocol_by_status("hydro-testlib", {input, output, answer});
  protocol.read = read_hydro_testlib;
  return protocol;
}

}  // namespace gavel
