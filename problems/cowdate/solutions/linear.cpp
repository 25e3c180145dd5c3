// One more event helps an interval exactly while "one happens" is less likely than "none happens", so two
// pointers visit the best interval. The floor is exact: the window's error stays below 2^-45 of the answer's
// unit, and a window that close to an integer is worked out in full, in time quadratic in its length.
#include <cstdio>
#include <vector>

namespace {

using Fixed = __int128;

constexpr int kMillion = 1'000'000;
constexpr int kFractionBits = 80;
constexpr Fixed kError = Fixed{1} << (kFractionBits - 45);

/// The chances, times 10^6, that none and that one of the window's events happen.
struct Window {
  Fixed none = Fixed{kMillion} << kFractionBits;
  Fixed one = 0;

  void add(int p) {
    one = (one * (kMillion - p) + none * p) / kMillion;
    none = none * (kMillion - p) / kMillion;
  }
  void remove(int p) {
    none = none * kMillion / (kMillion - p);
    one = (one * kMillion - none * p) / (kMillion - p);
  }
};

/// The same recurrence on numbers in base 10^6, lowest digit first. The answer is the first after the point.
int exact_floor(const int* first, const int* last) {
  std::vector<long long> none = {1};
  std::vector<long long> one = {0};
  for (; first != last; ++first) {
    long long none_carry = 0;
    long long one_carry = 0;
    none.push_back(0);
    one.push_back(0);
    for (std::size_t i = 0; i < none.size(); ++i) {
      one_carry += one[i] * (kMillion - *first) + none[i] * *first;
      none_carry += none[i] * (kMillion - *first);
      one[i] = one_carry % kMillion;
      none[i] = none_carry % kMillion;
      one_carry /= kMillion;
      none_carry /= kMillion;
    }
  }
  return static_cast<int>(one[one.size() - 2]);
}

int best_floor(const std::vector<int>& chances) {
  int best = 0;
  for (const int p : chances) best = p > best ? p : best;
  // No interval beats an event of 1/2 or more. Without such events, `none` stays large and errors stay small.
  if (2 * best >= kMillion) return best;
  Window window;
  const int* const stop = chances.data() + chances.size();
  for (const int *first = chances.data(), *last = first; first != stop;) {
    // In doubt, grow: the window before the step has been counted already.
    if (last != stop && window.one < window.none + kError) {
      window.add(*last++);
    } else {
      window.remove(*first++);
    }
    const int most = static_cast<int>((window.one + kError) >> kFractionBits);
    if (most <= best) continue;
    const int least = static_cast<int>((window.one - kError) >> kFractionBits);
    best = least == most ? most : exact_floor(first, last);
  }
  return best;
}

int read_number() {
  int letter = getchar_unlocked();
  while (letter != EOF && letter < '0') letter = getchar_unlocked();
  int value = 0;
  for (; letter >= '0'; letter = getchar_unlocked()) value = value * 10 + (letter - '0');
  return value;
}

}  // namespace

int main() {
  std::vector<int> chances(read_number());
  for (int& p : chances) p = read_number();
  std::printf("%d\n", best_floor(chances));
}
