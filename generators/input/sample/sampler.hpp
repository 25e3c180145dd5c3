#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "generators/input/language/description.hpp"

namespace gavel::input {

/// Makes varied cases for a stress test: ties, values at and near the bounds, shapes, uniform values and
/// values of all magnitudes. Use one for each thread.
class Sampler {
 public:
  /// Throws UserError, naming the condition, if the description cannot be met.
  explicit Sampler(const Description& description);
  Sampler(Sampler&&) noexcept;
  Sampler& operator=(Sampler&&) noexcept;
  ~Sampler();

  /// Appends one valid case of at most about `size` values (numbers and characters), which depends only on
  /// the arguments. Returns false, with `out` unchanged, if this seed found none; try the next.
  bool append(std::string& out, std::uint64_t seed, std::uint64_t size);

  /// The range of `size` in which it makes a difference.
  std::uint64_t smallest_size() const;
  std::uint64_t largest_size() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gavel::input
