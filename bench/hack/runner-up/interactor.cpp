// Says n. To "? i j" it replies 1 if p[i] > p[j] and 0 otherwise; "! i" names the second largest.
#include <gavel/check.hpp>

#include <string>

void interact(gavel::Reader& input, gavel::Reader& solution) {
  const auto n = input.integer();
  const auto p = input.integers(n);
  gavel::say(n);
  for (int comparisons = 1;; ++comparisons) {
    const std::string kind = solution.word();
    if (kind != "?" && kind != "!") solution.reject("expected '?' or '!', got '", kind, "'");
    const auto i = solution.integer(1, n, "i");
    if (kind == "!" && p[i - 1] != n - 1) gavel::wrong("p[", i, "] is ", p[i - 1], ", not ", n - 1);
    if (kind == "!") return;
    const auto j = solution.integer(1, n, "j");
    if (comparisons > n + 25) gavel::wrong("more than ", n + 25, " comparisons");
    gavel::say(p[i - 1] > p[j - 1] ? 1 : 0);
  }
}

int main(int argc, char** argv) { return gavel::run_interactor(argc, argv, interact); }
