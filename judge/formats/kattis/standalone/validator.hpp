#pragma once

// An input validator for Kattis's format that checks a description in Gavel's input language.

#include <cstdio>
#include <iostream>
#include <sstream>

#include "generators/input/language/parser.hpp"
#include "generators/input/validate/validator.hpp"

namespace gavel::input {

/// Gives main's result: 42 if standard input fits `description`, else 43. With the arguments `--condition N`
/// it must meet `conditions[N]` too.
inline int run_validator(int argc, const char* const* argv, std::string_view description,
                         const std::vector<std::string>& conditions) {
  struct Strict : Validator {
    using Validator::Validator;
    void unmet(std::size_t /*condition*/) override { met = false; }
    bool met = true;
  };

  std::vector<Requirement> wanted;
  for (int i = 1; i + 1 < argc; ++i) {
    if (std::string_view(argv[i]) == "--condition")
      wanted.push_back({conditions.at(std::stoul(argv[i + 1])), {}});
  }
  std::ios::sync_with_stdio(false);
  std::ostringstream read;
  read << std::cin.rdbuf();
  const std::string data = read.str();
  const auto grammar = parse_grammar(description, {"description", 1, 1}, wanted);
  Strict validator(*grammar, data);
  std::optional<Diagnostic> fault = validator.run("input");
  if (!fault && !validator.met) fault = Diagnostic{{"input"}, "does not meet " + wanted.front().text, {}};
  if (fault) std::fprintf(stderr, "%s\n", fault->text().c_str());
  return fault ? 43 : 42;
}

}  // namespace gavel::input
