#include "judge/search/gauntlet.hpp"

#include <algorithm>
#include <numeric>

#include "judge/grading/grade.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// A test is quick if the reference needs little more on it than to start.
constexpr Duration kQuick = 3ms;
constexpr Duration kShortestCap = 60ms;
constexpr int kPatienceFactor = 10;

}  // namespace

Gauntlet::Gauntlet(const PreparedProblem& prepared)
    : prepared_(prepared), checker_(prepared.checker()), tests_(prepared.tests()) {
  const SubmissionResult reference = grade(prepared, tests_, {{*prepared.problem.reference}}, Reuse::yes)[0];
  if (reference.verdict != Verdict::AC) {
    throw UserError({reference.path}, "the reference gets " + std::string(name_of(reference.verdict)) +
                                          " on " + reference.message);
  }
  const Duration quick = 2 * std::ranges::min(reference.tests, {}, &TestResult::cpu).cpu + kQuick;
  patience_ = kShortestCap + kPatienceFactor * quick;
  std::vector<std::size_t> order(tests_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return tests_[index].input.size; });
  for (const std::size_t index : order) {
    const Test& test = tests_[index];
    const bool plain =
        checker_.can_run_warm() && key_of(test.spec->options) == key_of(prepared.problem.usual);
    (plain && reference.tests[index].cpu <= quick ? quick_ : slow_)
        .push_back({test.input.load(prepared.runtime.cache), test.answer.load(prepared.runtime.cache),
                    &test.spec->options});
  }
  slow_order_.resize(slow_.size());
  std::iota(slow_order_.begin(), slow_order_.end(), 0);
}

bool Gauntlet::passes(const Program& program) {
  Engine engine(prepared_.runtime.runner, prepared_.warm_solution_job(program, prepared_.problem.limits));
  if (!passes_quick(engine)) return false;
  std::unique_lock lock(mutex_);
  const std::vector<std::size_t> order = slow_order_;
  lock.unlock();
  const auto killer =
      std::ranges::find_if_not(order, [&](std::size_t at) { return passes_fresh(engine, slow_[at]); });
  if (killer == order.end()) return true;
  lock.lock();
  const auto place = std::ranges::find(slow_order_, *killer);
  std::rotate(slow_order_.begin(), place, place + 1);
  return false;
}

bool Gauntlet::passes_fresh(const Engine& engine, const Trial& trial) const {
  return checker_.attempt(engine.job(), trial).judgement.verdict == Verdict::AC;
}

bool Gauntlet::passes_quick(Engine& engine) const {
  EngineSession session(engine);
  std::vector<Case> cases;
  cases.reserve(quick_.size());
  for (const Trial& trial : quick_) cases.push_back({trial.input.view()});
  for (std::size_t at = 0; at < cases.size();) {
    for (const CaseResult& outcome : session.run(std::span(cases).subspan(at), patience_)) {
      const Trial& trial = quick_[at++];
      if (outcome.succeeded() && outcome.output == trial.answer->view()) continue;
      if (outcome.timed_out() || !passes_fresh(engine, trial)) return false;
    }
  }
  return true;
}

}  // namespace gavel
