#include "judge/report/growth_facts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checkers/text.hpp"

namespace gavel::report {
namespace {

bool was_run_at(const Curve& curve, std::uint64_t size) {
  return std::ranges::count(measured_points(curve), size, &Measurement::size) > 0;
}

std::string law_text(const Curve& curve, const Growth& growth, const std::string& variable) {
  // One point shows no growth, whatever there is.
  if (measured_points(curve).size() < 2) return "unknown";
  if (growth.factor != 0) return fmt::format("{:.1f}^{}", growth.factor, variable);
  return growth.exponent == 0 ? "flat" : fmt::format("{}^{:.2f}", variable, growth.exponent);
}

Table::Cell cost_at(const Curve& curve, std::uint64_t size, const std::string& amount) {
  if (curve.cut_short) return {"unknown", Tone::doubtful, true};
  if (was_run_at(curve, size)) return {amount, Tone::plain, true};
  if (!is_extrapolated(curve)) return {"fails", Tone::bad, true};
  return {"predicted " + amount, Tone::faint, true};
}

Table::Cell fitting_size(const Curve& curve, std::uint64_t largest) {
  const std::uint64_t size = curve.largest_fitting;
  if (curve.cut_short) return {with_commas(size), Tone::doubtful, true};
  return {(size == 0 || was_run_at(curve, size) ? "" : "predicted ") + with_commas(size),
          size < largest ? Tone::bad : Tone::good, true};
}

}  // namespace

std::string growth_time_text(double seconds) {
  constexpr double kHour = 3600;
  if (seconds < 0.00995) return fmt::format("{:.1f} ms", seconds * 1e3);
  if (seconds < kHour) return to_text(scaled(std::chrono::seconds(1), seconds));
  return seconds < 1000 * kHour ? fmt::format("{:.0f} h", seconds / kHour) : "over 1,000 h";
}

std::string growth_memory_text(double bytes) {
  return bytes < 0x1p40 ? to_text(Bytes{static_cast<std::uint64_t>(bytes)}) : "over 1 TiB";
}

std::span<const Measurement> measured_points(const Curve& curve) {
  return {curve.points.data(), curve.fails_at_once ? 0 : curve.points.size()};
}

bool is_extrapolated(const Curve& curve) { return curve.failure.empty() && !curve.cut_short; }

Table growth_table(const ProfileResult& result, std::span<const std::string_view> marks) {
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
    table.add({{std::string(marks[index % marks.size()])},
               {curve.name},
               {law_text(curve, curve.time, n)},
               cost_at(curve, result.largest, growth_time_text(curve.predicted_seconds)),
               {law_text(curve, curve.memory, n)},
               cost_at(curve, result.largest, growth_memory_text(curve.predicted_bytes)),
               fitting_size(curve, result.largest)},
              curve.cut_short ? "no larger valid input could be made" : curve.failure);
  }
  return table;
}

Sentence conclusion(const ProfileResult& result) {
  const Curve& tightest = result.tightest();
  const std::string n = printable(result.variable);
  const std::string limits = to_text(result.limits.cpu) + " and " + to_text(result.limits.memory);
  const std::string size = n + " = " + with_commas(tightest.largest_fitting);
  const std::optional<bool> fits = result.fits();
  if (!fits) {
    return {
        "Unknown", Tone::doubtful,
        fmt::format(" whether it keeps to {} beyond {}: no larger valid input could be made.", limits, size)};
  }
  if (*fits) return {"Fits", Tone::good, fmt::format(" {} up to {}, on these shapes.", limits, size)};
  return {"Does not fit", Tone::bad,
          fmt::format(" {} {}, on {}{}.", limits,
                      tightest.largest_fitting == 0 ? "at any " + n : "beyond about " + size,
                      printable(tightest.recipe),
                      tightest.failure.empty() ? ""
                                               : "; it gets " + printable(tightest.failure.substr(
                                                                    0, tightest.failure.find(':'))))};
}

}  // namespace gavel::report
