#include "judge/workflows/test_audit.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "judge/workflows/input_reach.hpp"
#include "judge/workflows/margin_audit.hpp"
#include "judge/workflows/reproducibility.hpp"

namespace gavel {
namespace {

const GeneratedInput* generated_by(const Test& test) {
  return std::get_if<GeneratedInput>(&test.spec->input);
}

void check_seeds_matter(const std::vector<Test>& tests, VerifyResult& report) {
  std::map<Words, std::vector<const Test*>> by_call;
  for (const Test& test : tests) {
    if (const GeneratedInput* how = generated_by(test); how != nullptr && how->call.appends_seed) {
      Words call = how->call.arguments;
      call.push_back(how->call.source.path);
      by_call[call].push_back(&test);
    }
  }
  for (const auto& [call, same] : by_call) {
    std::set<Hash> inputs;
    for (const Test* test : same) inputs.insert(test->input.hash);
    if (same.size() == 1 || inputs.size() > 1) continue;
    report.warnings.push_back(
        {{call.back()},
         "ignores its seed: tests " + same[0]->name() + " and " + same[1]->name() + " are the same",
         "take the seed from the last argument"});
  }
}

bool is_automatic(const Test& test) {
  const auto* sampled = std::get_if<SampledInput>(&test.spec->input);
  return sampled != nullptr && sampled->automatic;
}

/// A copy in other groups or with other options is not reported, since it is there on purpose. Nor is one
/// among Gavel's own edge cases, since the user could do nothing about it.
void check_duplicates(const std::vector<Test>& tests, VerifyResult& report) {
  constexpr std::size_t kMostNamed = 5;
  std::map<std::tuple<Hash, Hash, std::vector<std::size_t>>, const Test*> first_with;
  std::size_t duplicates = 0;
  for (const Test& test : tests) {
    if (is_automatic(test)) continue;
    const auto [first, is_new] =
        first_with.try_emplace({test.input.hash, key_of(test.spec->options), test.groups}, &test);
    if (is_new || ++duplicates > kMostNamed) continue;
    report.warnings.push_back(
        {test.spec->place, "the test " + test.name() + " is a duplicate of " + first->second->name()});
  }
  if (duplicates > kMostNamed)
    report.warnings.push_back(
        {{report.folder}, "there are " + counted(duplicates, "duplicate test") + " in all"});
}

/// Naming the bounds takes a reading of one test, and even the smallest may be long. So the result is cached.
Words unreached_bounds(const PreparedProblem& prepared, const std::vector<Test>& tests) {
  Cache& cache = prepared.runtime.cache;
  const TestFile& smallest =
      std::ranges::min_element(tests, {}, [](const Test& test) { return test.input.size; })->input;
  Key key("unreached bounds");
  key.add_gavel().add(prepared.problem.input->text()).add(smallest.hash);
  for (const Test& test : tests) key.add(test.bounds_reached);
  if (std::optional<Words> known = cache.recall(key.hash())) return std::move(*known);
  InputReach reach(*prepared.problem.input);
  reach.add(smallest.load(cache).view());
  for (const Test& test : tests) reach.add_reached(test.bounds_reached);
  Words missing = reach.missing();
  cache.remember(key.hash(), missing);
  return missing;
}

void check_reach(const PreparedProblem& prepared, const std::vector<Test>& tests, VerifyResult& report) {
  if (!prepared.problem.input) return;
  for (const std::string& missing : unreached_bounds(prepared, tests))
    report.warnings.push_back(
        {{report.folder}, "no test " + missing, "add one, or let 'gavel harden' make the tests"});
}

/// Where nearly every input has one answer, such as NO, random large tests never reach the code for the
/// other.
void check_large_answers(const PreparedProblem& prepared, const std::vector<Test>& tests,
                         VerifyResult& report) {
  constexpr Bytes kLeastLarge = kib(4);
  constexpr std::size_t kFewestLarge = 2;
  const std::uint64_t largest =
      std::ranges::max_element(tests, {}, [](const Test& test) { return test.input.size; })->input.size;
  if (largest < kLeastLarge.count || prepared.problem.is_interactive_or_multi_pass()) return;
  std::vector<const Test*> large;
  for (const Test& test : tests) {
    if (test.input.size >= largest / 10) large.push_back(&test);
  }
  const TestFile& answer = large[0]->answer;
  if (large.size() < kFewestLarge ||
      std::ranges::any_of(large, [&](const Test* test) { return test->answer.hash != answer.hash; }))
    return;
  const Blob text = answer.load(prepared.runtime.cache);
  // Some checkers work the answer out for themselves.
  if (is_blank(text.view())) return;
  report.warnings.push_back({{report.folder},
                             "all " + counted(large.size(), "large test") + " have the same answer, " +
                                 printable(without_trailing_space(text.view()), 40),
                             "'gavel harden' grows inputs with other answers to full size"});
}

}  // namespace

void audit_tests(const PreparedProblem& prepared, const std::vector<Test>& tests, Clock::time_point generated,
                 VerifyResult& report) {
  std::ranges::copy(prepared.test_set().caveats, std::back_inserter(report.warnings));
  audit_margins(prepared, tests, report);
  std::ranges::move(unreproducible_generators(prepared, tests, generated, Repeat::every_test),
                    std::back_inserter(report.errors));
  check_seeds_matter(tests, report);
  check_duplicates(tests, report);
  check_reach(prepared, tests, report);
  check_large_answers(prepared, tests, report);
}

}  // namespace gavel
