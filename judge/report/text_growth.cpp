// The terminal view of a profile.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "checkers/text.hpp"
#include "judge/report/growth_facts.hpp"
#include "judge/report/searching_caveats.hpp"
#include "judge/report/terminal.hpp"

namespace gavel::report {
namespace {

constexpr std::size_t kPlotColumns = 60;
constexpr std::size_t kRows = 14;
constexpr std::array<std::string_view, 4> kMarks{"*", "o", "+", "x"};

/// A logarithmic axis of `cells` cells.
struct Axis {
  double low;
  double high;
  std::size_t cells;

  std::size_t cell(double value) const {
    const double part = high > low ? std::log(std::clamp(value, low, high) / low) / std::log(high / low) : 1;
    return static_cast<std::size_t>(std::lround(part * static_cast<double>(cells - 1)));
  }
  double value(std::size_t cell) const {
    return low * std::pow(high / low, static_cast<double>(cell) / static_cast<double>(cells - 1));
  }
};

/// Time over size, both logarithmic, with the limit as a line and each fit carried on in dots.
std::string plot(const ProfileResult& result) {
  const double limit = seconds(result.limits.cpu);
  const Curve& worst = result.curves[0];
  const auto largest = static_cast<double>(result.largest);
  // Far smaller sizes are left out, since they show only the time to start.
  const double smallest = std::max(static_cast<double>(worst.points[0].size),
                                   std::floor(static_cast<double>(worst.points.back().size) / 1000));
  const Axis across{smallest, largest, kPlotColumns};
  const Axis up{std::clamp(worst.time.base, 1e-4, limit / 2),
                std::clamp(worst.predicted_seconds, limit, 30 * limit), kRows};

  std::vector<std::string> rows(kRows, std::string(kPlotColumns, ' '));
  rows[up.cell(limit)].assign(kPlotColumns, '-');
  for (std::size_t index = result.curves.size(); index-- > 0;) {
    const Curve& curve = result.curves[index];
    for (std::size_t x = across.cell(static_cast<double>(curve.points.back().size)) + 1; x < kPlotColumns;
         ++x) {
      const double time = curve.time.at(across.value(x));
      if (is_extrapolated(curve) && time <= up.high) rows[up.cell(time)][x] = '.';
    }
    for (const Measurement& point : measured_points(curve)) {
      if (const auto size = static_cast<double>(point.size); size >= smallest)
        rows[up.cell(seconds(point.cpu))][across.cell(size)] = kMarks[index % kMarks.size()][0];
    }
  }
  std::string text;
  for (std::size_t y = kRows; y-- > 0;) {
    const bool is_limit = y == up.cell(limit);
    const std::string label = is_limit || y % 4 == 0 ? growth_time_text(is_limit ? limit : up.value(y)) : "";
    text += fmt::format("{:>9} |{}{}\n", label, rows[y].substr(0, rows[y].find_last_not_of(' ') + 1),
                        is_limit ? " limit" : "");
  }
  const std::string left = with_commas(static_cast<std::uint64_t>(smallest));
  return text + fmt::format("{:10}+{:-<{}}\n{:11}{}{:>{}}\n", "", "", kPlotColumns, "", left,
                            printable(result.variable) + " = " + with_commas(result.largest),
                            kPlotColumns - left.size());
}

}  // namespace

std::string text(const ProfileResult& result) {
  return fmt::format("{}{}\n{}\n{}\n", caveat_lines(caveats(result)), plot(result),
                     growth_table(result, kMarks).text(), conclusion(result).text());
}

}  // namespace gavel::report
