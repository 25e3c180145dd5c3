#pragma once

#include <span>
#include <string>
#include <vector>

#include "judge/workflows/hack.hpp"
#include "judge/workflows/harden.hpp"
#include "judge/workflows/mutate.hpp"
#include "judge/workflows/profile.hpp"
#include "judge/workflows/stress.hpp"

/// The terminal and JSON views of the commands that search for inputs.
namespace gavel::report {

/// `again` is the command, word by word, that repeats the finding.
std::string text(const StressResult& result, const Words& again);
std::string text(const HackResult& result);
std::string text(const HardenResult& result);
std::string text(const MutateResult& result);
std::string text(const ProfileResult& result);

/// Sentences, each on a line of its own and in the colour of a warning.
std::string caveat_lines(const std::vector<std::string>& caveats);

std::string json(const StressResult& result, std::span<const std::string> again);
std::string json(const HackResult& result);
std::string json(const HardenResult& result);
std::string json(const MutateResult& result);
std::string json(const ProfileResult& result);

}  // namespace gavel::report
