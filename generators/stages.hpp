#pragma once

#include <cstddef>

#include "generators/checkpoint.hpp"

namespace gavel {

inline constexpr std::size_t kStageSize = 64;

/// Calls each stage with each index of begin..end-1, kStageSize indices at a time. An early stage prefetches
/// what a later one needs, so that cache misses overlap. On a large table that is several times quicker.
template <class... Stages>
void in_stages(std::size_t begin, std::size_t end, Stages... stages) {
  for (std::size_t first = begin, last = begin; first < end; first = last) {
    last = end - first > kStageSize ? first + kStageSize : end;
    gen_detail::count_work(last - first);
    const auto run = [&](auto& stage) {
      for (std::size_t index = first; index < last; ++index) stage(index);
    };
    (run(stages), ...);
  }
}

/// The assembly statement keeps GCC from dropping a loop that does nothing but prefetch.
inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  __asm__ volatile("");
}

}  // namespace gavel
