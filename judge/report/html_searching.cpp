// Web pages of growth curves and of mutants.

#include <algorithm>
#include <cmath>

#include "judge/report/html.hpp"
#include "judge/report/html_page.hpp"
#include "judge/report/searching_caveats.hpp"

namespace gavel::report {
namespace {

using namespace page;

Json of_curve(const Curve& curve, std::uint64_t largest) {
  const auto of_point = [](const Measurement& point) -> Json {
    return {point.size, milliseconds(point.cpu), point.memory.count / 1024};
  };
  constexpr int kSteps = 60;
  Json fitted = Json::array();
  for (int step = 0; step <= kSteps && !curve.points.empty(); ++step) {
    const double first = std::max(1.0, static_cast<double>(curve.points.front().size));
    const double size = first * std::pow(static_cast<double>(largest) / first, 1.0 * step / kSteps);
    fitted.push_back({size, curve.time.at(size) * 1000, curve.memory.at(size) / 1024});
  }
  return {{"name", printable(curve.name)},
          {"points", list(curve.points, of_point)},
          {"fitted", fitted},
          {"exponent", curve.time.exponent},
          {"factor", curve.time.factor},
          {"time", curve.predicted_seconds * 1000},
          {"memory", curve.predicted_bytes / 1024},
          {"fitting", curve.largest_fitting},
          {"cutShort", curve.cut_short},
          {"failure", message(curve.failure)}};
}

Json of_change(const Change& change) {
  return {{"line", change.line},
          {"kind", change.kind},
          {"before", message(change.before)},
          {"after", message(change.after)}};
}

Json of_gap(const Gap& gap) {
  const Finding& finding = gap.finding;
  return {{"changes", list(gap.changes, of_change)},
          {"verdict", name_of(finding.fault.verdict)},
          {"message", message(finding.message)},
          {"file", printable(gap.file.native())},
          {"input", of_excerpt(head_of(finding.input))},
          {"answer", of_excerpt(head_of(finding.expected))},
          {"output", of_excerpt(head_of(finding.got))},
          {"failures", finding.failures},
          {"runs", finding.runs}};
}

}  // namespace

std::string html(const ProfileResult& result) {
  const Json section{
      {"kind", "growth"},
      {"name", printable(result.solution.native())},
      {"variable", printable(result.variable)},
      {"largest", result.largest},
      {"caveats", caveats(result)},
      {"limits", of_limits(result.limits)},
      {"curves", list(result.curves, [&](const Curve& curve) { return of_curve(curve, result.largest); })}};
  return Page().finish("Growth", Json::array({section}));
}

std::string html(const MutateResult& result) {
  const Json section{{"kind", "mutants"},
                     {"name", printable(result.reference.native())},
                     {"tests", result.tests},
                     {"mutants", result.mutants},
                     {"killed", result.killed},
                     {"searched", result.searched},
                     {"conclusive", result.conclusive()},
                     {"caveats", caveats(result)},
                     {"unjudged", list(result.unjudged, of_change)},
                     {"gaps", list(result.gaps, of_gap)},
                     {"undistinguished", list(result.undistinguished, of_change)}};
  return Page().finish("Mutants", Json::array({section}));
}

}  // namespace gavel::report
