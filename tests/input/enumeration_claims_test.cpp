// Checks the enumerator's sentences against a brute force that knows only the validator.

#include <gtest/gtest.h>

#include <regex>
#include <set>
#include <string>
#include <vector>

#include "checkers/counting.hpp"
#include "generators/input/sample/enumerator.hpp"
#include "generators/input/sample/observed_ranges.hpp"
#include "tests/input/descriptions.hpp"

namespace gavel::input {
namespace {

/// Adds each valid input that starts with `prefix` and is made of `tokens`. A prefix is given up once the
/// validator finds a fault before its end.
void add_completions(const Description& description, const std::vector<std::string>& tokens,
                     const std::string& prefix, std::set<std::string>& valid) {
  const auto error = validate(description, prefix, "");
  if (!error) valid.insert(prefix);
  if (!error || !error->message.ends_with("found the end of the file")) return;
  if (prefix.empty() || prefix.back() == '\n') add_completions(description, tokens, prefix + "\n", valid);
  for (const std::string& token : tokens) {
    for (const char* end : {" ", "\n"}) add_completions(description, tokens, prefix + token + end, valid);
  }
}

/// Whether an input lies within what a sentence such as "all 39 inputs with n ≤ 3 and values in 1..3" names.
/// "values" is taken to mean every number that is not a size or the end of an edge.
bool is_claimed(const Description& description, const std::string& input,
                const std::vector<std::smatch>& parts) {
  ObservedRanges ranges(description);
  ranges.add(input);
  for (const std::smatch& part : parts) {
    const Range allowed{part[2].matched ? std::stoi(part[2]) : -kHuge, std::stoi(part[3])};
    for (const ObservedRange& variable : ranges.variables()) {
      const bool named = part[1] == variable.name || (part[1] == "values" && !variable.is_size);
      if (named && (variable.seen.low < allowed.low || variable.seen.high > allowed.high)) return false;
    }
  }
  return true;
}

void expect_true_claims(const std::string& text, const std::vector<std::string>& tokens) {
  SCOPED_TRACE(text);
  const Description description = described(text);
  std::set<std::string> valid;
  add_completions(description, tokens, "", valid);

  Enumerator enumerator(description);
  std::vector<std::string> listed;
  for (std::string input; enumerator.next(input) != Enumerator::Step::kDone; input.clear()) {
    if (!input.empty()) listed.push_back(input);
  }
  ASSERT_EQ(listed.size(), valid.size());
  ASSERT_EQ(std::set(listed.begin(), listed.end()), valid);
  ASSERT_EQ(enumerator.finished().exhaustive, !valid.empty());

  static const std::regex bound(R"((\S+) (?:≤ |in (-?\d+)\.\.)(-?\d+))");
  for (auto round = enumerator.finished(); round.inputs > 0; round = enumerator.finished(round.inputs - 1)) {
    const std::vector<std::smatch> parts(
        std::sregex_iterator(round.sentence.begin(), round.sentence.end(), bound), {});
    if (round.sentence.find('.') < round.sentence.find("..")) continue;
    std::set<std::string> claimed;
    for (const std::string& input : valid) {
      if (is_claimed(description, input, parts)) claimed.insert(input);
    }
    ASSERT_EQ(claimed, std::set(listed.begin(), listed.begin() + static_cast<long>(round.inputs)))
        << round.sentence;
    ASSERT_TRUE(round.inputs == 1 || round.sentence.starts_with("all " + with_commas(round.inputs) + " "));
  }
}

TEST(EnumerationClaims, MatchABruteForceOnRandomDescriptions) {
  const std::vector<std::string> tokens{"-2", "-1", "0", "1", "2", "3", "4"};
  const std::vector<std::string> sizes{"int n 0..2", "int n 1..2", "int n 2..2",
                                       "int n 1..3; require n != 3"};
  const std::vector<std::string> ranges{"-2..1", "1..4", "0..n", "n..3", "-n..0", "2..n+1", "0..1"};
  const std::vector<std::string> parts{"int $[n] R",
                                       "int $[n] R distinct",
                                       "int $[n] R decreasing",
                                       "int $ R",
                                       "int $ R; require $ % 2 == n % 2",
                                       "perm $[n]",
                                       "parents $[n+1] from 0",
                                       "repeat n distinct { int $ R }",
                                       "int $[n] R; require sum($) <= 2",
                                       "if n == 1 { int $ R } else { line }",
                                       "graph $[n, 1] connected",
                                       "var c$ = 1; repeat n { int $ 0..c$, c$ += $ }",
                                       "int $ 0..1, repeat $ { int y$ R }"};
  Random random(1);
  for (int i = 0; i < 150 && !HasFatalFailure(); ++i) {
    std::string text = random.pick(sizes);
    for (const char* name : {"a", "b"}) {
      const std::string range = random.pick(ranges);
      text += "; ";
      for (const char c : random.pick(parts)) text += c == '$' ? name : c == 'R' ? range : std::string(1, c);
    }
    expect_true_claims(text, tokens);
  }
}

TEST(EnumerationClaims, CoverEverySpellingOfAReal) {
  std::vector<std::string> tokens{"0"};
  for (int i = 0; i <= 10; ++i) tokens.push_back(number_text(i, 2));
  tokens.insert(tokens.end(), {"0.0", "0.1"});
  expect_true_claims("real x 0..0.1 decimals 0..2", tokens);
  expect_true_claims("real x[2] 0..0.1 decimals 1..2 distinct", tokens);
}

TEST(EnumerationClaims, CoverStringsAndWords) {
  const std::vector<std::string> tokens{"0", "1", "2", "a", "b", "aa", "ab", "ba", "bb"};
  expect_true_claims("string s[0..2] ab; word w a|bb", tokens);
  expect_true_claims("int n 1..2; repeat n { choice { a string s[1..n] ab palindrome; b int x 0..2 } }",
                     tokens);
}

}  // namespace
}  // namespace gavel::input
