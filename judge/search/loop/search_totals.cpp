#include "judge/search/loop/search_totals.hpp"

#include <algorithm>

#include "judge/grading/checking/checker_probe.hpp"

namespace gavel {
namespace {

/// Reading the variables of a tiny input costs a noticeable part of running it warm. So after the first
/// cases only some tiny ones are read, and each that is the longest so far.
constexpr std::uint64_t kCasesAllRead = 2000;
constexpr std::uint64_t kReadOneIn = 17;
constexpr std::size_t kTinyInput = 256;

}  // namespace

bool fell_short(const input::ObservedRange& variable) {
  const input::Range& bounds = variable.declared;
  if (bounds.empty()) return false;
  if (variable.seen.empty()) return true;
  const input::Int start = bounds.nearest(0);
  // A bound that the description leaves open cannot be approached.
  return (bounds.high < input::kHuge && variable.seen.high < start + (bounds.high - start) / 2) ||
         (bounds.low > -input::kHuge && variable.seen.low > start + (bounds.low - start) / 2 &&
          bounds.low < start);
}

void SearchTotals::add_example(std::string_view input, std::string_view answer) {
  if (examples.size() == kProbeCases || std::ranges::count(examples, answer, &AnsweredInput::answer) != 0)
    return;
  answers_differ |= !examples.empty();
  if (!examples.empty() && is_blank(answer)) return;
  if (every_answer_is_blank()) examples.clear();
  examples.push_back({std::string(input), std::string(answer)});
}

void SearchTotals::add_undefined(const UndefinedBehaviour& report) {
  if (!undefined || report.input.size() < undefined->input.size()) undefined = report;
}

void SearchTotals::add(const SearchTotals& other) {
  cases += other.cases;
  alone += other.alone;
  refused += other.refused;
  dropped += other.dropped;
  unanswered += other.unanswered;
  if (other.undefined) add_undefined(*other.undefined);
  unrepeated += other.unrepeated;
  clean_retries += other.clean_retries;
  largest_input = std::max(largest_input, other.largest_input);
  if (ranges.empty()) ranges = other.ranges;
  for (std::size_t at = 0; at < other.ranges.size(); ++at) ranges[at].seen.extend(other.ranges[at].seen);
  for (const auto& [input, answer] : other.examples) add_example(input, answer);
  answers_differ |= other.answers_differ;
}

bool SearchTotals::short_of_bounds() const { return std::ranges::any_of(ranges, fell_short); }

TotalsRecorder::TotalsRecorder(const StressTarget& target) : has_reference_(target.reference.has_value()) {
  if (target.description) ranges_.emplace(*target.description);
}

void TotalsRecorder::record(const CaseOutcome& outcome, const RunOptions& options) {
  using enum CaseOutcome::Kind;
  if (outcome.kind == refused) ++totals_.refused;
  if (outcome.kind == too_slow) ++totals_.dropped;
  if (!outcome.is_case()) return;
  ++totals_.cases;
  if (has_reference_ && !options.use_reference) ++totals_.alone;
  const std::size_t size = outcome.input.size();
  if (ranges_ && (totals_.cases < kCasesAllRead || totals_.cases % kReadOneIn == 0 ||
                  size > std::min(kTinyInput, totals_.largest_input)))
    ranges_->add(outcome.input);
  totals_.largest_input = std::max(totals_.largest_input, size);
  if (outcome.kind == passed) totals_.add_example(outcome.input, outcome.answer);
}

void TotalsRecorder::record(const Confirmation& confirmation) {
  if (confirmation.undefined) {
    ++totals_.unanswered;
    totals_.add_undefined(*confirmation.undefined);
  }
  if (confirmation.clean_retries > 0) ++totals_.unrepeated;
  totals_.clean_retries += confirmation.clean_retries;
}

SearchTotals TotalsRecorder::totals() const {
  SearchTotals totals = totals_;
  if (ranges_) totals.ranges = ranges_->variables();
  return totals;
}

}  // namespace gavel
