#include "judge/workflows/checker_audit.hpp"

#include <algorithm>
#include <cctype>

namespace gavel {
namespace {

/// A wrong output may be right by chance on one test, so it must pass on this many with different answers.
constexpr std::size_t kTestsAsked = 3;
constexpr std::size_t kTestsLookedAt = 50;

/// The answer with `word` in place of each of its words.
std::string each_word_as(std::string_view answer, std::string_view word) {
  std::string output;
  bool in_word = false;
  for (const char c : answer) {
    const bool blank = std::isspace(static_cast<unsigned char>(c)) != 0;
    if (blank) output += c;
    if (!blank && !in_word) output += word;
    in_word = !blank;
  }
  return output;
}

struct BadOutput {
  enum class IfAccepted : std::uint8_t { nothing, warning, error };

  const char* name;
  IfAccepted if_accepted;
  std::string (*from)(std::string_view answer);
};

using enum BadOutput::IfAccepted;

constexpr BadOutput kBadOutputs[] = {
    {"garbage", error, [](std::string_view) { return std::string("?! \x01\xff%s{ ]\n"); }},
    {"'nan' for every word of the answer", error,
     [](std::string_view answer) { return each_word_as(answer, "nan"); }},
    {"an empty output", warning, [](std::string_view) { return std::string(); }},
    {"the answer followed by garbage", warning,
     [](std::string_view answer) { return std::string(answer) + "\n?!\n"; }},
    {"huge numbers", nothing, [](std::string_view answer) { return each_word_as(answer, "2000000000"); }},
    {"negative numbers", nothing,
     [](std::string_view answer) { return each_word_as(answer, "-2000000000"); }},
};

std::vector<const Test*> tests_to_ask(const Cache& cache, const std::vector<Test>& tests) {
  std::vector<const Test*> by_size;
  by_size.reserve(tests.size());
  for (const Test& test : tests) by_size.push_back(&test);
  std::ranges::stable_sort(by_size, {},
                           [](const Test* test) { return test->input.size + test->answer.size; });
  by_size.resize(std::min(by_size.size(), kTestsLookedAt));
  std::vector<const Test*> chosen;
  for (const Test* test : by_size) {
    const auto same = [&](const Test* other) { return other->answer.hash == test->answer.hash; };
    if (chosen.size() == kTestsAsked || std::ranges::any_of(chosen, same)) continue;
    if (test->answer.load(cache).view().find_first_not_of(" \t\r\n") != std::string_view::npos)
      chosen.push_back(test);
  }
  return chosen;
}

/// The verdict's name and the message.
Words ask(Workbench& bench, const Checker& checker, const Test& test, const BadOutput& bad) {
  Key key("bad output");
  key.add({checker.key(), test.input.hash, test.answer.hash, key_of(test.spec->options), bad.name});
  if (auto known = bench.cache.recall(key.hash())) return *known;
  const Blob answer = test.answer.load(bench.cache);
  const Judgement judgement =
      checker.check(test.input.load(bench.cache), Blob(bad.from(answer.view())), answer, &test.spec->options);
  Words said{std::string(name_of(judgement.verdict)), judgement.message};
  if (judgement.verdict != Verdict::JE) bench.cache.remember(key.hash(), said);
  return said;
}

}  // namespace

void audit_checker(Workbench& bench, const Checker& checker, const std::vector<Test>& tests,
                   VerifyResult& report) {
  const auto* source = std::get_if<Source>(&bench.problem.checker);
  if (source == nullptr || bench.problem.is_staged()) return;
  const std::vector<const Test*> asked = tests_to_ask(bench.cache, tests);
  for (const BadOutput& bad : kBadOutputs) {
    bool accepted = !asked.empty();
    for (const Test* test : asked) {
      const Words said = ask(bench, checker, *test, bad);
      accepted &= said[0] == name_of(Verdict::AC);
      if (said[0] != name_of(Verdict::JE)) continue;
      // A number may be so good that the checker blames the jury for it.
      (bad.if_accepted == nothing ? report.warnings : report.errors)
          .push_back(
              {{source->path},
               "the checker crashes on " + std::string(bad.name) + " (test " + test->name() + "): " + said[1],
               "it must reject any output, however malformed"});
      return;
    }
    if (!accepted || bad.if_accepted == nothing) continue;
    (bad.if_accepted == error ? report.errors : report.warnings)
        .push_back({{source->path},
                    "the checker accepts " + std::string(bad.name) + " (test " + asked[0]->name() + ")"});
  }
}

}  // namespace gavel
