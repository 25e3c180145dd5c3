#include "judge/workflows/test_audit.hpp"

#include <map>
#include <set>
#include <thread>

namespace gavel {
namespace {

const GeneratedInput* generated_by(const Test& test) {
  return std::get_if<GeneratedInput>(&test.spec->input);
}

void check_reproducible(Workbench& bench, const std::vector<Test>& tests, Clock::time_point generated,
                        VerifyResult& report) {
  std::vector<std::pair<const Test*, Hash>> unproven;
  for (const Test& test : tests) {
    const GeneratedInput* how = generated_by(test);
    if (how == nullptr) continue;
    Key key("reproduced");
    key.add(bench.toolchain.plan(how->call.source).key)
        .add(how->call.arguments)
        .add(how->seed)
        .add(test.input.hash);
    if (!bench.cache.recall(key.hash())) unproven.emplace_back(&test, key.hash());
  }
  if (unproven.empty()) return;
  // A generator that is seeded by time(0) repeats itself within a second.
  std::this_thread::sleep_until(generated + std::chrono::milliseconds(1010));

  std::vector<char> differs(unproven.size());
  bench.progress.begin("repeating generators", unproven.size());
  parallel_for(unproven.size(), bench.jobs, [&](std::size_t index) {
    const auto& [test, key] = unproven[index];
    const GeneratedInput& how = *generated_by(*test);
    differs[index] =
        hash_of(run_generator(bench, how.call, how.seed, test->spec->place).view()) != test->input.hash ? 1
                                                                                                        : 0;
    if (differs[index] == 0) bench.cache.remember(key, {});
    bench.progress.advance(1);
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
    if (const GeneratedInput* how = generated_by(test)) {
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

}  // namespace

void audit_tests(Workbench& bench, const Checker& /*checker*/, const std::vector<Test>& tests,
                 Clock::time_point generated, VerifyResult& report) {
  check_reproducible(bench, tests, generated, report);
  check_seeds_matter(tests, report);
}

}  // namespace gavel
