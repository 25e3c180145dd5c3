#include <gavel/check.hpp>

void interact(gavel::Reader& input, gavel::Reader& solution) {
  const auto n = input.integer();
  const auto hidden = input.integer();
  gavel::say(n);
  for (int guesses = 0; guesses < 30; ++guesses) {
    const auto guess = solution.integer(1, n, "the guess");
    if (guess == hidden) return gavel::say("right");
    gavel::say(guess < hidden ? "higher" : "lower");
  }
  gavel::wrong("30 guesses did not find ", hidden);
}

int main(int argc, char** argv) { return gavel::run_interactor(argc, argv, interact); }
