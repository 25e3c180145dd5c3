#include "judge/search/mutate/mutant_tester.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "judge/grading/grade.hpp"
#include "judge/search/compare/quick_trials.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// A test is quick if the reference needs little more on it than to start.
constexpr Duration kQuick = 3ms;
constexpr Duration kShortestCap = 60ms;
constexpr int kCapFactor = 10;

}  // namespace

MutantTester::MutantTester(const PreparedProblem& prepared)
    : prepared_(prepared), checker_(prepared.checker()), tests_(prepared.tests()) {
  const SubmissionResult reference = grade(prepared, tests_, {{*prepared.problem.reference}}, Reuse::yes)[0];
  if (reference.verdict == Verdict::JE)
    throw std::runtime_error("the reference gets JE on " + reference.message);
  if (reference.verdict != Verdict::AC) {
    throw UserError({reference.path}, "the reference gets " + std::string(name_of(reference.verdict)) +
                                          " on " + reference.message);
  }
  const Duration quick = 2 * std::ranges::min(reference.tests, {}, &TestResult::cpu).cpu + kQuick;
  quick_cap_ = kShortestCap + kCapFactor * quick;
  std::vector<std::size_t> order(tests_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return tests_[index].input.size; });
  for (const std::size_t index : order) {
    const Test& test = tests_[index];
    const bool plain =
        checker_.can_run_warm() && key_of(test.spec->options) == key_of(prepared.problem.usual);
    (plain && reference.tests[index].cpu <= quick ? quick_ : slow_).push_back(prepared.trial(test));
  }
  slow_order_.resize(slow_.size());
  std::iota(slow_order_.begin(), slow_order_.end(), 0);
}

Judgement MutantTester::judge(const Program& mutant) {
  Engine engine(prepared_.runtime.runner, prepared_.warm_solution_job(mutant, prepared_.problem.limits));
  Judgement judgement;
  const auto survives = [&](std::size_t /*test*/, const Judgement& one) {
    if (one.verdict != Verdict::AC) judgement = one;
    return !is_rejection(one.verdict);
  };
  if (!run_quickly(checker_, engine, quick_, quick_cap_, survives)) return judgement;
  std::unique_lock lock(mutex_);
  const std::vector<std::size_t> order = slow_order_;
  lock.unlock();
  const auto killer = std::ranges::find_if_not(
      order, [&](std::size_t at) { return survives(at, judge_fresh(checker_, engine.job(), slow_[at])); });
  if (killer == order.end()) return judgement;
  lock.lock();
  const auto place = std::ranges::find(slow_order_, *killer);
  std::rotate(slow_order_.begin(), place, place + 1);
  return judgement;
}

}  // namespace gavel
