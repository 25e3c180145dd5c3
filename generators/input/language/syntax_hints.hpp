#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/suggestion.hpp"
#include "checkers/word_list.hpp"

/// Hints for what people write in a description when they guess at the language.
namespace gavel::input {

inline constexpr const char* kEdgeFieldHint = "add a field to each edge after a comma: , int w 1..10^9";

/// A hint for a word that stands where one of `known` should.
inline std::string hint_for_word(std::string_view word, const std::vector<std::string>& known) {
  struct Guess {
    std::vector<std::string_view> words;
    const char* applies_with;  ///< The hint applies only where this keyword is allowed.
    const char* hint;
  };
  const Guess guesses[] = {
      {{"long", "ll", "short", "unsigned", "int64", "i64", "u64", "integer"},
       "int",
       "write 'int', which holds any 64-bit value"},
      {{"double", "float"}, "int", "write 'real'"},
      {{"str"}, "int", "write 'string'"},
      {{"permutation"}, "int", "write 'perm'"},
      {{"array", "vector", "list", "matrix"}, "int", "write it as in int a[n] 1..10^9"},
      {{"text", "format", "join", "concat"}, "int", "write it as in joined \":\" { int h 0..23, m 0..59 }"},
      {{"for", "while", "loop", "foreach"}, "int", "write it as in repeat n { int x 1..9 }"},
      {{"sum", "count", "assert", "where", "constraint", "ensure"},
       "int",
       "a condition starts with 'require'"},
      {{"width", "padded", "pad"}, "digits", "write 'digits 2' for a number that zeros pad to two digits"},
      {{"all", "every", "covering", "surjective", "twice", "once"},
       "each",
       "write 'each 1.. times' if every value occurs, or 'each 2 times'"},
      {{"cyclic"}, "cycle", "write 'cycle'"},
      {{"insert", "erase", "add", "remove"},
       "int",
       "write it as in S.insert(x) or S.erase(x), after 'set S'"},
      {{"unique", "different"}, "distinct", "write 'distinct'"},
      {{"weight", "weights", "weighted", "int", "real"}, "from", kEdgeFieldHint},
      {{"no", "without"}, "simple", "'loopless' forbids loops, 'distinct' repeated edges, and 'simple' both"},
      {{"reachable"},
       "simple",
       "with 'rooted' the first vertex reaches all, and with 'strongly connected' each does"},
      {{"simple", "loopless", "connected", "directed", "undirected", "acyclic", "dag", "bipartite", "rooted"},
       "sorted",
       "it belongs right after the brackets of a graph or a tree"},
  };
  for (const Guess& guess : guesses) {
    if (is_one_of(word, guess.words) && is_one_of(guess.applies_with, known)) return guess.hint;
  }
  return suggestion(word, known);
}

/// A hint for text that fits nowhere, given the character before it; empty if there is none to give.
inline std::string hint_for_text(char before, std::string_view rest) {
  const auto starts = [&](std::string_view start) { return rest.substr(0, start.size()) == start; };
  if (starts("000")) return "write a long number as 100000, 100_000 or 10^5";
  if (starts("//") || (before == '/' && starts("/"))) return "a comment starts with '#'";
  if (starts("& ") || starts("| ")) return "for bits, write bitand(x, y), bitor(x, y) or xor(x, y)";
  if (starts("\\n")) return "part statements with ';'";
  if (!rest.empty() && (rest[0] & 0x80) != 0) return "write it in ASCII, as in 2*10^5";
  return "";
}

}  // namespace gavel::input
