#pragma once

#include <cstddef>
#include <vector>

#include "generators/checkpoint.hpp"
#include "generators/random.hpp"

namespace gavel::gen_detail {

template <class T>
void insertion_sort(std::vector<T>& values) {
  for (std::size_t i = 1; i < values.size(); ++i) {
    const T value = values[i];
    std::size_t place = i;
    for (; place > 0 && values[place - 1] > value; --place) values[place] = values[place - 1];
    values[place] = value;
  }
}

/// Sorts values of low..high with one linear pass for each byte of high - low. On random values that is
/// several times quicker than std::sort, to run and to compile.
template <class T>
void radix_sort(std::vector<T>& values, Int128 low, Int128 high) {
  if (values.size() <= 64) return insertion_sort(values);
  std::vector<T> next(values.size());
  for (int shift = 0; (high - low) >> shift != 0; shift += 8) {
    const auto digit = [&](T value) { return static_cast<unsigned char>((value - low) >> shift); };
    std::size_t starts[257] = {};
    count_work(values.size());
    for (const T value : values) ++starts[digit(value) + 1];
    for (int i = 0; i < 256; ++i) starts[i + 1] += starts[i];
    count_work(values.size());
    for (const T value : values) next[starts[digit(value)]++] = value;
    values.swap(next);
  }
}

}  // namespace gavel::gen_detail
