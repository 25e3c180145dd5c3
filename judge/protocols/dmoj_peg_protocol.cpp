// DMOJ's type `peg`. The answer comes first. Two lines in a row that are numbers give a fraction of the
// test's points, and the output then counts as accepted even under the exit status 1.

#include "checkers/number.hpp"
#include "checkers/pieces.hpp"
#include "judge/protocols/dmoj_family.hpp"

namespace gavel {
namespace {

Judgement read_dmoj_peg(const CheckerRun& run) {
  if (run.result.code > 1) return run.unknown_status();
  std::optional<double> before;
  detail::Pieces lines = detail::Pieces::lines(run.result.output.view());
  while (const auto line = lines.next()) {
    TokenReader tokens(*line);
    std::optional<double> number = parse_real(tokens.next());
    if (tokens.skip_space()) number.reset();
    if (before && number && *number != 0 && *before / *number > 0) {
      if (*before / *number > 1)
        return {Verdict::JE, "it gave more than the test is worth: " + run.message()};
      return {Verdict::AC, run.message(), *before / *number};
    }
    before = number;
  }
  return dmoj::by_status(run, run.result.code == 0 ? Verdict::AC : Verdict::WA);
}

}  // namespace

Protocol dmoj_peg_protocol() {
  using enum Protocol::Argument;
  Protocol protocol = dmoj::protocol_like_default("dmoj-peg");
  protocol.checker_arguments = {answer, output, input};
  protocol.read = read_dmoj_peg;
  return protocol;
}

}  // namespace gavel
