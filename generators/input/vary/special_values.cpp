#include "generators/input/vary/special_values.hpp"

#include <algorithm>

namespace gavel::input {
namespace {

/// Nothing that is computed from a smaller number overflows.
constexpr Int kLargestSpecial = Int{1} << 100;

/// One of the terms up to `most` of a rising sequence. `next` gives the term after its first argument.
template <class Next>
Int any_term(Random& random, Int most, Next next) {
  Int chosen = 1;
  std::uint64_t count = 1;
  for (Int term = next(1, 2); term <= most; term = next(term, count + 1)) {
    if (random.below(++count) == 0) chosen = term;
  }
  return chosen;
}

Int prime_up_to(Int most) {
  most = std::clamp<Int>(most, 2, INT64_MAX);
  for (Int prime = 0; apply(Op::kPrime, most, 0, prime) == nullptr && prime == 0;) --most;
  return most;
}

/// A number near `most` with many divisors.
Int smooth_number(Random& random, Int most) {
  Int number = 1;
  for (Int factor = 2; number * factor <= most; factor = random.pick({2, 2, 2, 3, 3, 5, 7, 11, 13}))
    number *= factor;
  return number;
}

/// A number of one or two different digits, such as 7777, 4747 or 9000.
Int digit_pattern(Random& random, Int most) {
  const Int first = random.integer(1, 9);
  const Int second = random.pick({first, Int{0}, Int{9}, Int{random.integer(0, 9)}});
  const bool mixed = random.chance(1, 2);
  Int number = first;
  while (number * 10 <= most) number = number * 10 + (mixed && random.chance(1, 2) ? first : second);
  return number;
}

Int exact_special_value(Random& random, Int most) {
  const Int scale = random.chance(1, 3) ? most : random.log_uniform(Int{1}, most);
  const Int root = floor_sqrt(scale);
  switch (random.below(14)) {
    case 0:
      return root * root;
    case 1:
      return root * (root + 1) / random.pick({1, 2, 2});
    case 2:
      return prime_up_to(scale);
    case 3:
      return prime_up_to(root) * prime_up_to(random.chance(1, 2) ? root : root / 2);
    case 4:
      return smooth_number(random, scale);
    case 5:
    case 6:
      return digit_pattern(random, scale);
    case 7:
      return any_term(random, most, [](Int term, Int index) { return term * index; });
    case 8:
      return any_term(random, most, [before = Int{1}](Int term, Int) mutable {
        return term + std::exchange(before, term);
      });
    case 9: {
      const Int modulus = random.pick({1'000'000'007, 998'244'353, 1'000'000'009});
      return modulus * std::max<Int>(1, scale / modulus);
    }
    default: {
      const Int base = random.pick({2, 2, 2, 10, 10, 3, 3, random.integer(4, 26)});
      return any_term(random, most, [&](Int term, Int) { return term * base; });
    }
  }
}

}  // namespace

std::vector<Int> powers_up_to(Int base, Int most) {
  std::vector<Int> powers;
  for (Int power = base; power <= std::min(most, kLargestSpecial); power *= base) powers.push_back(power);
  return powers;
}

Int any_special_value(Random& random, Int most) {
  const Int exact = exact_special_value(random, std::clamp<Int>(most, 1, kLargestSpecial));
  return exact + random.pick({0, 0, 0, -1, 1});
}

}  // namespace gavel::input
