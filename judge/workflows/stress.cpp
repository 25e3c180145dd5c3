#include "judge/workflows/stress.hpp"

#include "checkers/builtin.hpp"
#include "generators/input/shrink/shrink.hpp"
#include "judge/grading/validation.hpp"
#include "judge/search/case_source.hpp"
#include "judge/search/minimise.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

SearchResult try_file(Arena& arena, const fs::path& file) {
  Blob input = read_text(file);
  if (const auto& description = arena.prepared.problem.input;
      description && input::validate(*description, input.view(), ""))
    input = Blob(tidied(*description, input.view(), file));
  if (const auto error = ask_validators(arena.prepared, input, file)) throw UserError(*error);
  const Clock::time_point start = Clock::now();
  SearchResult result;
  result.finding = arena.confirm(input.view());
  const bool dropped =
      !result.finding && arena.reference && arena.reference->run_fresh({input.view()}).timed_out();
  (dropped ? result.dropped : result.cases) = 1;
  result.largest_input = input.size();
  result.time = since(start);
  return result;
}

/// What a newcomer has most likely left out, if the finding looks like that and not like a fault.
std::string likely_slip(const Arena& arena, const SearchResult& search) {
  const Finding& finding = *search.finding;
  if (finding.fault.side == Fault::Side::reference && search.cases == 0)
    return "\nIt failed on the very first case; does it expect the input in another layout?";
  const Comparison* rules = arena.checker.comparison(arena.prepared.problem.usual);
  if (rules == nullptr || finding.fault != Fault{Fault::Side::solution, Verdict::WA}) return "";
  Comparison in_any_order;
  in_any_order.unordered = true;
  return compare(in_any_order, finding.got, finding.expected).accepted &&
                 !compare({}, finding.got, finding.expected).accepted
             ? "\nOnly the order differs. If several answers are right, give --prepared.checker()."
             : "";
}

}  // namespace

StressResult stress_test(const PreparedProblem& prepared, const StressOptions& options) {
  const Rivals rivals = prepare_rivals(prepared, options, prepared.problem.naive);
  Arena arena(prepared, rivals.solution, rivals.against);
  StressResult result{rivals.solution_path(), rivals.against_path()};
  result.search = options.from.empty() ? search(arena, options.search) : try_file(arena, options.from);
  result.ways.emplace_back(result.solution, arena.solution.mode());
  if (arena.reference) result.ways.emplace_back(result.against, arena.reference->mode());

  if (std::optional<Finding>& finding = result.search.finding) {
    result.tokens_found = input::count_tokens(finding->input);
    prepared.progress.begin("shrinking", 0);
    finding = minimise(arena, std::move(*finding));
    finding->message += likely_slip(arena, result.search);
    result.file = rivals.save_finding(*finding, prepared.progress);
    if (options.save) result.saved = rivals.save_as_test(prepared, *finding, std::nullopt);
  } else if (result.search.cases == 0) {
    if (result.search.dropped == 0) refuse_barren_search(prepared.problem);
    throw UserError({result.against}, "ran out of time on every input, so nothing was compared",
                    "raise --time-limit, or lower the bounds");
  } else if (const auto different = result.search.few_generated) {
    prepared.progress.warn({{prepared.problem.stress[0].source.path},
                            "made only " + counted(*different, "different input"),
                            "take the seed from the last argument, not from the clock"});
  }
  return result;
}

}  // namespace gavel
