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

namespace gen_detail {

/// The texts "000" to "999", four bytes apart. The table fills one read-only page.
struct DigitGroups {
  char text[4 * 1000 + 4] = {};

  constexpr DigitGroups() {
    for (int i = 0; i < 1000; ++i) {
      text[4 * i] = static_cast<char>('0' + i / 100);
      text[4 * i + 1] = static_cast<char>('0' + i / 10 % 10);
      text[4 * i + 2] = static_cast<char>('0' + i % 10);
    }
  }
};

inline constexpr DigitGroups kDigitGroups;

}  // namespace gen_detail

/// Writes text to a string or to standard output. The text arrives on flush() or when the writer is
/// destroyed.
class Writer {
  template <class T>
  static constexpr bool kIsInteger = (std::is_integral_v<T> && !std::is_same_v<T, char>) ||
                                     std::is_same_v<T, Int128> || std::is_same_v<T, UInt128>;

 public:
  /// Writes to standard output.
  Writer() : target_(nullptr) {}
  /// Appends to `target`.
  explicit Writer(std::string& target) : target_(&target) {}
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer() { flush(); }

  void write(char letter) {
    *room() = letter;
    ++size_;
  }

  void write(std::string_view text) {
    if (size_ + text.size() <= kCapacity) {
      size_ += text.copy(buffer_ + size_, text.size());
    } else {
      flush();
      deliver(text);
    }
  }

  template <class T, std::enable_if_t<kIsInteger<T>, int> = 0>
  void write(T value) {
    size_ = put_integer(room(), value) - buffer_;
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

  /// Writes `separator` and then the integer `next(i)`, for each i below `count`.
  template <class Next>
  void write_each(std::size_t count, char separator, const Next& next) {
    // A local cursor can stay in a register. `size_` cannot, since a store of a char may alias it.
    char* cursor = buffer_ + size_;
    for (std::size_t i = 0; i < count; ++i) {
      if (cursor >= buffer_ + kCapacity) {
        size_ = cursor - buffer_;
        cursor = room();
      }
      *cursor = separator;
      cursor = put_integer(cursor + 1, next(i));
    }
    size_ = cursor - buffer_;
  }

  void flush() { deliver({buffer_, std::exchange(size_, 0)}); }
  /// Drops the text that has not arrived yet.
  void discard() { size_ = 0; }

 private:
  static constexpr std::size_t kCapacity = 1 << 18;
  /// Room for a sign and 39 digits, and for the bytes that a four-byte store writes past them.
  static constexpr std::size_t kLongestInteger = 48;
  static constexpr std::uint32_t kBillion = 1'000'000'000;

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
    if constexpr (kIsInteger<T> && !std::is_same_v<T, bool>) {
      if (values.empty()) return;
      write_words(values[0], first);
      write_each(values.size() - 1, ' ', [rest = values.data() + 1](std::size_t i) { return rest[i]; });
    } else {
      for (const T& value : values) write_words(value, first);
    }
  }

  /// Stores four bytes at once; what lies past the digits is overwritten or never sent.
  static char* put_group(char* to, std::uint32_t group, int skipped = 0) {
    std::memcpy(to, gen_detail::kDigitGroups.text + 4 * group + skipped, 4);
    return to + 3 - skipped;
  }

  static char* put_leading_group(char* to, std::uint32_t group) {
    return put_group(to, group, static_cast<int>(group < 10) + static_cast<int>(group < 100));
  }

  static char* put_nine_digits(char* to, std::uint32_t value) {
    return put_group(put_group(put_group(to, value / 1'000'000), value / 1000 % 1000), value % 1000);
  }

  /// Writes a value below 10^9.
  [[gnu::always_inline]] static char* put_short(char* to, std::uint32_t value) {
    if (value < 1000) return put_leading_group(to, value);
    const std::uint32_t thousands = value / 1000;
    const std::uint32_t millions = value / 1'000'000;
    to = millions == 0 ? put_leading_group(to, thousands)
                       : put_group(put_leading_group(to, millions), thousands - millions * 1000);
    return put_group(to, value - thousands * 1000);
  }

  template <class Magnitude>
  [[gnu::noinline]] static char* put_long(char* to, Magnitude value) {
    const Magnitude upper = value / kBillion;
    to = upper < kBillion ? put_short(to, upper) : put_long(to, upper);
    return put_nine_digits(to, value - upper * kBillion);
  }

  template <class T>
  [[gnu::always_inline]] static char* put_integer(char* to, T value) {
    using Magnitude = std::conditional_t<sizeof(T) <= 8, std::uint64_t, UInt128>;
    auto magnitude = static_cast<Magnitude>(value);
    if constexpr (std::is_signed_v<T> || std::is_same_v<T, Int128>) {
      *to = '-';
      to += value < 0 ? 1 : 0;
      magnitude = value < 0 ? -magnitude : magnitude;
    }
    if (magnitude < kBillion) return put_short(to, magnitude);
    const auto narrow = static_cast<std::uint64_t>(magnitude);
    return narrow == magnitude ? put_long(to, narrow) : put_long(to, magnitude);
  }

  /// Returns the end of the buffered text, with room after it for a separator and an integer.
  char* room() {
    if (size_ >= kCapacity) deliver_block();
    return buffer_ + size_;
  }

  /// Hands over exactly kCapacity bytes and keeps the rest, so that output reaches the kernel in large pieces
  /// at aligned offsets. glibc still copies a few KiB of each block into its own buffer, and so makes two
  /// writes.
  [[gnu::noinline]] void deliver_block() {
    deliver({buffer_, kCapacity});
    size_ -= kCapacity;
    std::memcpy(buffer_, buffer_ + kCapacity, size_);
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
  char buffer_[kCapacity + 1 + kLongestInteger];
};

}  // namespace gavel
