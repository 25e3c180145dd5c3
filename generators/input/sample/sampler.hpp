#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "generators/input/language/description.hpp"
#include "generators/input/sample/stop.hpp"

namespace gavel::input {

/// Makes varied cases for a stress test: ties, values at and near the bounds, shapes, uniform values and
/// values of all magnitudes. Use one for each thread.
class Sampler {
 public:
  /// Throws UserError, naming the condition, if the description cannot be met or its smallest input is
  /// too large. It finds that out by making an input, which can take long, so it also throws Stopped.
  explicit Sampler(const Description& description, const StopCondition& stop = {});
  Sampler(Sampler&&) noexcept;
  Sampler& operator=(Sampler&&) noexcept;
  ~Sampler();

  /// Appends one valid case of at most about `size` values (numbers and characters), which depends only on
  /// the arguments. Returns false, with `out` unchanged, if this seed found none or `stop` was reached.
  bool append(std::string& out, std::uint64_t seed, std::uint64_t size, const StopCondition& stop = {});

  /// The range of `size` in which it makes a difference.
  std::uint64_t smallest_size() const;
  std::uint64_t largest_size() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> state_;
};

}  // namespace gavel::input
