#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/search/arena.hpp"

namespace gavel {

struct MutateOptions {
  std::size_t mutants = 0;       ///< At most so many, spread evenly over the source.
  std::optional<Duration> time;  ///< For the search on each survivor. By default it depends on their number.
  std::uint64_t seed = 0;
};

/// One small change to the reference.
struct Change {
  std::size_t line = 0;
  std::string kind;    ///< "comparison", "off by one", "constant", "narrower type", "dropped statement", ...
  std::string before;  ///< The line, without its indentation.
  std::string after;
};

/// An input that the tests lack, and the mutants that pass the tests but fail on it.
struct Gap {
  std::vector<Change> changes;
  Finding finding;  ///< What the first of them does.
  std::filesystem::path file;
  std::optional<SampledInput> recipe;  ///< What makes the input, if it is large.
};

struct MutateResult {
  std::filesystem::path reference;
  std::size_t tests = 0;
  std::size_t mutants = 0;  ///< Those that compile, to another program than the reference.
  std::size_t killed = 0;   ///< By the tests.
  std::vector<Gap> gaps;
  std::vector<Change> undistinguished;  ///< Survivors on which no difference from the reference was found.
  Duration time{};
};

/// Runs small changes of the reference on the tests, and looks for inputs that expose those that pass.
MutateResult mutate_reference(Workbench& bench, const MutateOptions& options);

}  // namespace gavel
