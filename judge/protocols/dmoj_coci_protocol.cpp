// DMOJ's type `coci`. With the exit status 7, a line "partial A/B" gives a fraction of the test's points, and
// the output counts as accepted.

#include "judge/protocols/dmoj_family.hpp"

namespace gavel {
namespace {

std::optional<double> coci_fraction(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos || !dmoj::is_whole_number(text.substr(0, slash)) ||
      !dmoj::is_whole_number(text.substr(slash + 1)))
    return std::nullopt;
  const double whole = first_number(text.substr(slash + 1)).value_or(0);
  return whole > 0 ? std::optional(first_number(text.substr(0, slash)).value_or(0) / whole) : std::nullopt;
}

Judgement read_dmoj_coci(const CheckerRun& run) {
  if (run.result.code != dmoj::kPartial)
    return dmoj::by_status(run, dmoj::verdict_of_testlib_status(run.result.code));
  const auto is_fraction = [](std::string_view text) { return coci_fraction(text).has_value(); };
  const std::optional<double> fraction =
      coci_fraction(dmoj::stated_after("partial ", is_fraction, run).value_or(""));
  if (!fraction || *fraction > 1)
    return {Verdict::JE, "it ended with status 7, but wrote no line 'partial A/B' in 0..1: " + run.message()};
  return {Verdict::AC, run.message(), fraction};
}

}  // namespace

Protocol dmoj_coci_protocol() {
  Protocol protocol = dmoj::protocol_like_default("dmoj-coci");
  protocol.verdict_of_status = dmoj::verdict_of_testlib_status;
  protocol.read = read_dmoj_coci;
  return protocol;
}

}  // namespace gavel
