#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "generators/random.hpp"
#include "generators/shape_name.hpp"

namespace gavel {

enum class StringShape {
  random,
  one_letter,    ///< aaaaaaaa
  two_letters,   ///< random over two of the letters
  alternating,   ///< abababab
  periodic,      ///< a random block, repeated
  fibonacci,     ///< abaababa
  thue_morse,    ///< abbabaab, which defeats polynomial hashes modulo 2^64
  palindrome,    ///< random, and the same backwards
  ruler,         ///< abacabad
  last_differs,  ///< aaaaaaab
  runs,          ///< runs of one letter, of every scale of length
};

inline constexpr ShapeName<StringShape> kStringShapes[] = {
    {StringShape::random, "random"},
    {StringShape::one_letter, "one-letter"},
    {StringShape::two_letters, "two-letters"},
    {StringShape::alternating, "alternating"},
    {StringShape::periodic, "periodic"},
    {StringShape::fibonacci, "fibonacci"},
    {StringShape::thue_morse, "thue-morse"},
    {StringShape::palindrome, "palindrome"},
    {StringShape::ruler, "ruler"},
    {StringShape::last_differs, "last-differs"},
    {StringShape::runs, "runs"},
};

inline constexpr std::string_view kLowercase = "abcdefghijklmnopqrstuvwxyz";

namespace gen_detail {

/// Each Fibonacci word is the last one followed by the one before, which is also its prefix.
inline void write_fibonacci(std::string& out, char a, char b) {
  out[0] = a;
  if (out.size() > 1) out[1] = b;
  for (std::size_t shorter = 1, longer = 2; longer < out.size();
       shorter = std::exchange(longer, longer + shorter)) {
    std::copy_n(out.begin(), std::min(shorter, out.size() - longer), &out[longer]);
  }
}

inline void write_runs(Random& random, std::string& out, std::string_view alphabet) {
  for (std::size_t done = 0; done < out.size();) {
    const std::size_t run = std::min(out.size() - done, random.log_uniform(1, out.size() / 4 + 2));
    std::fill_n(&out[done], run, random.pick(alphabet));
    done += run;
  }
}

}  // namespace gen_detail

/// Sets `out` to `size` characters of `alphabet`, in O(size). Shapes of one or two letters pick them at
/// random.
inline void fill_string(Random& random, std::string& out, std::size_t size, std::string_view alphabet,
                        StringShape shape = StringShape::random) {
  out.resize(size);
  if (size == 0) return;
  const std::size_t letters = alphabet.size();
  const std::size_t first = random.below(letters);
  const std::size_t second = letters == 1 ? 0 : (first + 1 + random.below(letters - 1)) % letters;
  const char pair[] = {alphabet[first], alphabet[second]};
  const auto each = [&](auto letter_at) {
    for (std::size_t i = 0; i < size; ++i) out[i] = letter_at(i);
  };
  switch (shape) {
    case StringShape::random:
      return each([&](std::size_t) { return random.pick(alphabet); });
    case StringShape::one_letter:
      return each([&](std::size_t) { return pair[0]; });
    case StringShape::two_letters:
      return each([&](std::size_t) { return pair[random.below(2)]; });
    case StringShape::alternating:
      return each([&](std::size_t i) { return pair[i % 2]; });
    case StringShape::periodic: {
      const std::size_t period = random.log_uniform(size < 4 ? 1 : 2, (size + 1) / 2);
      return each([&](std::size_t i) { return i < period ? random.pick(alphabet) : out[i - period]; });
    }
    case StringShape::fibonacci:
      return gen_detail::write_fibonacci(out, pair[0], pair[1]);
    case StringShape::thue_morse:
      return each([&](std::size_t i) { return pair[__builtin_parityll(i)]; });
    case StringShape::palindrome:
      return each([&](std::size_t i) { return 2 * i < size ? random.pick(alphabet) : out[size - 1 - i]; });
    case StringShape::ruler:
      return each([&](std::size_t i) { return alphabet[__builtin_ctzll(i + 1) % letters]; });
    case StringShape::last_differs:
      return each([&](std::size_t i) { return pair[i + 1 == size ? 1 : 0]; });
    case StringShape::runs:
      return gen_detail::write_runs(random, out, alphabet);
  }
}

}  // namespace gavel
