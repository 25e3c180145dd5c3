#include <gavel/check.hpp>

#include <set>

long long length_of(gavel::Reader& file, long long n) {
  const auto marks = file.integers(n, 0, 1000000, "mark");
  if (marks[0] != 0) file.reject("the first mark is not 0");
  std::set<long long> distances;
  for (long long right = 1; right < n; ++right) {
    if (marks[right] <= marks[right - 1]) file.reject("the marks do not rise");
    for (long long left = 0; left < right; ++left) {
      const auto distance = marks[right] - marks[left];
      if (!distances.insert(distance).second) file.reject("the distance ", distance, " occurs twice");
    }
  }
  return marks.back();
}

void check(gavel::Reader& input, gavel::Reader& output, gavel::Reader& answer) {
  const auto n = input.integer();
  const auto best = length_of(answer, n);
  const auto length = length_of(output, n);
  if (length < best) gavel::jury_failure("the output beats the answer");
  if (length > best)
    gavel::partial(1.0 * best / length, "the length is ", length, "; ", best, " is possible");
}

int main(int argc, char** argv) { return gavel::run_checker(argc, argv, check); }
