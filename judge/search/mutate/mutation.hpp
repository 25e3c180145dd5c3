#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/toolchain/lexer.hpp"

namespace gavel {

/// One small change to a program, as a person is shown it.
struct Change {
  std::size_t line = 0;
  std::string kind;    ///< "comparison", "off by one", "constant", "narrower type", "dropped statement", ...
  std::string before;  ///< The line, without its indentation.
  std::string after;
};

/// A slip that a contestant could have made.
struct Mutation {
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string replacement;
  std::string_view kind;

  std::string applied_to(std::string_view source) const;
  Change shown_in(std::string_view source) const;
};

/// In the order of the source. They are found without a parser, so a few may not compile.
std::vector<Mutation> find_mutations(std::string_view source, Syntax syntax);

}  // namespace gavel
