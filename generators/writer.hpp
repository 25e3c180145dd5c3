#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "generators/random.hpp"

namespace gavel {

/// The number units / 10^decimals, written exactly: FixedPoint{-5, 2} is "-0.05". At most 38 decimals.
struct FixedPoint {
  Int128 units;
  int decimals;
};

/// A double rounded to at most 100 decimals. It is never written as a negative zero.
struct Rounded {
  double value;
  int decimals;
};

/// Writes text to a string or to standard output. The text arrives on flush() or when the writer is
/// destroyed.
class Writer {
 public:
  /// Writes to standard output.
  Writer() : target_(nullptr) {}
  /// Appends to `target`.
  explicit Writer(std::string& target) : target_(&target) {}
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer() { flush(); }

  void write(char letter) {
    *room(1) = letter;
    ++size_;
  }

  void write(std::string_view text) {
    if (text.size() > kCapacity) {
      flush();
      return deliver(text);
    }
    size_ += text.copy(room(text.size()), text.size());
  }

  template <class T,
            std::enable_if_t<std::is_integral_v<T> || std::is_same_v<T, Int128> || std::is_same_v<T, UInt128>,
                             int> = 0>
  void write(T value) {
    size_ = put_integer(room(kLongestInteger), value) - buffer_;
  }

  void write(double) = delete;  // say how many decimals, with Rounded

  void write(FixedPoint number) {
    if (number.decimals < 0 || number.decimals > 38)
      cannot_generate("a fixed-point number has 0 to 38 decimals");
    char digits[kLongestInteger];
    const UInt128 magnitude = number.units < 0 ? -static_cast<UInt128>(number.units) : number.units;
    const std::string_view all(digits, put_integer(digits, magnitude) - digits);
    const auto decimals = static_cast<std::size_t>(number.decimals);
    const std::size_t whole = all.size() > decimals ? all.size() - decimals : 0;
    if (number.units < 0) write('-');
    write(whole == 0 ? "0" : all.substr(0, whole));
    if (decimals > 0) write('.');
    for (std::size_t i = all.size(); i < decimals; ++i) write('0');
    write(all.substr(whole));
  }

  void write(Rounded number) {
    if (number.decimals < 0 || number.decimals > 100)
      cannot_generate("a rounded number has 0 to 100 decimals");
    char digits[512];
    const char* end =
        std::to_chars(digits, std::end(digits), number.value, std::chars_format::fixed, number.decimals).ptr;
    const std::string_view text(digits, end - digits);
    const bool negative_zero = text[0] == '-' && text.find_first_not_of("-0.") == std::string_view::npos;
    write(text.substr(negative_zero ? 1 : 0));
  }

  /// Writes the values with spaces between them, and ends the line. Vectors and pairs give their elements.
  template <class... Values>
  void line(const Values&... values) {
    [[maybe_unused]] bool first = true;
    (write_words(values, first), ...);
    write('\n');
  }

  /// Writes each element on a line of its own.
  template <class Rows>
  void lines(const Rows& rows) {
    for (const auto& row : rows) line(row);
  }

  void flush() { deliver({buffer_, std::exchange(size_, 0)}); }

 private:
  static constexpr std::size_t kCapacity = 1 << 15;
  /// A sign and 39 digits, and the slack that eight-byte stores need.
  static constexpr std::size_t kLongestInteger = 48;
  static constexpr std::uint64_t kEightDigits = 100'000'000;

  template <class T>
  void write_words(const T& value, bool& first) {
    if (!std::exchange(first, false)) write(' ');
    write(value);
  }

  template <class A, class B>
  void write_words(const std::pair<A, B>& pair, bool& first) {
    write_words(pair.first, first);
    write_words(pair.second, first);
  }

  template <class T>
  void write_words(const std::vector<T>& values, bool& first) {
    for (const T& value : values) write_words(value, first);
  }

  /// The eight digits of a value below 10^8, one in each byte with the first lowest. Each step halves all the
  /// groups of digits with one multiplication, so there is no table to touch and no branch to mispredict.
  static std::uint64_t spread_digits(std::uint64_t value) {
    const std::uint64_t fours = value / 10'000 | value % 10'000 << 32;
    const std::uint64_t hundreds = (fours * 10'486 >> 20) & 0x0000007F0000007F;
    const std::uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    const std::uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000F;
    return tens | (twos - tens * 10) << 8;
  }

  static char* put_digits(char* to, std::uint64_t digits, int count) {
    digits |= 0x3030303030303030;
    if constexpr (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) digits = __builtin_bswap64(digits);
    std::memcpy(to, &digits, 8);
    return to + count;
  }

  static char* put_leading(char* to, std::uint64_t value) {
    const std::uint64_t digits = spread_digits(value);
    const int zeros = __builtin_ctzll(digits | std::uint64_t{1} << 56) / 8;
    return put_digits(to, digits >> 8 * zeros, 8 - zeros);
  }

  static char* put_magnitude(char* to, std::uint64_t value) {
    if (value < kEightDigits) return put_leading(to, value);
    const std::uint64_t upper = value / kEightDigits;
    if (upper < 10) {
      *to++ = static_cast<char>('0' + upper);
    } else if (upper < kEightDigits) {
      to = put_leading(to, upper);
    } else {
      to = put_digits(put_leading(to, upper / kEightDigits), spread_digits(upper % kEightDigits), 8);
    }
    return put_digits(to, spread_digits(value % kEightDigits), 8);
  }

  static char* put_wide_magnitude(char* to, UInt128 value) {
    if (value <= UINT64_MAX) return put_magnitude(to, static_cast<std::uint64_t>(value));
    const auto lower = static_cast<std::uint64_t>(value % kEightDigits);
    return put_digits(put_wide_magnitude(to, value / kEightDigits), spread_digits(lower), 8);
  }

  template <class T>
  static char* put_integer(char* to, T value) {
    using Magnitude = std::conditional_t<sizeof(T) <= 8, std::uint64_t, UInt128>;
    auto magnitude = static_cast<Magnitude>(value);
    if constexpr (std::is_signed_v<T> || std::is_same_v<T, Int128>) {
      *to = '-';
      to += value < 0 ? 1 : 0;
      magnitude = value < 0 ? -magnitude : magnitude;
    }
    if (UInt128{magnitude} >> 64 != 0) return put_wide_magnitude(to, magnitude);
    return put_magnitude(to, static_cast<std::uint64_t>(magnitude));
  }

  char* room(std::size_t bytes) {
    if (size_ + bytes > kCapacity) flush();
    return buffer_ + size_;
  }

  [[gnu::noinline]] void deliver(std::string_view text) {
    if (target_ != nullptr) {
      target_->append(text);
    } else {
      std::fwrite(text.data(), 1, text.size(), stdout);
    }
  }

  std::string* target_;
  std::size_t size_ = 0;
  /// Left uninitialised, so that a short output touches one page of it.
  char buffer_[kCapacity];
};

}  // namespace gavel
