#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "generators/input/arithmetic.hpp"

namespace gavel::input {

/// Numbers distinct keys in the order in which they come. It keeps its memory when it is reset.
class KeyTable {
 public:
  /// Forgets all keys. About `count` are to come, all within low..high; a narrow range needs no hashing.
  void reset(std::size_t count, Int low = -kHuge, Int high = kHuge) {
    size_ = 0;
    keys_.clear();
    count = std::min(count, kMostExpected);
    const UInt span = static_cast<UInt>(high) - static_cast<UInt>(low);
    direct_ = span < 4 * UInt{count} + 16;
    low_ = low;
    std::size_t slots = 16;
    while (slots < 2 * count) slots *= 2;
    slots_.assign(direct_ ? static_cast<std::size_t>(span) + 1 : slots, 0);
  }

  std::size_t size() const { return size_; }
  bool contains(Int key) const { return (slots_[find(key)] & kNumberBits) != 0; }

  /// The number of `key`, which is size() - 1 if it is new.
  std::size_t number_of(Int key) {
    if (!direct_ && 2 * size_ >= slots_.size()) grow();
    std::uint32_t& slot = slots_[find(key)];
    if (slot == 0) {
      slot = static_cast<std::uint32_t>(++size_);
      if (!direct_) {
        slot |= hash(key) & ~kNumberBits;
        keys_.push_back(key);
      }
    }
    return (slot & kNumberBits) - 1;
  }

  /// Adds `key` and says whether it was new.
  bool insert(Int key) {
    const std::size_t before = size_;
    return number_of(key) == before;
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
  /// A count in a broken file must not decide how much memory is taken.
  static constexpr std::size_t kMostExpected = 1 << 24;
  /// A slot holds a key's number, from 1, below a few bits of its hash that spare most looks at `keys_`.
  static constexpr std::uint32_t kNumberBits = (1U << 28) - 1;

  static std::uint64_t mix(std::uint64_t x) {
    x = (x ^ x >> 32) * 0xD6E8FEB86659FD93;
    x = (x ^ x >> 32) * 0xD6E8FEB86659FD93;
    return x ^ x >> 32;
  }

  static std::uint64_t hash(Int key) {
    return mix(static_cast<std::uint64_t>(key) + static_cast<std::uint64_t>(key >> 64) * 0x9E3779B97F4A7C15);
  }

  std::size_t find(Int key) const {
    if (direct_) return static_cast<std::size_t>(key - low_);
    const std::uint64_t hashed = hash(key);
    for (std::size_t at = hashed >> 32;; ++at) {
      at &= slots_.size() - 1;
      const std::uint32_t slot = slots_[at];
      if (slot == 0) return at;
      if (((slot ^ static_cast<std::uint32_t>(hashed)) & ~kNumberBits) == 0 &&
          keys_[(slot & kNumberBits) - 1] == key)
        return at;
    }
  }

  void grow() {
    slots_.assign(2 * slots_.size(), 0);
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      slots_[find(keys_[i])] = static_cast<std::uint32_t>((i + 1) | (hash(keys_[i]) & ~kNumberBits));
    }
  }

  std::vector<std::uint32_t> slots_;
  std::vector<Int> keys_;
  std::size_t size_ = 0;
  Int low_ = 0;
  bool direct_ = false;
};

}  // namespace gavel::input
