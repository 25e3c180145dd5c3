// The protocol of Lemon, as Hydro has it. The checker is told the test's points, and writes how many of them
// the output earns to one file and its message to another.

#include <fmt/core.h>

#include <cmath>

#include "judge/protocols/hydro_family.hpp"

namespace gavel {
namespace {

Judgement read_lemon(const CheckerRun& run) {
  if (run.result.code != 0) return run.unknown_status();
  const Blob* score = run.file("score");
  const Blob* message = run.file("message");
  const double points = std::floor(score == nullptr ? 0 : first_number(score->view()).value_or(0));
  return hydro::earning(run, points == run.worth ? Verdict::AC : Verdict::WA, points,
                        message == nullptr ? run.message() : shortened_message(message->view()));
}

}  // namespace

Protocol lemon_protocol() {
  using enum Protocol::Argument;
  Protocol protocol = hydro::protocol_by_status("lemon", {input, output, answer});
  protocol.arguments_for_worth = [](double worth) {
    return Words{fmt::format("{}", worth), "score", "message"};
  };
  protocol.answers_in_files = true;
  protocol.read = read_lemon;
  return protocol;
}

}  // namespace gavel
