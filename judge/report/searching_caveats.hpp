#pragma once

#include <string>
#include <vector>

#include "judge/report/searching.hpp"

/// The sentences that say what a search did not do. The terminal, JSON and HTML views all show these, before
/// the result. They are safe to print.
namespace gavel::report {

/// There are none if there is a finding.
std::vector<std::string> caveats(const StressResult& result);
std::vector<std::string> caveats(const HackResult& result);

std::vector<std::string> caveats(const HardenResult& result);
std::vector<std::string> caveats(const MutateResult& result);
std::vector<std::string> caveats(const ProfileResult& result);

}  // namespace gavel::report
