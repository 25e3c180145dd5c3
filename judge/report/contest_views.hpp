#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "judge/workflows/contest/gradebook.hpp"
#include "judge/workflows/contest/verify_contest.hpp"

/// A contest's results on a terminal and for other programs. docs/assignments.md describes the columns and
/// members.
namespace gavel::report {

/// One overview, and then each problem in detail.
std::string text(const ContestVerification& result);

std::string text(const Gradebook& book);
std::string json(const Gradebook& book);
std::string csv(const Gradebook& book);
/// A suite for each student and problem.
std::string junit(const Gradebook& book);

/// The batches, one for each problem, that were left on the farm.
struct QueuedContest {
  std::vector<std::uint64_t> batches;
};

std::string text(const QueuedContest& queued);
std::string json(const QueuedContest& queued);

}  // namespace gavel::report
