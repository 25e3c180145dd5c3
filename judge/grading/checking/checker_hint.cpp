#include "judge/grading/checking/checker_hint.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "checkers/builtin.hpp"
#include "checkers/tokens.hpp"
#include "checkers/word_list.hpp"

namespace gavel {
namespace {

struct LooserChecker {
  const char* name;
  const char* sentence;  ///< The checker's name follows it.
};

constexpr std::array<LooserChecker, 6> kLooserCheckers{{
    {"tokens", "Only the white space differs. If that is allowed, give"},
    {"tokens-nocase", "Only the case of letters differs. If that is allowed, give"},
    {"float:1e-6", "The numbers differ only in spelling, or by at most 1e-6. If that is allowed, give"},
    {"kattis:float_tolerance 1e-6",
     "Only the case of letters and the spelling of numbers differ. If that is allowed, give"},
    {"lines-unordered", "Only the order differs. If the lines may come in any order, give"},
    {"tokens-unordered", "Only the order differs. If several answers are right, write a checker, or give"},
}};

bool is_yes_or_no(std::string_view token) {
  std::string word(token.substr(0, 11));
  std::ranges::transform(word, word.begin(), [](unsigned char c) { return std::tolower(c); });
  return is_one_of(word, {"yes", "no", "possible", "impossible"});
}

/// Whether the text is a "YES" or the like, and then something that is no further answer of that kind.
bool is_one_construction(std::string_view text) {
  TokenReader tokens(text);
  if (!is_yes_or_no(tokens.next()) || !tokens.skip_space()) return false;
  while (tokens.skip_space()) {
    if (is_yes_or_no(tokens.next())) return false;
  }
  return true;
}

/// A tolerance must not cover integers here, since two different integers are no matter of spelling.
Comparison rules_for_hint(const char* name) {
  Comparison rules = parse_comparison(name).value_or(Comparison());
  rules.exact_integers = true;
  rules.c_tokens = false;
  return rules;
}

}  // namespace

std::string checker_hint(const Comparison* rules, std::string_view output, std::string_view answer) {
  if (rules == nullptr || compare(*rules, output, answer).accepted) return "";
  const bool is_tolerant = rules->absolute_tolerance || rules->relative_tolerance;
  for (const auto& [name, sentence] : kLooserCheckers) {
    const Comparison looser = rules_for_hint(name);
    if (!compare(looser, output, answer).accepted) continue;
    // Whoever has chosen a tolerance needs no advice to take a wider one.
    if (is_tolerant && looser.absolute_tolerance && !looser.ignore_case) return "";
    const bool has_space = std::string_view(name).find(' ') != std::string_view::npos;
    return std::string("\n") + sentence + " --checker " + (has_space ? "'" + std::string(name) + "'" : name) +
           ".";
  }
  if (is_one_construction(answer) && is_one_construction(output) &&
      compare(rules_for_hint("first-line"), output, answer).accepted)
    return "\nThe first lines agree. If many constructions are right, write a checker, or give --checker "
           "first-line.";
  return "";
}

}  // namespace gavel
