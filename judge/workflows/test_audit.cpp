#include "judge/workflows/test_audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <thread>

#include "judge/grading/generation.hpp"
#include "judge/workflows/margin_audit.hpp"

namespace gavel {
namespace {

const GeneratedInput* generated_by(const Test& test) {
  return std::get_if<GeneratedInput>(&test.spec->input);
}

void check_reproducible(const PreparedProblem& prepared, const std::vector<Test>& tests,
                        Clock::time_point generated, VerifyResult& report) {
  std::vector<std::pair<const Test*, Hash>> unproven;
  for (const Test& test : tests) {
    const GeneratedInput* how = generated_by(test);
    if (how == nullptr) continue;
    Key key("reproduced");
    key.add(prepared.builder.plan(how->call.source).key)
        .add(how->call.arguments)
        .add(how->seed)
        .add(test.input.hash);
    if (!prepared.runtime.cache.recall(key.hash())) unproven.emplace_back(&test, key.hash());
  }
  if (unproven.empty()) return;
  // A generator that is seeded by time(0) repeats itself within a second.
  std::this_thread::sleep_until(generated + std::chrono::milliseconds(1010));

  std::vector<char> differs(unproven.size());
  prepared.progress.begin("repeating generators", unproven.size());
  prepared.runtime.cores.for_each(unproven.size(), [&](std::size_t index) {
    const auto& [test, key] = unproven[index];
    const GeneratedInput& how = *generated_by(*test);
    differs[index] = hash_of(run_generator(prepared, how.call, how.seed, test->spec->place).input.view()) !=
                             test->input.hash
                         ? 1
                         : 0;
    if (differs[index] == 0) prepared.runtime.cache.remember(key, {});
    prepared.progress.advance(1);
  });
  std::set<std::filesystem::path> named;
  for (std::size_t index = 0; index < unproven.size(); ++index) {
    const Test& test = *unproven[index].first;
    const std::filesystem::path& generator = generated_by(test)->call.source.path;
    if (differs[index] == 0 || !named.insert(generator).second) continue;
    report.errors.push_back(
        {{generator},
         "test " + test.name() + " is not reproducible: a second run with the same seed gave other bytes",
         "take the seed from the last argument, not from the clock"});
  }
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

/// A test is repeated on purpose to count in other groups or with other options, and by Gavel's own edge
/// cases with nothing for the user to do.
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

void check_tests_earn(const Problem& problem, const std::vector<Test>& tests, VerifyResult& report) {
  if (!problem.tallies.empty()) return;
  const auto sums = [&](std::size_t group) { return problem.groups[group].rule == Group::Rule::sum; };
  for (const Test& test : tests) {
    if (test.groups.empty() && !test.spec->sample && !problem.groups.empty()) {
      report.warnings.push_back(
          {test.spec->place, "the test " + test.name() + " is in no group, so it earns nothing"});
    } else if (test.spec->points && !test.spec->entry.empty() && std::ranges::none_of(test.groups, sums)) {
      report.warnings.push_back({test.spec->place,
                                 "the points of the test " + test.name() + " have no effect",
                                 "put it in a group with 'scoring: sum'"});
    }
  }
}

}  // namespace

void audit_tests(const PreparedProblem& prepared, const std::vector<Test>& tests, Clock::time_point generated,
                 VerifyResult& report) {
  check_tests_earn(prepared.problem, tests, report);
  audit_margins(prepared, tests, report);
  check_reproducible(prepared, tests, generated, report);
  check_seeds_matter(tests, report);
  check_duplicates(tests, report);
  check_bounds(prepared, tests, report);
}

}  // namespace gavel
