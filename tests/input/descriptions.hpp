#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generators/input/language/description.hpp"
#include "generators/random.hpp"

namespace gavel::input {

inline Description described(std::string_view text) { return parse(text, {"--input", 1, 1}); }

/// The text of the UserError that `action` throws.
template <class Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const UserError& error) {
    return error.what();
  }
  return "no error";
}

/// What the validator says of `data`.
inline std::string verdict(const Description& description, std::string_view data) {
  const auto error = validate(description, data, "in");
  return error ? error->text() : "valid";
}

/// Makes descriptions at random, each of which some input meets.
class RandomDescription {
 public:
  /// With `tiny`, bounds are so narrow that all inputs can be listed.
  RandomDescription(std::uint64_t seed, bool tiny) : random_(seed), tiny_(tiny) {}

  std::string make() {
    const std::string most = tiny_ ? pick({"2", "3"}) : pick({"4", "30", "200"});
    std::string body = "int n " + pick({"1", "2"}) + ".." + most + "\n";
    for (int parts = tiny_ ? 1 : random_.integer(1, 3); parts > 0; --parts) body += named(part()) + "\n";
    if (tiny_ || random_.chance(2, 3)) return body;
    return "int t 1..20\nrepeat t {\n" + body + "}\nrequire sum(n) <= 3*" + most + "\n";
  }

 private:
  std::string pick(std::initializer_list<std::string> options) { return random_.pick(options); }

  /// Gives each part names of its own.
  std::string named(const std::string& text) {
    const std::string suffix = std::to_string(++parts_);
    std::string result;
    for (const char c : text) result += c == '$' ? suffix : std::string(1, c);
    return result;
  }

  /// Bounds that allow at least n values.
  std::string range() {
    if (tiny_) return pick({"1..3", "-1..1", "0..n", "1..n"});
    return pick({"1..n", "0..n", "-n..n", "1..10^9", "-10^18..10^18", "0..2^64-1", "-2^63..2^64-1",
                 "-10^37..10^37", "-500..-1"});
  }

  std::string graph_kind() {
    std::string kind = pick({"", " simple", " loopless", " distinct"}) + pick({"", "", " connected"});
    return kind +
           pick({"", " directed", " dag", " acyclic", " bipartite", " ordered", " bipartite directed",
                 " rooted", " rooted dag"}) +
           pick({"", " from 0"});
  }

  std::string part() {
    const std::string order =
        pick({"", "", " distinct", " sorted", " reversed", " increasing", " decreasing"});
    const std::string few = tiny_ ? "2" : "12";
    const std::string weight = tiny_ ? "" : pick({"", ", int w$ " + range()});
    return pick({
        "int a$[n] " + range() + order,
        "repeat n { int a$ " + range() + order + " }",
        "int k$ 1..n, a$[k$] " + range() + order,
        "int a$[2][n] 0..1",
        "int a$[0..n] 0..2; require a$[n] != 0",
        "int a$[n] 0..3; int b$[n] a$[i]..a$[i]+1",
        "int a$[n] 1..9; require sum(a$) " + pick({"<=", "==", ">="}) + (tiny_ ? " 2*n" : " 4*n"),
        "int a$[n] 1..n; require max(a$) - min(a$) <= n && a$ != 7",
        "perm p$[n]" + pick({"", " from 0"}),
        "perm p$[n]; require n == 1 || p$[1] != 1",
        "parents p$[n]" + pick({"", " from 0"}),
        "tree t$[n]" + pick({"", " from 0", " rooted", " ordered"}) + weight,
        "int m$ 0.." + (tiny_ ? "2" : pick({"n*n", "2*n"})) + "; graph g$[n, m$]" + graph_kind() + weight,
        "int m$ 0.." + (tiny_ ? "2" : pick({"n*n", "2*n"})) + "; graph g$[n, m$]" + graph_kind() + weight,
        "string s$[n] " + pick({"ab", "a-e", "\".#\""}) + pick({"", " palindrome", " sorted"}),
        "string s$[0..n] 01",
        "string s$[2*n] \"()\" balanced",
        "repeat n { string s$[1.." + few + "] ab }; require sum(len(s$)) <= 2*n",
        "repeat n distinct { string s$[1.." + few + "] abc }",
        "bigint b$[1..n]" + pick({"", " signed"}),
        "grid g$[2, n] \".S\"; require count(g$ == \"S\") == 1",
        "real x$ -0.5..0.5 decimals " + pick({"1", "0..2"}) + ", \"and\", word w$ yes|no",
        "repeat n distinct { int x$, y$ 0.." + std::string(tiny_ ? "1" : "n/4+2") + " }",
        "int q$ 1.." + few + "; repeat q$ { int l$ 1..n, r$ l$..n }",
        "int q$ 1.." + few + "; repeat q$ { choice { 1 int x$ 1..n; 2 int l$ 0..n-1, r$ l$+1..n; end } }",
        "var h$ = 0; repeat n { choice { push h$ += 1; pop require h$ > 0, h$ -= 1 } }",
        "int k$ 0..2; if k$ == 1 { int a$[n] 0..1 } else if k$ == 2 { char c$ x-z } else { line }",
        "int k$ 0..n, repeat k$ { int x$ 0..1, char c$ ab }",
        "int p$ 2..20 prime, y$ 0..19; require y$ < p$",
    });
  }

  Random random_;
  bool tiny_;
  int parts_ = 0;
};

}  // namespace gavel::input
