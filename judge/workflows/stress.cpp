#include "judge/workflows/stress.hpp"

#include <algorithm>
#include <utility>

#include "generators/input/shrink/shrink.hpp"
#include "judge/grading/checking/checker_hint.hpp"
#include "judge/grading/test_file.hpp"
#include "judge/grading/validation.hpp"
#include "judge/search/compare/own_source.hpp"
#include "judge/search/stress/case_maker.hpp"
#include "judge/search/stress/stress_search.hpp"
#include "judge/system/files.hpp"
#include "judge/workflows/contestant/build_notes.hpp"
#include "judge/workflows/contestant/search_setting.hpp"
#include "judge/workflows/solution_search.hpp"

namespace gavel {
namespace {

/// Shrinking gets as much time as the search had, within these bounds.
constexpr Duration kLeastShrinking = std::chrono::seconds(4);
constexpr Duration kMostShrinking = std::chrono::seconds(25);

/// Most faults show on a tiny input, and soon. After this long, more of those would add little, so most of
/// the time goes to large inputs and to learning if the description allows large inputs.
constexpr Duration kTimeForCheapCases = std::chrono::seconds(3);

StressSearchResult try_file(StressTarget& target, const fs::path& file) {
  const Problem& problem = target.prepared.problem;
  Blob input = as_test_data(problem, read_file(file), file);
  if (problem.input && input::validate(*problem.input, input.view(), ""))
    input = Blob(tidied(*problem.input, input.view(), file));
  if (const auto error = ask_validators(target.prepared, input, file)) throw UserError(*error);
  SearchResult found = try_input(target, input.view());
  return {std::move(found.totals), std::move(found.finding)};
}

/// Whether the program shifts a 1 to the left, as a loop over all subsets does.
bool uses_bit_masks(const Program& program) {
  const std::string_view source = own_text(*program.plan);
  return program.plan->language->imports != Imports::python &&
         (source.find("1<<") != std::string_view::npos || source.find("1 <<") != std::string_view::npos);
}

/// What a newcomer has most likely left out, if the finding looks like that and not like a fault.
std::string likely_slip(const StressTarget& target, const ProgramPair& pair, const Finding& finding,
                        std::uint64_t cases) {
  constexpr std::size_t kBitsInMask = 31;
  if (finding.fault.side == Fault::Side::reference && !finding.flaky()) {
    return cases == 0 ? "\nIt failed on the very first case; does it expect the input in another layout?"
                      : "\nIf it is meant for smaller inputs only, narrow the bounds with --set.";
  }
  if (finding.fault == Fault::of(Verdict::RE) && finding.message.starts_with("killed by") &&
      !pair.solution.plan->language->sanitize_flags.empty()) {
    const std::string warnings = with_users_paths(pair.solution.warnings(), *pair.solution.plan);
    return (warnings.empty() ? "" : "\nThe compiler warned:\n" + warnings) +
           "\nAdd --debug to find the line.";
  }
  if (finding.fault != Fault::of(Verdict::WA) || pair.against == nullptr) return "";
  // In a language with no sanitizers, nothing has checked the second program.
  if (pair.against->plan->language->sanitize_flags.empty() && uses_bit_masks(*pair.against) &&
      input::count_tokens(finding.input) >= kBitsInMask) {
    return "\n" + pair.against_path().string() +
           " uses bit masks, which may overflow at this size. If they do, narrow the bounds with --set.";
  }
  return checker_hint(target.checker.comparison(target.prepared.problem.usual), finding.got,
                      finding.expected);
}

}  // namespace

StressResult stress_test(const PreparedProblem& prepared, const StressOptions& options) {
  const ProgramPair pair = prepare_pair(prepared, options, prepared.problem.naive);
  SearchSetting setting(prepared, pair, options);
  StressTarget& target = setting.target();
  const Clock::time_point start = Clock::now();
  std::optional<SolutionSearch> search;
  StressSearchResult found;
  if (!options.from.empty()) {
    found = try_file(target, options.from);
  } else {
    if (setting.needs_no_search()) setting.fall_back_on_samples(found.finding, found.totals);
    // Otherwise the search goes first, since what it finds is mostly smaller than a sample.
    if (!found.finding) {
      const bool goes_deeper = has_costly_sizes(target, deadline_after(options.time));
      search.emplace(target, pair, options, goes_deeper ? kTimeForCheapCases : Duration::max());
      found = stress_search(target, search->options());
    }
    setting.fall_back_on_samples(found.finding, found.totals);
  }
  StressResult result{{}, since(start), found.enumerated, found.fresh, found.few_generated};
  result.summary =
      conclude_search(target, pair, options.pins, std::move(found.totals), found.finding.has_value());
  if (search) result.time += search->finish(found.finding, result.summary);
  result.summary.bounds_irrelevant = !options.from.empty() || found.enumerated.exhaustive;
  const auto note_mode = [&](const fs::path& program, const Engine& engine) {
    result.modes.emplace_back(program, options.from.empty() ? target.mode_of(engine) : warm::RunMode::fresh);
  };
  note_mode(pair.solution_path(), target.solution);
  if (target.reference) note_mode(pair.against_path(), *target.reference);

  if (found.finding) {
    setting.make_safer(*found.finding, result.time);
    result.tokens_found = input::count_tokens(found.finding->input);
    prepared.progress.begin("shrinking", 0);
    Finding& finding = result.finding.emplace(setting.shrink(
        std::move(*found.finding),
        std::clamp(options.from.empty() ? options.time : kMostShrinking, kLeastShrinking, kMostShrinking)));
    target.repeat(finding);
    if (options.from.empty() || finding.fault.side != Fault::Side::reference)
      finding.message += likely_slip(target, pair, finding, result.summary.totals.cases);
    result.file = pair.save_finding(finding, prepared.progress);
    if (options.save) result.saved = pair.save_as_test(target, finding, std::nullopt);
  } else if (found.few_generated) {
    prepared.progress.warn({{prepared.problem.stress[0].source.path},
                            "made only " + counted(*found.few_generated, "different input"),
                            "take the seed from the last argument, not from the clock"});
  }
  setting.describe(result.summary);
  return result;
}

}  // namespace gavel
