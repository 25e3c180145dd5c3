#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "checkers/number.hpp"
#include "checkers/outcome.hpp"
#include "checkers/text.hpp"
#include "checkers/token_file.hpp"

namespace gavel {

/// One of a checker's three files. A read that fails ends the checker: with a wrong answer if this is the
/// contestant's output, and with a jury failure if it is the input or the answer. Bounds are inclusive,
/// and `name` is what messages call the value.
class Reader {
  /// `T`, but not deduced from an argument, so that `integer(1, n)` takes bounds of any types.
  template <class T>
  using Bound = std::common_type_t<T>;

 public:
  /// `role` names the file in messages, and `blame` is the verdict for a fault in it.
  Reader(const char* path, const char* role, CheckerExit blame)
      : file_(path, blame), role_(role), blame_(blame) {}

  /// An integer in lo..hi. For values past 2^63, write `integer<unsigned long long>(lo, hi)`.
  template <class Integer = long long>
  [[gnu::always_inline]] Integer integer(Bound<Integer> lo, Bound<Integer> hi, std::string_view name = {}) {
    return number<Integer>(lo, hi, {name});
  }
  template <class Integer = long long>
  [[gnu::always_inline]] Integer integer(std::string_view name = {}) {
    return number(std::numeric_limits<Integer>::min(), std::numeric_limits<Integer>::max(), {name});
  }

  /// A finite decimal number in lo..hi, with or without a point or an exponent.
  double real(double lo, double hi, std::string_view name = {}) { return number(lo, hi, {name}); }
  double real(std::string_view name = {}) { return number(-largest_real, largest_real, {name}); }

  /// `count` values, on any number of lines. Messages number them from 1.
  template <class Integer = long long>
  std::vector<Integer> integers(long long count, Bound<Integer> lo = std::numeric_limits<Integer>::min(),
                                Bound<Integer> hi = std::numeric_limits<Integer>::max(),
                                std::string_view name = {}) {
    return several<Integer>(count, [&](long long i) { return number<Integer>(lo, hi, {name, i}); });
  }
  std::vector<double> reals(long long count, double lo = -largest_real, double hi = largest_real,
                            std::string_view name = {}) {
    return several<double>(count, [&](long long i) { return number(lo, hi, {name, i}); });
  }
  std::vector<std::string> words(long long count, std::string_view name = {}) {
    return several<std::string>(count, [&](long long i) { return std::string(token({name, i}, "a word")); });
  }

  /// The next token, whatever it holds.
  std::string word(std::string_view name = {}) { return std::string(token({name}, "a word")); }

  /// The next line, without white space at its end. After a token, that is the rest of the token's line,
  /// from its next token on; or the line below, if it has no more. An empty last line needs no line break.
  std::string line(std::string_view name = {}) {
    if (inside_line_) file_.skip_to_token_or_next_line();
    inside_line_ = false;
    const std::size_t number = file_.line();
    std::string text = file_.next_line();
    if (text.empty() && past_last_line_) reject_end({name}, "a line");
    past_last_line_ = text.empty();
    last_line_ = number;
    text.resize(without_trailing_space(text).size());
    return text;
  }

  /// Whether only white space is left. It reads nothing.
  bool at_end() { return !file_.has_token(); }

  /// Rejects the file unless only white space is left. `run_checker` does this for the output.
  void expect_end() {
    const std::string_view extra = file_.next();
    if (extra.empty()) return;
    note_token();
    reject("expected the end of the ", role_, ", got '", printable(extra, longest_token), "'");
  }

  /// Reads all that is left, for an output whose end does not matter.
  void skip_rest() {
    while (!file_.next().empty()) continue;
  }

  /// Ends the checker with this file's verdict, and names the line last read. One function can therefore
  /// read and check both the output and the answer.
  template <class... Parts>
  [[noreturn]] void reject(const Parts&... parts) const {
    detail::finish(blame_, detail::message_of(role_, " line ", last_line_, ": ", parts...));
  }

 private:
  static constexpr double largest_real = std::numeric_limits<double>::max();
  static constexpr std::size_t longest_token = 40;

  struct Name {
    std::string_view text;
    long long index = 0;  ///< from 1 within a vector

    std::string spelled() const {
      if (index == 0) return std::string(text);
      return text.empty() ? detail::message_of("value ", index) : detail::message_of(text, '[', index, ']');
    }
    std::string purpose() const { return index == 0 && text.empty() ? "" : " for " + spelled(); }
  };

  void note_token() {
    last_line_ = file_.line();
    inside_line_ = true;
  }

  std::string_view token(const Name& name, const char* kind) {
    const std::string_view text = file_.next();
    if (text.empty()) reject_end(name, kind);
    note_token();
    return text;
  }

  template <class Number>
  [[gnu::always_inline]] Number number(Number lo, Number hi, const Name& name) {
    if constexpr (std::is_integral_v<Number>) {
      if (Number value = 0; file_.next_short_integer(lo, hi, value)) {
        note_token();
        return value;
      }
    }
    return any_number(lo, hi, name);
  }

  template <class Number>
  [[gnu::noinline]] Number any_number(Number lo, Number hi, Name name) {
    const char* const kind = std::is_integral_v<Number> ? "an integer" : "a number";
    const std::string_view text = token(name, kind);
    std::optional<Number> value;
    if constexpr (std::is_integral_v<Number>) {
      value = parse_integer<Number>(text);
    } else {
      value = parse_real(text);
    }
    if (!value || *value < lo || *value > hi) reject_number(text, lo, hi, name, kind);
    return *value;
  }

  /// Grows as it reads, so that a count taken from a short output cannot exhaust the memory.
  template <class Value, class Read>
  std::vector<Value> several(long long count, Read read) {
    if (count < 0) reject("a count of ", count, " values is negative");
    constexpr long long most_reserved = 1 << 20;
    std::vector<Value> values;
    values.reserve(static_cast<std::size_t>(count < most_reserved ? count : most_reserved));
    for (long long i = 1; i <= count; ++i) values.push_back(read(i));
    return values;
  }

  [[noreturn, gnu::cold]] void reject_end(const Name& name, const char* kind) const {
    reject("expected ", kind, name.purpose(), ", got the end of the ", role_);
  }

  template <class Number>
  [[noreturn, gnu::cold]] void reject_number(std::string_view text, Number lo, Number hi, const Name& name,
                                             const char* kind) const {
    const std::string shown = printable(text, longest_token);
    const std::optional<Decimal> written = parse_decimal(text);
    if (!written || (std::is_integral_v<Number> && !written->written_as_integer)) {
      reject("expected ", kind, name.purpose(), ", got '", shown, "'");
    }
    reject(name.purpose().empty() ? "the value" : name.spelled(), " is ", shown, ", outside ", +lo, "..",
           +hi);
  }

  detail::TokenFile file_;
  const char* role_;
  CheckerExit blame_;
  std::size_t last_line_ = 1;
  bool inside_line_ = false;
  bool past_last_line_ = false;
};

}  // namespace gavel
