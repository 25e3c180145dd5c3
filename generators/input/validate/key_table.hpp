#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

#include "generators/input/language/range.hpp"
#include "generators/stages.hpp"

namespace gavel::input {

/// A set of keys, which keeps its memory when it is reset.
class KeyTable {
 public:
  /// Forgets all keys. About `count` keys will be added, all within `range`. A narrow range is held as a
  /// bitmap, and any other as a hash table.
  void reset(std::size_t count, const Range& range = kEverything) {
    keys_.clear();
    bitmap_ = range.span() / 128 <= count;
    low_ = range.low;
    std::size_t slots = 16;
    while (slots < 2 * count) slots *= 2;
    slots_.assign(bitmap_ ? static_cast<std::size_t>(range.span() / 32) + 1 : slots, 0);
    if (!bitmap_) keys_.reserve(count);
  }

  bool contains(Int key) const {
    return bitmap_ ? (slots_[home(key)] & bit(key)) != 0 : slots_[find(key)] != 0;
  }
  /// Where a search for `key` starts, to be prefetched.
  const void* address(Int key) const { return &slots_[home(key)]; }

  /// Adds `key` and says whether it was new.
  bool insert(Int key) {
    if (!bitmap_) {
      const std::size_t before = size();
      return number_of(key) == before;
    }
    std::uint32_t& slot = slots_[home(key)];
    return (std::exchange(slot, slot | bit(key)) & bit(key)) == 0;
  }

  // size() and number_of() work only in a table that was reset without a range. It numbers its keys from 0,
  // in the order in which they were added.

  std::size_t size() const { return keys_.size(); }

  /// Returns the number of `key`, after adding it if it is new.
  std::size_t number_of(Int key) {
    if (2 * size() >= slots_.size()) grow();
    std::uint32_t& slot = slots_[find(key)];
    if (slot == 0) {
      keys_.push_back(key);
      slot = entry(size() - 1);
    }
    return (slot & kNumberBits) - 1;
  }

  /// A key for a text. Two texts share one with a chance of about 2^-128.
  static Int key_of(std::string_view text) {
    std::uint64_t low = text.size();
    std::uint64_t high = 0;
    for (std::size_t at = 0; at < text.size(); at += 8) {
      std::uint64_t bytes = 0;
      std::memcpy(&bytes, text.data() + at, std::min<std::size_t>(8, text.size() - at));
      low = mix(low ^ bytes) + high;
      high = mix(high + bytes) ^ mix(low);
    }
    return static_cast<Int>(UInt{high} << 64 | low);
  }

 private:
  /// The low bits of a slot hold a key's number plus 1. The high bits hold part of its hash, so that most
  /// mismatches are found without reading `keys_`.
  static constexpr std::uint32_t kNumberBits = (1U << 29) - 1;

  static std::uint64_t mix(std::uint64_t x) {
    x = (x ^ x >> 32) * 0xD6E8FEB86659FD93;
    x = (x ^ x >> 32) * 0xD6E8FEB86659FD93;
    return x ^ x >> 32;
  }

  static std::uint64_t hash(Int key) {
    return mix(static_cast<std::uint64_t>(key) + static_cast<std::uint64_t>(key >> 64) * 0x9E3779B97F4A7C15);
  }

  std::size_t home(Int key) const {
    return bitmap_ ? static_cast<std::size_t>(key - low_) / 32 : hash(key) >> 32 & (slots_.size() - 1);
  }
  std::uint32_t bit(Int key) const { return 1U << static_cast<std::size_t>(key - low_) % 32; }
  std::uint32_t entry(std::size_t number) const {
    return static_cast<std::uint32_t>((number + 1) | (hash(keys_[number]) & ~kNumberBits));
  }

  std::size_t find(Int key) const {
    const auto hashed = static_cast<std::uint32_t>(hash(key));
    for (std::size_t at = home(key);; at = (at + 1) & (slots_.size() - 1)) {
      const std::uint32_t slot = slots_[at];
      if (slot == 0 || (((slot ^ hashed) & ~kNumberBits) == 0 && keys_[(slot & kNumberBits) - 1] == key))
        return at;
    }
  }

  void grow() {
    slots_.assign(2 * slots_.size(), 0);
    in_stages(
        0, size(), [&](std::size_t i) { prefetch(address(keys_[i])); },
        [&](std::size_t i) { slots_[find(keys_[i])] = entry(i); });
  }

  std::vector<std::uint32_t> slots_;
  std::vector<Int> keys_;
  Int low_ = 0;
  bool bitmap_ = false;
};

}  // namespace gavel::input
