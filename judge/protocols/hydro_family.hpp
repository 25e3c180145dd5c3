#pragma once

#include <string>
#include <vector>

#include "judge/protocols/protocol.hpp"

/// What the checker types of Hydro share.
namespace gavel::hydro {

/// A protocol whose checker accepts by the exit status 0, and rejects by any other that is not a crash.
Protocol protocol_by_status(std::string name, std::vector<Protocol::Argument> checker_arguments);

/// A judgement that earns `points` of the test's own. It is JE if they are out of range.
Judgement earning(const CheckerRun& run, Verdict verdict, double points, std::string message);

}  // namespace gavel::hydro
