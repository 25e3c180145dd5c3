// DMOJ's type `testlib`. With the exit status 7, a line "points N" gives a whole number of the test's own
// points, and the output counts as accepted.

#include <fmt/core.h>

#include "judge/protocols/dmoj_family.hpp"

namespace gavel {
namespace {

Judgement read_dmoj_testlib(const CheckerRun& run) {
  if (run.result.code != dmoj::kPartial)
    return dmoj::by_status(run, dmoj::verdict_of_testlib_status(run.result.code));
  const std::optional<std::string_view> stated = dmoj::stated_after("points ", dmoj::is_whole_number, run);
  if (!stated) {
    return {Verdict::JE, "it ended with status 7, but wrote no line of 'points' and a whole number alone: " +
                             run.message()};
  }
  const double points = first_number(*stated).value_or(0);
  if (points > run.worth)
    return {Verdict::JE, fmt::format("it gave {:g} points for a test that is worth {:g}", points, run.worth)};
  return {Verdict::AC, run.message(), run.worth > 0 ? points / run.worth : 0};
}

}  // namespace

Protocol dmoj_testlib_protocol() {
  using enum Protocol::Argument;
  Protocol protocol = dmoj::protocol_like_default("dmoj-testlib");
  protocol.interactor_arguments = {input, log, answer};
  protocol.verdict_of_status = dmoj::verdict_of_testlib_status;
  protocol.read = read_dmoj_testlib;
  return protocol;
}

}  // namespace gavel
