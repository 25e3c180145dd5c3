#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "judge/run/supervisor/view.hpp"

namespace gavel::supervisor {

/// From this version on, Landlock keeps a program from signalling processes outside it.
constexpr int kLandlockScopesSignals = 6;

/// The version of Landlock to use: the kernel's, or $GAVEL_LANDLOCK_ABI if that is lower. A child process
/// tries it first. Throws if it is missing or does not deny what it should.
int probe_landlock();

/// What a rule allows in a folder that may be read.
extern const std::uint64_t kLandlockReading;

/// A ruleset that keeps a process to `view`, and lets it read `readable` and write `writable` too. Paths that
/// do not exist are left out.
Descriptor landlock_rules(int abi, const View& view, const std::vector<std::string>& readable = {},
                          const std::string& writable = {});

}  // namespace gavel::supervisor
