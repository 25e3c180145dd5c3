#pragma once

#include <chrono>
#include <stdexcept>
#include <stop_token>
#include <utility>

#include "generators/checkpoint.hpp"

namespace gavel::input {

/// Says when long work must end: when a stop is requested or the deadline comes. By default it never must.
struct StopCondition {
  using Deadline = std::chrono::steady_clock::time_point;

  StopCondition() = default;
  StopCondition(Deadline time) : deadline(time) {}
  StopCondition(std::stop_token stop, Deadline time = Deadline::max())
      : token(std::move(stop)), deadline(time) {}

  bool reached() const { return token.stop_requested() || std::chrono::steady_clock::now() >= deadline; }

  std::stop_token token;
  Deadline deadline = Deadline::max();
};

/// Thrown by work that has no partial result to return when its StopCondition is reached.
class Stopped : public std::runtime_error {
 public:
  Stopped() : std::runtime_error("the time ran out before an input was made") {}
};

/// While it lives, every long loop of the input language on this thread throws Stopped soon after `stop` is
/// reached. Work of less than some microseconds always finishes. An inner scope replaces an outer one.
class StopScope {
 public:
  /// `stop` must outlive the scope.
  explicit StopScope(const StopCondition& stop);
  explicit StopScope(StopCondition&&) = delete;
  /// Suspends the outer scope, so that a caller's own callback is not interrupted.
  StopScope();
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;
  ~StopScope();

 private:
  const StopCondition* outer_stop_;
  gen_detail::Checkpoint outer_checkpoint_;
};

}  // namespace gavel::input
