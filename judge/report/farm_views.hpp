#pragma once

#include <cstdint>
#include <string>

#include "judge/farm/overview.hpp"
#include "judge/farm/worker.hpp"

/// The farm, on a terminal and as JSON.
namespace gavel::report {

/// A batch that was left on the farm.
struct Queued {
  std::uint64_t batch = 0;
};

std::string text(Queued queued);
std::string json(Queued queued);
std::string text(const farm::Overview& overview);
std::string json(const farm::Overview& overview);
std::string text(const farm::JobReport& job);

}  // namespace gavel::report
