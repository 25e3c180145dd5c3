#pragma once

#include <optional>

#include "judge/search/origin.hpp"
#include "judge/search/search.hpp"

namespace gavel {

/// The large input on which a solution took the longest.
struct Slowest {
  Origin origin;
  Bytes size;
  Usage usage;
};

struct HuntResult {
  std::uint64_t cases = 0;
  std::uint64_t large_cases = 0;  ///< Those among them at full size.
  Duration time{};
  std::optional<Finding> finding;  ///< Confirmed, and shrunk if a small input shows the same.
  std::optional<Origin> origin;    ///< What makes the finding's input, if that is large.
  std::optional<Slowest> slowest;
  std::optional<Origin> beyond_reference;  ///< An input on which the reference ran out of time.
};

/// Looks for an input of any size on which `solution` fails: among small ones as `search` does, and among
/// large ones guided by their cost. Of the options it reads the time, the seed, the jobs and the progress.
/// Throws UserError if the problem gives no way to make inputs.
HuntResult hunt(const PreparedProblem& prepared, const Program& solution, const Program* reference,
                const SearchOptions& options);

/// Whether there is a description or a generator to make inputs from.
bool can_hunt(const Problem& problem);

}  // namespace gavel
