#include <gavel/check.hpp>

void interact(gavel::Reader& input, gavel::Reader& solution) {
  const auto n = input.integer();
  const auto broken = input.integer();
  gavel::say(n);
  for (int measurements = 1;; ++measurements) {
    const std::string kind = solution.word();
    if (kind != "?" && kind != "!") solution.reject("expected '?' or '!', got '", kind, "'");
    const auto segment = solution.integer(1, n, "the segment");
    if (kind == "!" && segment != broken) gavel::wrong("segment ", broken, " is broken, not ", segment);
    if (kind == "!") return;
    if (measurements > 30) gavel::wrong("more than 30 measurements");
    gavel::say(segment < broken ? 1 : 0);
  }
}

int main(int argc, char** argv) { return gavel::run_interactor(argc, argv, interact); }
