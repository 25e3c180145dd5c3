#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/system/units.hpp"

/// A problem as the browser extension Competitive Companion sends it, and as the editor extension CPH keeps
/// it.
namespace gavel::companion {

constexpr Bytes kLargestMessage = mib(16);
constexpr std::size_t kMostSamples = 1000;

struct Sample {
  std::string input;
  std::string output;  ///< Empty if the page gives none.
};

struct Message {
  std::string name;
  std::string group;  ///< The judge and the contest.
  std::string url;
  bool interactive = false;
  std::optional<Duration> time_limit;
  std::optional<Bytes> memory_limit;
  std::string input_file;  ///< Empty for the standard streams.
  std::string output_file;
  std::vector<Sample> samples;
  std::string batch;  ///< The problems of one contest have the same.
  std::size_t batch_size = 1;
  std::string source_path;         ///< CPH's: the solution that the tests are for.
  std::vector<std::string> notes;  ///< What it says that Gavel cannot honour, in sentences.
};

/// Throws UserError at `place` unless `json` is such a problem, within the limits above.
Message parse_message(std::string_view json, const Place& place);

}  // namespace gavel::companion
