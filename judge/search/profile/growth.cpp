#include "judge/search/profile/growth.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

namespace gavel {
namespace {

/// No polynomial that runs in a contest is steeper.
constexpr double kSteepestPower = 6;

/// The slope is fitted to the sizes within this factor of the largest, since terms of lower order weigh too
/// much below that.
constexpr double kFittedSpan = 8.5;
/// A linear term is looked for only under a slope this steep, and the power must still have this share of
/// the largest cost. Otherwise one slow run would pass for a steep term that has only just set in.
constexpr double kClearlySuperlinear = 1.1;
constexpr double kLeastShare = 0.35;
constexpr double kRelativeNoise = 0.03;

struct Line {
  double slope = 0;
  double last = 0;  ///< Its height at the last point.
};

/// The least-squares line through the logarithms of the costs, over `axis` of the sizes.
template <typename Axis>
Line fit_line(std::span<const Growth::Point> points, Axis axis) {
  const auto count = static_cast<double>(points.size());
  double x = 0;
  double y = 0;
  for (const auto& [size, cost] : points) {
    x += axis(size) / count;
    y += std::log(cost) / count;
  }
  double covariance = 0;
  double variance = 0;
  for (const auto& [size, cost] : points) {
    covariance += (axis(size) - x) * (std::log(cost) - y);
    variance += (axis(size) - x) * (axis(size) - x);
  }
  const double slope = variance > 0 ? std::max(0.0, covariance / variance) : 0;
  return {slope, y + slope * (axis(points.back().size) - x)};
}

/// The best linear term and power with this exponent, by weighted least squares, and its error.
std::pair<Growth, double> fit_two_terms(std::span<const Growth::Point> points, double exponent,
                                        double noise) {
  const double top = points.back().size;
  double ll = 0, lp = 0, pp = 0, lc = 0, pc = 0, cc = 0;
  for (const auto& [size, cost] : points) {
    const double spread = kRelativeNoise * cost + noise;
    const double l = size / top / spread;
    const double p = std::pow(size / top, exponent) / spread;
    const double c = cost / spread;
    ll += l * l, lp += l * p, pp += p * p, lc += l * c, pc += p * c, cc += c * c;
  }
  const double linear = std::max(0.0, (lc * pp - pc * lp) / (ll * pp - lp * lp));
  const double power = (pc - linear * lp) / pp;
  return {{0, exponent, 0, {top, power}, linear / top}, cc - linear * lc - power * pc};
}

/// Reading the input hides how steep the rest is: N + N^1.5 / 200 looks like N^1.3 up to a million.
Growth beside_linear_term(std::span<const Growth::Point> points, const Growth& plain, double noise) {
  constexpr double kStep = 0.01;
  constexpr int kSteps = 150;
  std::pair best{plain, std::numeric_limits<double>::max()};
  for (int step = 0; step < kSteps; ++step) {
    const auto fit = fit_two_terms(points, plain.exponent + step * kStep, noise);
    if (fit.second < best.second) best = fit;
  }
  return best.first.anchor.cost >= kLeastShare * points.back().cost ? best.first : plain;
}

}  // namespace

double Growth::at(double size) const {
  if (anchor.size == 0) return base;
  const double ratio =
      factor != 0 ? std::pow(factor, size - anchor.size) : std::pow(size / anchor.size, exponent);
  return base + linear * size + std::min(anchor.cost * ratio, 1e200);
}

double Growth::size_at(double cost, double most) const {
  double least = 0;
  for (int halving = 0; halving < 100; ++halving) {
    const double middle = (least + most) / 2;
    (at(middle) <= cost ? least : most) = middle;
  }
  return least;
}

Growth fit_growth(std::span<const Growth::Point> points, double base, double noise) {
  std::vector<Growth::Point> clear;
  for (auto point = points.rbegin(); point != points.rend() && point->cost - base > noise; ++point)
    clear.insert(clear.begin(), {point->size, point->cost - base});
  if (clear.empty()) return {base};
  std::span<const Growth::Point> last = clear;
  while (last.size() > 3 && last.front().size * kFittedSpan < last.back().size) last = last.subspan(1);

  const Line power = fit_line(last, [](double size) { return std::log(size); });
  Growth growth{0, power.slope, 0, {last.back().size, std::exp(power.last)}};
  if (power.slope > kSteepestPower) {
    // A factorial's factor itself grows, so only the last steps count.
    const Line steps =
        fit_line(last.last(std::min<std::size_t>(last.size(), 3)), [](double size) { return size; });
    growth.factor = std::exp(steps.slope);
    growth.anchor.cost = std::exp(steps.last);
  } else if (power.slope > kClearlySuperlinear && clear.size() > last.size()) {
    growth = beside_linear_term(clear, growth, noise / 2);
  }
  growth.base = base;
  return growth;
}

}  // namespace gavel
