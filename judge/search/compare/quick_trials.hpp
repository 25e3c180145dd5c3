#pragma once

#include <functional>
#include <span>

#include "judge/grading/checking/checker.hpp"
#include "judge/run/warm/engine.hpp"

namespace gavel {

/// Receives the index of a trial that did not get AC, and its judgement. Returns whether to go on.
using OnFailure = std::function<bool(std::size_t trial, const Judgement& judgement)>;

/// Runs a program on trials that have their answers and the problem's usual options. A warm run that prints
/// the answer passes, and a fresh run decides about any other, except that one that outlasts `hangs_after`
/// gets TLE. It ends early at `deadline`, and returns whether it got through them all. Throws if the machine
/// is at fault.
bool run_quickly(const Checker& checker, Engine& engine, std::span<const Trial> trials, Duration hangs_after,
                 const OnFailure& on_failure, Clock::time_point deadline = Clock::time_point::max());

/// The judgement of one fresh run. Throws if the machine is at fault.
Judgement judge_fresh(const Checker& checker, const Job& job, const Trial& trial);

}  // namespace gavel
