#pragma once

#include <algorithm>

#include "tests/support/workspace.hpp"

namespace gavel::test {

/// A problem in the folder "p": print the largest value less the smallest.
class RangeProblem : public Workspace {
 protected:
  static constexpr const char* kHead = R"(# The setter's note.
time_limit: 300ms
input: |
  int n 1..10^5
  int a[n] 0..10^9
reference: right.c
)";
  static constexpr const char* kWeakTests =
      "tests:\n   one: {text: \"3\\n5 2 9\\n\"}  # by hand\n\n# The end.\n";

  RangeProblem() {
    write("p/right.c", solution(""));
    configure(kWeakTests);
  }

  /// The right solution, with `statement` just before it prints.
  static std::string solution(const std::string& statement) {
    return R"(#include <stdio.h>
#include <stdlib.h>
#include <time.h>
static int a[100000];
static volatile long long work;
#define SPEND(ms) while (clock() < (ms) * (CLOCKS_PER_SEC / 1000))
int main(void) {
  int n, low = 1000000000, high = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; ++i) {
    scanf("%d", &a[i]);
    if (a[i] < low) low = a[i];
    if (a[i] > high) high = a[i];
  }
  )" + statement +
           R"(
  printf("%d\n", high - low);
}
)";
  }

  void configure(const std::string& rest) const { write("p/gavel.yaml", kHead + rest); }

  /// Runs a command on the problem and on a solution with `statement` in it.
  Outcome on_solution(const std::string& command, const std::string& statement, Words more = {}) const {
    write("sol.c", solution(statement));
    more.insert(more.begin(), {command, "p", "sol.c", "--seed", "1"});
    // A search that is expected to find something must not give up on a slow machine.
    if (command != "profile" && std::ranges::count(more, "--cases") == 0)
      more.insert(more.end(), {"--time", "5min"});
    return gavel(more);
  }
};

}  // namespace gavel::test
