#pragma once

#include <cstddef>
#include <cstdint>

namespace gavel::gen_detail {

/// Lets Gavel interrupt the long loops of one thread, without passing a parameter through all of them. In a
/// generator program nothing sets a handler, and `work_left` never runs out.
struct Checkpoint {
  std::int64_t work_left = INT64_MAX;
  void (*handler)() = nullptr;  ///< It must refill `work_left`, and it may throw.
};

inline thread_local Checkpoint checkpoint;

/// Every loop that can run for long calls this with the number of small steps that it has taken.
inline void count_work(std::size_t steps) {
  checkpoint.work_left -= static_cast<std::int64_t>(steps);
  if (__builtin_expect(checkpoint.work_left < 0, 0)) checkpoint.handler();
}

}  // namespace gavel::gen_detail
