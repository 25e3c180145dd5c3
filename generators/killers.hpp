#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "generators/random.hpp"

/// Arrays that make one well-known algorithm quadratic. Each is made in linear time.
namespace gavel::gen_detail {

/// Orders sorted values so that a quicksort's pivot is always the largest of what is left (`taken` is 1: it
/// takes the middle element) or the second largest (2: the median of the first, middle and last). It follows
/// the one swap that each partition then makes.
template <class T>
void defeat_pivots(std::vector<T>& values, std::size_t taken, bool upper_middle) {
  std::vector<std::size_t> origin(values.size());
  std::iota(origin.begin(), origin.end(), std::size_t{0});
  for (std::size_t left = values.size(); left > taken; left -= taken)
    std::swap(origin[(upper_middle ? left : left - 1) / 2], origin[left - taken]);
  const std::vector<T> sorted = values;
  for (std::size_t i = 0; i < sorted.size(); ++i) values[origin[i]] = sorted[i];
}

/// The same against the median of three, where a partition takes out the middle and the last element and
/// keeps the order of the rest. The places that are left are those in `before`, and then `next` up to `end`.
template <class T>
void defeat_stable_pivots(std::vector<T>& values, bool upper_middle) {
  const std::vector<T> sorted = values;
  std::vector<std::size_t> before;
  std::size_t next = 0;
  std::size_t end = values.size();
  std::size_t left = values.size();
  for (; left > 2; left -= 2) {
    const std::size_t middle = (upper_middle ? left : left - 1) / 2;
    while (before.size() <= middle) before.push_back(next++);
    values[before[middle]] = sorted[left - 1];
    before.erase(before.begin() + middle);
    if (next == end) {
      values[before.back()] = sorted[left - 2];
      before.pop_back();
    } else {
      values[--end] = sorted[left - 2];
    }
  }
  while (next < end) before.push_back(next++);
  for (std::size_t i = 0; i < left; ++i) values[before[i]] = sorted[i];
}

/// The keys low + step * i for i in 0..count-1, in random order.
template <class T>
void append_multiples(Random& random, std::vector<T>& out, std::size_t count, Int128 low, Int128 step) {
  for (std::size_t i = 0; i < count; ++i) out.push_back(static_cast<T>(low + step * i));
  random.shuffle(out.end() - count, out.end());
}

/// Keys that agree in as many low bits as the range allows, for tables whose size is a power of two.
template <class T>
void fill_low_bit_collisions(Random& random, std::vector<T>& out, std::size_t size, Int128 low, Int128 high,
                             bool distinct) {
  Int128 step = 1;
  // A step beyond the size of the table causes no more collisions, and only leaves fewer distinct keys.
  while ((high - low) / (2 * step) + 1 >= static_cast<Int128>(size) ||
         (!distinct && step < static_cast<Int128>(size) && 2 * step * step <= high - low)) {
    if (2 * step > high - low) break;
    step *= 2;
  }
  const auto keys = static_cast<std::size_t>(std::min<Int128>(size, (high - low) / step + 1));
  out.clear();
  append_multiples(random, out, keys, low, step);
  while (out.size() < size) out.push_back(out[random.below(keys)]);
}

/// `fillers` keys make libstdc++'s table grow to `buckets` buckets, and `colliding` keys then go into one.
struct BucketPlan {
  std::size_t buckets = 1;
  std::size_t fillers = 0;
  std::size_t colliding = 1;
};

inline BucketPlan plan_buckets(std::size_t size, Int128 span, bool distinct) {
  // The sizes through which an unordered_map of GCC 7 and later grows.
  constexpr std::size_t kBuckets[] = {13,   29,    59,    127,   257,   541,    1109,   2357,
                                      5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697};
  BucketPlan best;
  std::size_t most_steps = 0;
  std::size_t fillers = 0;
  for (const std::size_t buckets : kBuckets) {
    if (fillers >= size) break;
    const auto colliding =
        static_cast<std::size_t>(std::min<Int128>(std::min(size, buckets) - fillers, span / buckets + 1));
    const std::size_t steps = colliding * (distinct ? colliding : size - fillers);
    if (steps > most_steps) best = {buckets, fillers, colliding};
    most_steps = std::max(most_steps, steps);
    fillers = buckets;
  }
  return best;
}

/// Keys that fall into one bucket of std::unordered_map and std::unordered_set, which hash an integer to
/// itself. If they are to be `distinct`, the range must hold enough.
template <class T>
void fill_bucket_collisions(Random& random, std::vector<T>& out, std::size_t size, Int128 low, Int128 high,
                            bool distinct) {
  // Negative keys are hashed as large unsigned ones, which fall into another bucket.
  const Int128 first = low < 0 && high > -low / 2 ? 0 : low;
  const BucketPlan plan = plan_buckets(size, high - first, distinct);
  const Int128 last = first + Int128{plan.buckets} * (plan.colliding - 1);
  Int128 next = low;
  const auto add_filler = [&] {
    while (next >= first && next <= last && (next - first) % plan.buckets == 0) ++next;
    out.push_back(static_cast<T>(std::min(next++, high)));
  };
  out.clear();
  while (out.size() < plan.fillers) add_filler();
  append_multiples(random, out, plan.colliding, first, plan.buckets);
  while (out.size() < size) {
    distinct ? add_filler() : out.push_back(out[plan.fillers + random.below(plan.colliding)]);
  }
}

/// The number of slots in CPython's dict, or its set, once it holds `keys`.
inline std::size_t python_slots(std::size_t keys, bool set) {
  std::size_t slots = 8;
  while (set ? keys * 5 >= (slots - 1) * 3 : keys > slots * 2 / 3) slots *= set && slots < 131072 ? 4 : 2;
  return slots;
}

/// Keys that occupy the slots which CPython probes for one more key, and then that key over and over.
template <class T>
void fill_probe_chain(std::vector<T>& out, std::size_t size, Int128 low, Int128 high, bool set) {
  const Int128 victim = std::min(high, std::max<Int128>(low, 0));
  std::size_t keys = size / 2;
  while (keys > 0 && python_slots(keys + 1, set) > high - victim) keys = keys * 9 / 10;
  const std::size_t mask = python_slots(keys + 1, set) - 1;
  const auto hash = static_cast<std::uint64_t>(victim);
  std::vector<bool> used(mask + 1);
  out.clear();
  for (std::uint64_t slot = hash & mask, perturb = hash; out.size() < keys;) {
    // A set looks at the nine slots that follow, too.
    const std::size_t run = set && slot + 9 <= mask ? 10 : 1;
    for (std::size_t at = slot; at < slot + run && out.size() < keys; ++at) {
      if (!used[at]) out.push_back(static_cast<T>(victim + 1 + ((at - hash - 1) & mask)));
      used[at] = true;
    }
    perturb >>= 5;
    slot = (5 * slot + 1 + perturb) & mask;
  }
  out.resize(size, static_cast<T>(victim));
}

}  // namespace gavel::gen_detail
