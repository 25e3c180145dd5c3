// The protocol of SYZOJ, as Hydro has it. The checker finds the files in its working folder, and prints a
// percentage.

#include <cmath>

#include "judge/protocols/hydro_family.hpp"

namespace gavel {
namespace {

Judgement read_syzoj(const CheckerRun& run) {
  if (run.result.code != 0) return run.unknown_status();
  const std::string_view printed = run.result.output.view();
  const std::optional<double> percent =
      printed.find_first_not_of(" \t\r\n") == std::string_view::npos ? 0 : first_number(printed);
  if (!percent) return {Verdict::JE, "it printed no percentage: " + shortened_message(printed)};
  return hydro::earning(run, *percent == 100 ? Verdict::AC : Verdict::WA,
                        std::floor(*percent * run.worth / 100), shortened_message(run.result.errors));
}

}  // namespace

Protocol syzoj_protocol() {
  using enum Protocol::Argument;
  Protocol protocol = hydro::protocol_by_status("syzoj", {});
  protocol.checker_files = {{input, "input"}, {output, "user_out"}, {answer, "answer"}};
  protocol.read = read_syzoj;
  return protocol;
}

}  // namespace gavel
