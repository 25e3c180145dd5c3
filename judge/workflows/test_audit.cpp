#include "judge/workflows/test_audit.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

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

void check_bounds(const PreparedProblem& prepared, const std::vector<Test>& tests, VerifyResult& report) {
  std::string reached = tests.front().bounds_reached;
  for (const Test& test : tests) {
    for (std::size_t at = 0; at < std::min(reached.size(), test.bounds_reached.size()); ++at)
      reached[at] = std::max(reached[at], test.bounds_reached[at]);
  }
  if (reached.find('0') == std::string::npos) return;
  const Test& smallest =
      *std::ranges::min_element(tests, {}, [](const Test& test) { return test.input.size; });
  const input::Description& description = *prepared.problem.input;
  const auto bounds =
      input::inspect(description, smallest.input.load(prepared.runtime.cache).view(), smallest.name()).bounds;
  for (std::size_t at = 0; at < 2 * bounds.size(); ++at) {
    if (reached[at] == '1') continue;
    const input::BoundsReached& bound = bounds[at / 2];
    report.warnings.push_back({{report.folder},
                               "no test reaches the " + std::string(at % 2 == 0 ? "lower" : "upper") +
                                   " bound of " + bound.variable + ", " +
                                   (at % 2 == 0 ? bound.lower : bound.upper),
                               "add one, or all the edge cases with {cases: edge}"});
  }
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
  check_bounds(prepared, tests, report);
}

}  // namespace gavel
