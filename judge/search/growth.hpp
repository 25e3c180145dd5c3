#pragma once

#include <optional>
#include <span>

namespace gavel {

/// A cost as a function of the size N: a constant for starting up, and a power of N or an exponential.
struct Growth {
  struct Point {
    double size = 0;
    double cost = 0;
  };

  double base = 0;
  double exponent = 0;  ///< 1 for linear growth. It is 0 if the cost never stood out from `base`.
  double factor = 0;    ///< If not 0, each step of N multiplies the cost by this, and no power fits.
  Point anchor;         ///< What is spent beyond `base` at one size.

  double at(double size) const;
  /// The size at which the cost reaches `cost`; nullopt if it does not grow.
  std::optional<double> size_at(double cost) const;
};

/// Sizes down to this part of the largest decide the fit. Below it, the terms of lower order would.
constexpr double kFittedSpan = 8.5;

/// Fits points in order of size. Those that are within `noise` of `base` are left out.
Growth fit_growth(std::span<const Growth::Point> points, double base, double noise);

}  // namespace gavel
