#include "judge/workflows/reproducibility.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <thread>

#include "judge/grading/generation.hpp"
#include "judge/protocols/code_search.hpp"

namespace gavel {
namespace {

/// A generated test that has not been made twice yet.
struct Repetition {
  const Test* test = nullptr;
  const GeneratedInput* how = nullptr;
  Hash key;
  bool differs = false;
};

/// Whether a program may read the clock, going by the words in its own code.
bool may_read_clock(const BuildPlan& plan) {
  const Words words{"time", "now", "Date", "date", "randomize", "Randomize", "currentTimeMillis"};
  return std::ranges::any_of(words, [&](const std::string& word) {
    const auto is_it = [&](const Lexeme&, const Lexeme& lexeme, const Lexeme&) {
      return lexeme.text == word;
    };
    return code_has(plan, word, is_it, "testlib.h");
  });
}

std::vector<Repetition> repetitions_of(const PreparedProblem& prepared, const std::vector<Test>& tests,
                                       Repeat repeat) {
  std::vector<Repetition> all;
  std::map<std::filesystem::path, std::size_t> smallest;
  for (const Test& test : tests) {
    const auto* how = std::get_if<GeneratedInput>(&test.spec->input);
    if (how == nullptr) continue;
    Key key(repeat == Repeat::every_test ? "reproduced" : "reproduced in passing");
    key.add(prepared.builder.plan(how->call.source).key).add(how->call.arguments).add(how->seed);
    Repetition one{&test, how, key.add(test.input.hash).hash()};
    const auto [known, is_first] = smallest.emplace(how->call.source.path, all.size());
    if (is_first || repeat == Repeat::every_test) {
      all.push_back(std::move(one));
    } else if (test.input.size < all[known->second].test->input.size) {
      all[known->second] = std::move(one);
    }
  }
  std::erase_if(all, [&](const Repetition& one) {
    const bool too_costly = repeat == Repeat::smallest_test && one.test->input.size > mib(1).count &&
                            !may_read_clock(prepared.builder.plan(one.how->call.source));
    return too_costly || prepared.runtime.cache.recall(one.key).has_value();
  });
  return all;
}

}  // namespace

std::vector<Diagnostic> unreproducible_generators(const PreparedProblem& prepared,
                                                  const std::vector<Test>& tests, Clock::time_point generated,
                                                  Repeat repeat) {
  std::vector<Repetition> repetitions = repetitions_of(prepared, tests, repeat);
  if (repetitions.empty()) return {};
  // A generator that is seeded by time(0) repeats itself within a second. Only a full check always waits.
  const bool waits =
      repeat == Repeat::every_test || std::ranges::any_of(repetitions, [&](const Repetition& one) {
        return may_read_clock(prepared.builder.plan(one.how->call.source));
      });
  if (waits) std::this_thread::sleep_until(generated + std::chrono::milliseconds(1010));

  prepared.progress.begin("repeating generators", repetitions.size());
  prepared.runtime.cores.for_each(repetitions.size(), [&](std::size_t index) {
    Repetition& one = repetitions[index];
    const Blob again = run_generator(prepared, one.how->call, one.how->seed, one.test->spec->place).input;
    one.differs = hash_of(again.view()) != one.test->input.hash;
    if (!one.differs) prepared.runtime.cache.remember(one.key, {});
    prepared.progress.advance(1);
  });

  std::vector<Diagnostic> faults;
  std::set<std::filesystem::path> named;
  for (const Repetition& one : repetitions) {
    const std::filesystem::path& generator = one.how->call.source.path;
    if (!one.differs || !named.insert(generator).second) continue;
    faults.push_back({{generator},
                      "test " + one.test->name() +
                          " is not reproducible: a second run with the same seed gave other bytes",
                      "take the seed from the last argument, not from the clock"});
  }
  return faults;
}

}  // namespace gavel
