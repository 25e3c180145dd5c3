#include "judge/workflows/stress.hpp"

#include "generators/input/shrink.hpp"
#include "judge/grading/validation.hpp"
#include "judge/search/minimise.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

SearchResult try_file(Arena& arena, const fs::path& file) {
  const Blob input = read_text(file);
  if (const auto error = validate_input(arena.bench, input, file)) throw UserError(*error);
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

}  // namespace

fs::path save_finding(const fs::path& program, std::string_view input) {
  return write_numbered_file(kFindingsFolder, fs::weakly_canonical(program).stem(), ".in", input);
}

StressResult stress_test(Workbench& bench, const StressOptions& options) {
  const Problem& problem = bench.problem;
  const std::optional<Source>& solution = options.solution ? options.solution : problem.reference;
  if (!solution)
    throw UserError({problem.folder}, "there is no solution to test",
                    "name one, or add 'reference' to gavel.yaml");
  const bool is_reference = problem.reference && fs::equivalent(solution->path, problem.reference->path);
  const std::optional<Source>& against = options.against ? options.against
                                         : is_reference  ? problem.naive
                                                         : problem.reference;

  std::vector<Source> programs = problem.validators;
  programs.push_back(*solution);
  if (against) programs.push_back(*against);
  if (const auto* checker = std::get_if<Source>(&problem.checker)) programs.push_back(*checker);
  for (const GeneratorCall& call : problem.stress) programs.push_back(call.source);
  bench.compile_ahead(programs);

  Arena arena(bench, bench.toolchain.require(*solution),
              against ? &bench.toolchain.require(*against) : nullptr);
  StressResult result{solution->path, against ? against->path : fs::path()};
  result.search = options.from.empty() ? search(arena, options.search) : try_file(arena, options.from);
  result.ways.emplace_back(result.solution, arena.solution.way());
  if (against) result.ways.emplace_back(result.against, arena.reference->way());

  if (std::optional<Finding>& finding = result.search.finding) {
    result.tokens_found = input::count_tokens(finding->input);
    bench.progress.begin("shrinking", 0);
    finding = minimise(arena, std::move(*finding));
    result.file = save_finding(
        finding->fault.side == Fault::Side::reference ? result.against : result.solution, finding->input);
  } else if (result.search.cases == 0) {
    if (result.search.dropped > 0) {
      throw UserError({result.against}, "ran out of time on every input, so nothing was compared",
                      "raise --time-limit, or lower the bounds");
    }
    throw UserError(
        {}, "no input was tried",
        problem.validators.empty() ? "raise --time" : "the validator may refuse every sampled input");
  }
  return result;
}

}  // namespace gavel
