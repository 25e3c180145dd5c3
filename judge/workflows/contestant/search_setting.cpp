#include "judge/workflows/contestant/search_setting.hpp"

#include <utility>

#include "checkers/text.hpp"
#include "generators/input/sample/narrowing.hpp"
#include "generators/input/shrink/shrink.hpp"
#include "judge/search/compare/shrinking.hpp"
#include "judge/workflows/contestant/safer_finding.hpp"

namespace gavel {
namespace {

/// A longer sample is too hard to follow, so a smaller input is worth the risk that it is not valid.
constexpr std::size_t kMostTokensOfReadableSample = 200;

/// One input, which is run in fresh processes as `judge` would run it.
class SingleInput final : public InputSource {
 public:
  explicit SingleInput(std::string_view input) : input_(input) {}

  bool next(Batch& batch, const input::StopCondition& /*stop*/) override {
    batch.count = 1;
    batch.run.fresh = true;
    return batch.number == 0;
  }
  std::span<const std::string_view> make(Batch& /*batch*/, const input::StopCondition& /*stop*/) override {
    return {&input_, std::exchange(left_, 0)};
  }
  void observe(const Batch& /*batch*/, std::span<const CaseOutcome> /*outcomes*/) override {}
  void finish(const Batch& /*batch*/, const BatchSummary& /*summary*/) override {}

 private:
  std::string_view input_;
  std::size_t left_ = 1;
};

}  // namespace

SearchResult try_input(StressTarget& target, std::string_view input) {
  SearchResult found;
  do {
    SingleInput source(input);
    found = run_search(target, source, {.probes_checker = false});
  } while (found.invalidated);
  return found;
}

SearchSetting::SearchSetting(const PreparedProblem& prepared, const ProgramPair& pair,
                             const StressOptions& options)
    : pair_(pair), options_(options) {
  const std::vector<KnownCase> cases = known_cases(prepared.problem, options);
  if (options.inference) {
    std::vector<std::string> inputs;
    inputs.reserve(cases.size());
    for (const KnownCase& known : cases) inputs.emplace_back(known.input.view());
    const Program& reader = pair.against != nullptr ? *pair.against : pair.solution;
    probe_.emplace(prepared, reader, inputs);
    layout_ = check_layout(prepared, *options.inference, *probe_, reader.plan->path);
  }
  target_.emplace(prepared, pair.solution, pair.against,
                  layout_ ? input::narrowed(layout_->description, options.pins)
                          : description_within(prepared.problem, options.pins),
                  pair.sanitized.get());
  target_->inferred = layout_.has_value();
  if (options.from.empty()) samples_ = check_samples(*target_, pair, cases, options.trusts_other);
}

bool SearchSetting::needs_no_search() const {
  return layout_ && layout_->inference.is_doubtful() && samples_.differing &&
         input::count_tokens(samples_.differing->input.view()) <= kMostTokensOfReadableSample;
}

void SearchSetting::fall_back_on_samples(std::optional<Finding>& finding, SearchTotals& totals) {
  if (!finding && samples_.differing) {
    SearchResult on_sample = try_input(*target_, samples_.differing->input.view());
    totals.add(on_sample.totals);
    finding = std::move(on_sample.finding);
    if (finding && needs_no_search()) failed_sample_ = samples_.differing->name;
  }
  if (samples_.uncompared_failure && !finding) throw UserError(*samples_.uncompared_failure);
}

bool SearchSetting::make_safer(Finding& finding, Duration took) {
  if (!layout_ || !failed_sample_.empty() || finding.fault.side != Fault::Side::solution) return false;
  // A limit is broken by large inputs, and a flaky failure by chance. A brief search would find neither
  // again.
  const bool may_search =
      options_.from.empty() && !finding.flaky() &&
      !(finding.fault.exceeds_limit() && input::count_tokens(finding.input) > kMostTokensOfReadableSample);
  target_->prepared.progress.begin("looking for an input that is more like the samples", 0);
  SaferFinding safer =
      safer_finding(*target_, std::move(finding),
                    {pair_, options_, layout_->inference, *probe_, samples_.answers, took, may_search});
  finding = std::move(safer.finding);
  unlike_samples_ = std::move(safer.unlike_samples);
  stricter_.emplace(target_->prepared, pair_.solution, pair_.against, safer.description,
                    pair_.sanitized.get());
  stricter_->inferred = true;
  stricter_->is_plausible = std::move(safer.is_plausible);
  return safer.was_replaced;
}

Finding SearchSetting::shrink(Finding finding, Duration time) {
  if (!failed_sample_.empty()) return finding;
  return shrink_finding(stricter_ ? *stricter_ : *target_, std::move(finding), time);
}

void SearchSetting::describe(SearchSummary& summary) const {
  summary.sample_caveats = samples_.caveats;
  if (!layout_) return;
  summary.inferred = layout_->inference.description;
  summary.failed_sample = failed_sample_;
  summary.unchecked_guarantees = layout_->inference.unexpressed;
  summary.unlike_samples = unlike_samples_;
  if (layout_->is_overrun) {
    summary.sample_caveats.push_back(
        printable((pair_.against != nullptr ? pair_.against_path() : pair_.solution_path()).string()) +
        " reads up to the end of some inputs. Unless it is meant to, the inferred layout is wrong.");
  }
}

}  // namespace gavel
