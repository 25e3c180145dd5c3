// Web pages of growth curves and of mutants.

#include <algorithm>
#include <array>
#include <cmath>

#include "judge/report/finding_facts.hpp"
#include "judge/report/growth_facts.hpp"
#include "judge/report/html.hpp"
#include "judge/report/html_page.hpp"
#include "judge/report/searching_caveats.hpp"

namespace gavel::report {
namespace {

using namespace page;

/// Curves differ in their symbols as well as their colours.
constexpr std::array<std::string_view, 4> kCurveSymbols{"●", "■", "▲", "◆"};

/// Points of the curve's fit, from one size to another.
Json of_fit(const Curve& curve, std::uint64_t from, std::uint64_t to) {
  constexpr int kSteps = 60;
  Json points = Json::array();
  const double first = std::max(1.0, static_cast<double>(from));
  for (int step = 0; step <= kSteps && from < to; ++step) {
    const double size = first * std::pow(static_cast<double>(to) / first, 1.0 * step / kSteps);
    points.push_back({size, curve.time.at(size) * 1000, curve.memory.at(size) / 1024});
  }
  return points;
}

Json of_curve(const Curve& curve, std::uint64_t largest) {
  const auto of_point = [](const Measurement& point) -> Json {
    return {point.size, milliseconds(point.cpu), point.memory.count / 1024,
            growth_time_text(seconds(point.cpu)), to_text(point.memory)};
  };
  const std::uint64_t last = curve.points.back().size;
  return {{"name", printable(curve.name)},
          {"points", list(measured_points(curve), of_point)},
          {"fitted", of_fit(curve, curve.points.front().size, last)},
          {"predicted", of_fit(curve, last, is_extrapolated(curve) ? largest : last)}};
}

Json of_changed_line(const ChangedLine& line) {
  return Json::array({visible(line.start), visible(line.changed), visible(line.end)});
}

Json of_change(const Change& change) {
  const auto [before, after] = changed_tokens(change);
  return {{"line", change.line},
          {"kind", change.kind},
          {"before", of_changed_line(before)},
          {"after", of_changed_line(after)}};
}

Json of_gap(const Gap& gap) {
  const auto of_text = [](const LabelledText& one) {
    return Json::array({one.label, of_excerpt(head_of(one.text))});
  };
  const std::optional<Sentence> flaky = flakiness(gap.finding);
  return {{"headline", of_sentence(headline(gap))},
          {"changes", list(gap.changes, of_change)},
          {"verdict", name_of(gap.finding.fault.verdict)},
          {"texts", list(texts_of(gap.finding, gap.recipe), of_text)},
          {"message", message(gap.finding.message)},
          {"flakiness", flaky ? of_sentence(*flaky) : Json()},
          {"saved", where_saved(gap.file, gap.saved)}};
}

}  // namespace

std::string html(const ProfileResult& result) {
  const Limits& limits = result.limits;
  const Json section{
      {"kind", "growth"},
      {"id", "growth"},
      {"title", "Growth"},
      {"name", printable(result.solution.native())},
      {"conclusion", of_sentence(conclusion(result))},
      {"caveats", caveats(result)},
      {"table", of_table(growth_table(result, kCurveSymbols))},
      {"variable", printable(result.variable)},
      {"largest", result.largest},
      {"limits", Json::array({Json::array({to_text(limits.cpu), milliseconds(limits.cpu)}),
                              Json::array({to_text(limits.memory), limits.memory.count / 1024})})},
      {"curves", list(result.curves, [&](const Curve& curve) { return of_curve(curve, result.largest); })}};
  return Page().finish(Json::array({section}));
}

std::string html(const MutateResult& result) {
  const auto of_list = [](const MutantList& mutants) -> Json {
    return {{"heading", mutants.heading}, {"changes", list(mutants.changes, of_change)}};
  };
  const Json section{{"kind", "mutants"},
                     {"id", "mutants"},
                     {"title", "Mutants"},
                     {"name", printable(result.reference.native())},
                     {"conclusion", of_sentence(conclusion(result))},
                     {"caveats", caveats(result)},
                     {"untried", untried_text(result)},
                     {"gaps", list(result.gaps, of_gap)},
                     {"others", list(other_mutants(result), of_list)}};
  return Page().finish(Json::array({section}));
}

}  // namespace gavel::report
