#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "generators/input/sample/observed_ranges.hpp"
#include "judge/search/compare/batch_runner.hpp"

namespace gavel {

/// Whether the variable stayed less than half way to one of its bounds, counted from its value nearest zero.
bool fell_short(const input::ObservedRange& variable);

/// What one or more searches did and did not do. All that a report may claim comes from here.
struct SearchTotals {
  std::uint64_t cases = 0;       ///< Inputs on which the solution ran and was ruled on.
  std::uint64_t alone = 0;       ///< Those among them that were too large for the reference.
  std::uint64_t refused = 0;     ///< Inputs that a validator refused.
  std::uint64_t dropped = 0;     ///< Inputs on which the reference was too slow.
  std::uint64_t unanswered = 0;  ///< Inputs with different outputs, and undefined behaviour in the reference.
  std::optional<UndefinedBehaviour> undefined;  ///< On the shortest of those.
  std::uint64_t unrepeated = 0;                 ///< Warm failures that no fresh run repeated.
  std::uint64_t clean_retries = 0;              ///< The fresh runs that were made for them.
  std::size_t largest_input = 0;                ///< In bytes, among the cases.
  std::vector<input::ObservedRange> ranges;     ///< How far each variable got in the cases.
  /// A few cases with different answers. One has a blank answer only if they all had.
  std::vector<AnsweredInput> examples;
  bool answers_differ = false;

  void add_example(std::string_view input, std::string_view answer);
  void add_undefined(const UndefinedBehaviour& report);
  void add(const SearchTotals& other);

  bool short_of_bounds() const;
  bool every_answer_is_blank() const { return !examples.empty() && is_blank(examples[0].answer); }
};

/// Keeps the totals of one thread, at little cost for each case.
class TotalsRecorder {
 public:
  explicit TotalsRecorder(const StressTarget& target);

  void record(const CaseOutcome& outcome, const RunOptions& options);
  void record(const Confirmation& confirmation);

  const std::vector<AnsweredInput>& examples() const { return totals_.examples; }
  SearchTotals totals() const;

 private:
  bool has_reference_;
  std::optional<input::ObservedRanges> ranges_;
  SearchTotals totals_;
};

}  // namespace gavel
