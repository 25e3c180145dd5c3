#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

/// Text handled eight bytes at a time, in one integer whose lowest byte is the first character.
namespace gavel::eight_bytes {

constexpr std::uint64_t repeated(unsigned char byte) { return 0x0101010101010101ULL * byte; }

inline std::uint64_t load(const char* text) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, text, sizeof bytes);
  return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(bytes) : bytes;
}

/// The index of the first byte that is not zero; there must be one.
inline std::size_t first_set(std::uint64_t bytes) {
  return static_cast<unsigned>(__builtin_ctzll(bytes)) / 8;
}

/// How many of sixteen bytes are zero before the first that is not.
inline std::size_t zeros_before(std::uint64_t low, std::uint64_t high) {
  return low != 0 ? first_set(low) : high != 0 ? 8 + first_set(high) : 16;
}

/// Zero if no byte is a space or a control character; else `first_set` gives the first that is.
inline std::uint64_t blanks(std::uint64_t bytes) { return (bytes - repeated('!')) & ~bytes & repeated(0x80); }

/// Each digit character turned into its value; any other byte becomes more than 9.
inline std::uint64_t digit_values(std::uint64_t bytes) { return bytes ^ repeated('0'); }

/// Zero if all of `values` are digits; else `first_set` gives the first that is not.
inline std::uint64_t non_digits(std::uint64_t values) {
  return (values | (values + repeated(0x7F - 9))) & repeated(0x80);
}

/// The number that eight digit values spell: neighbours are joined into pairs, fours and then the whole.
inline std::uint64_t number(std::uint64_t values) {
  values = (values * (1 + (10U << 8)) >> 8) & 0x00FF00FF00FF00FFULL;
  values = (values * (1 + (100U << 16)) >> 16) & 0x0000FFFF0000FFFFULL;
  return values * (1 + (10000ULL << 32)) >> 32;
}

}  // namespace gavel::eight_bytes
