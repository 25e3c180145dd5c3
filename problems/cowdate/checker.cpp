// With V the exact value, accepts floor(V - 0.001) and floor(V + 0.001).
#include <gavel/check.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace {

constexpr int kMillion = 1'000'000;

/// An interval's chance is the product of 1 - p times the sum of the odds p / (1 - p).
struct Interval {
  long double none = 1;
  long double odds = 0;

  void add(int p) {
    none *= static_cast<long double>(kMillion - p) / kMillion;
    odds += static_cast<long double>(p) / (kMillion - p);
  }
  void remove(int p) {
    none /= static_cast<long double>(kMillion - p) / kMillion;
    odds -= static_cast<long double>(p) / (kMillion - p);
  }
  long double value() const { return none * odds * kMillion; }
};

/// V, to within 1e-6. One more event helps exactly while the odds add up to less than 1.
long double best_value(const std::vector<int>& chances) {
  int largest = 0;
  for (const int p : chances) largest = p > largest ? p : largest;
  // No interval beats an event of 1/2 or more. Without such events, sliding loses little precision.
  if (2 * largest >= kMillion) return largest;
  Interval window;
  long double best = 0;
  std::size_t end = 0;
  for (const int first : chances) {
    while (end < chances.size() && window.odds < 1) window.add(chances[end++]);
    if (window.value() > best) best = window.value();
    window.remove(first);
  }
  return best;
}

void check(gavel::Reader& input, gavel::Reader& output, gavel::Reader& answer) {
  const long long n = input.integer(1, kMillion, "n");
  const long double value = best_value(input.integers<int>(n, 1, kMillion - 1, "p"));
  // V can end in exactly .001 or .999, and then rounding errors must not decide.
  constexpr long double kNudge = 1e-9L;
  const auto least = static_cast<long long>(value - 0.001L + kNudge);
  const auto most = static_cast<long long>(value + 0.001L + kNudge);
  for (gavel::Reader* file : {&answer, &output}) {
    const long long given = file->integer("the chance");
    if (given < least || given > most) {
      file->reject("expected ", least, least == most ? "" : " or " + std::to_string(most), " (",
                   std::to_string(value), " rounded down), got ", given);
    }
  }
}

}  // namespace

int main(int argc, char** argv) { return gavel::run_checker(argc, argv, check); }
