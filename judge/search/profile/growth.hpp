#pragma once

#include <span>

namespace gavel {

/// A cost as a function of the size N: a constant for starting up, a linear term for reading the input,
/// and a power of N or an exponential.
struct Growth {
  struct Point {
    double size = 0;
    double cost = 0;
  };

  double base = 0;
  double exponent = 0;  ///< 1 for linear growth. It is 0 if the cost never stood out from `base`.
  double factor = 0;    ///< If not 0, each step of N multiplies the cost by this, and no power fits.
  Point anchor;         ///< What is spent on that term at one size.
  double linear = 0;    ///< For each unit of N. It is 0 if the other term explains the costs by itself.

  double at(double size) const;
  /// The largest size up to `most` that costs no more than `cost`.
  double size_at(double cost, double most) const;
};

/// Fits points in order of size. Those that are within `noise` of `base` are left out.
Growth fit_growth(std::span<const Growth::Point> points, double base, double noise);

}  // namespace gavel
