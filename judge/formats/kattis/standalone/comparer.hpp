#pragma once

// An output validator for Kattis's format that applies one of Gavel's built-in checkers.

#include <fstream>
#include <iostream>
#include <sstream>

#include "checkers/compare.hpp"

namespace gavel {

/// Gives main's result for `validator INPUT ANSWER FEEDBACK/ < OUTPUT`: 42 if the output is right, else 43.
inline int run_comparer(int argc, const char* const* argv, const Comparison& rules) {
  const auto all_of = [](std::istream& stream) {
    std::ostringstream text;
    text << stream.rdbuf();
    return text.str();
  };
  std::ios::sync_with_stdio(false);
  std::ifstream answer(argc < 4 ? "" : argv[2], std::ios::binary);
  if (!answer) return 1;
  const CheckResult result = apply_comparison(rules, all_of(std::cin), all_of(answer));
  if (result.accepted) return 42;
  std::ofstream(std::string(argv[3]) + "/judgemessage.txt") << result.message << '\n';
  return 43;
}

}  // namespace gavel
