#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "judge/cache/cache.hpp"

namespace gavel {

/// The start of `name` up to the end of its time stamp; empty if it is not a name of Blackboard's.
std::string blackboard_attempt_in(const std::string& name);

/// A download from Blackboard has a receipt ATTEMPT.txt for each attempt, and calls each uploaded file
/// ATTEMPT_NAME. Takes those out of `entries` and returns the uploads by attempt. An attempt with one upload
/// leaves that among the entries, and one with none leaves its receipt, so that every attempt gets one row.
std::map<std::string, std::vector<std::filesystem::path>> take_blackboard_attempts(
    std::vector<std::filesystem::path>& entries);

/// A folder in the cache with an attempt's uploads under the names that their author gave them.
std::filesystem::path folder_of_attempt(Cache& cache, const std::string& attempt,
                                        const std::vector<std::filesystem::path>& uploads);

}  // namespace gavel
