#pragma once

#include <cstddef>

#include "judge/cache/cache.hpp"
#include "judge/run/runner.hpp"
#include "judge/system/parallel.hpp"
#include "judge/toolchain/toolchain.hpp"

namespace gavel {

/// What all the work of one process shares, whichever problem it is for. There is one runner, so a run that
/// must be repeated alone really is alone, and one pool of cores, so that several problems can be worked on
/// at once. Safe for many threads.
struct Runtime {
  Runtime(Sandbox sandbox, std::size_t jobs)
      : cores(jobs), cache(Cache::for_user()), runner(sandbox), toolchain(cache, runner) {}

  CorePool cores;
  Cache cache;
  Runner runner;
  Toolchain toolchain;
};

}  // namespace gavel
