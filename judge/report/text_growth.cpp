// The terminal view of a profile.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "checkers/text.hpp"
#include "judge/report/searching_caveats.hpp"
#include "judge/report/terminal.hpp"

namespace gavel::report {
namespace {

constexpr std::size_t kPlotColumns = 60;
constexpr std::size_t kRows = 14;
constexpr std::string_view kMarks = "*o+x";

std::string time_text(double seconds) {
  constexpr double kHour = 3600;
  if (seconds < 0.00995) return fmt::format("{:.1f} ms", seconds * 1e3);
  if (seconds < kHour) return to_text(scaled(std::chrono::seconds(1), seconds));
  return seconds < 1000 * kHour ? fmt::format("{:.0f} h", seconds / kHour) : "over 1,000 h";
}

std::string memory_text(double bytes) {
  return bytes < 0x1p40 ? to_text(Bytes{static_cast<std::uint64_t>(bytes)}) : "over 1 TiB";
}

std::string growth_text(const Growth& growth, const std::string& variable) {
  if (growth.factor != 0) return fmt::format("{:.1f}^{}", growth.factor, variable);
  return growth.exponent == 0 ? "flat" : fmt::format("{}^{:.2f}", variable, growth.exponent);
}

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
      if (curve.failure.empty() && time <= up.high) rows[up.cell(time)][x] = '.';
    }
    for (const Measurement& point : curve.points) {
      if (const auto size = static_cast<double>(point.size); size >= smallest)
        rows[up.cell(seconds(point.cpu))][across.cell(size)] = kMarks[index % kMarks.size()];
    }
  }
  std::string text;
  for (std::size_t y = kRows; y-- > 0;) {
    const bool is_limit = y == up.cell(limit);
    const std::string label = is_limit || y % 4 == 0 ? time_text(is_limit ? limit : up.value(y)) : "";
    text += fmt::format("{:>9} |{}{}\n", label, rows[y].substr(0, rows[y].find_last_not_of(' ') + 1),
                        is_limit ? " limit" : "");
  }
  const std::string left = with_commas(static_cast<std::uint64_t>(smallest));
  return text + fmt::format("{:10}+{:-<{}}\n{:11}{}{:>{}}\n", "", "", kPlotColumns, "", left,
                            printable(result.variable) + " = " + with_commas(result.largest),
                            kPlotColumns - left.size());
}

std::string conclusion(const ProfileResult& result) {
  const Curve& tightest = result.tightest();
  const std::string n = printable(result.variable);
  const std::string limits = to_text(result.limits.cpu) + " and " + to_text(result.limits.memory);
  const std::string size = n + " = " + with_commas(tightest.largest_fitting);
  const std::optional<bool> fits = result.fits();
  if (!fits) {
    return fmt::format("{} whether it keeps to {} beyond {}: no larger valid input could be made",
                       tinted("Unknown", Tone::doubtful), limits, size);
  }
  if (*fits)
    return fmt::format("{} {} up to {}, on the shapes above", tinted("Fits", Tone::good), limits, size);
  return fmt::format("{} {} {}, on {}", tinted("Does not fit", Tone::bad), limits,
                     tightest.largest_fitting == 0 ? "at any " + n : "beyond about " + size,
                     printable(tightest.recipe));
}

}  // namespace

std::string text(const ProfileResult& result) {
  const std::string& n = result.variable;
  Table table;
  table.add({{""},
             {"shape", Tone::faint},
             {"time", Tone::faint},
             {"at the largest " + n, Tone::faint, true},
             {"memory", Tone::faint},
             {"at the largest " + n, Tone::faint, true},
             {"fits up to", Tone::faint, true}});
  for (std::size_t index = 0; index < result.curves.size(); ++index) {
    const Curve& curve = result.curves[index];
    const auto about = [&](const std::string& amount) -> std::string {
      if (curve.cut_short) return "unknown";
      return curve.points.back().size == result.largest || amount.starts_with("over") ? amount
                                                                                      : "about " + amount;
    };
    table.add({{std::string(1, kMarks[index % kMarks.size()])},
               {curve.name},
               {growth_text(curve.time, n)},
               {about(time_text(curve.predicted_seconds)), Tone::plain, true},
               {growth_text(curve.memory, n)},
               {about(memory_text(curve.predicted_bytes)), Tone::plain, true},
               {with_commas(curve.largest_fitting),
                curve.cut_short                          ? Tone::doubtful
                : curve.largest_fitting < result.largest ? Tone::bad
                                                         : Tone::good,
                true}},
              curve.cut_short ? "no larger valid input could be made" : curve.failure);
  }
  return fmt::format("{}{}\n{}\n{}.\n", caveat_lines(caveats(result)), plot(result), table.text(),
                     conclusion(result));
}

}  // namespace gavel::report
