#include "generators/input/sample/stop.hpp"

#include <cstdint>

namespace gavel::input {
namespace {

/// A step takes from a nanosecond to a few microseconds, and a look at the clock takes about 30 ns.
constexpr std::int64_t kStepsBetweenChecks = 8192;

thread_local const StopCondition* current_stop = nullptr;

void check_current_stop() {
  gen_detail::checkpoint.work_left = kStepsBetweenChecks;
  if (current_stop->reached()) throw Stopped();
}

}  // namespace

StopScope::StopScope(const StopCondition& stop)
    : outer_stop_(std::exchange(current_stop, &stop)),
      outer_checkpoint_(std::exchange(gen_detail::checkpoint, {kStepsBetweenChecks, check_current_stop})) {}

StopScope::StopScope()
    : outer_stop_(current_stop), outer_checkpoint_(std::exchange(gen_detail::checkpoint, {})) {}

StopScope::~StopScope() {
  current_stop = outer_stop_;
  gen_detail::checkpoint = outer_checkpoint_;
}

}  // namespace gavel::input
