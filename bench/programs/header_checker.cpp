#include <gavel/check.hpp>

void check(gavel::Reader& input, gavel::Reader& output, gavel::Reader& answer) {
  while (!answer.at_end()) {
    const auto expected = answer.integer();
    if (output.integer() != expected) gavel::wrong("expected ", expected);
  }
}

int main(int argc, char** argv) { return gavel::run_checker(argc, argv, check); }
