#pragma once

#include "judge/run/supervisor/view.hpp"

namespace gavel::supervisor {

/// From this version on, Landlock keeps a program from signalling processes outside it.
constexpr int kLandlockScopesSignals = 6;

/// The version of Landlock to use: the kernel's, or $GAVEL_LANDLOCK_ABI if that is lower. A child process
/// tries it first. Throws if it is missing or does not deny what it should.
int probe_landlock();

/// Keeps the calling process, and all that it starts, to `view` and to its own folder in /proc.
void enter_landlock(int abi, const View& view);

}  // namespace gavel::supervisor
