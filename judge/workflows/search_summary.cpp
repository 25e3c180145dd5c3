#include "judge/workflows/search_summary.hpp"

#include <algorithm>

#include "checkers/text.hpp"

namespace gavel {
namespace {

bool have_same_source(const Program& one, const Program& other) {
  const auto text = [](const NamedBlob& file) { return file.bytes.view(); };
  return one.plan->language == other.plan->language &&
         std::ranges::equal(one.plan->files.files, other.plan->files.files, {}, text, text);
}

void require_sound_reference(const SearchSummary& summary) {
  const SearchTotals& totals = summary.totals;
  // Agreeing on inputs that have nothing to print, such as the smallest, does not make it sound.
  const bool has_answered =
      totals.cases > 0 && (summary.interactive_or_multi_pass || !totals.every_answer_is_blank());
  if (!totals.undefined || has_answered) return;
  const std::string saved =
      summary.undefined_file.empty() ? "" : "; the outputs differ on " + summary.undefined_file.string();
  throw UserError({totals.undefined->file, totals.undefined->line},
                  "the program to compare with has undefined behaviour, so its answers prove nothing: " +
                      printable(totals.undefined->message),
                  "mend it, narrow the bounds with --set, or give --trust-other" + saved);
}

void require_cases(const SearchSummary& summary) {
  const SearchTotals& totals = summary.totals;
  if (totals.cases > 0) return;
  if (totals.dropped > 0) {
    throw UserError({summary.against}, "ran out of time on every input, so nothing was compared",
                    "raise --time-limit, or narrow the bounds with --set");
  }
  if (totals.refused > 0 && !summary.inferred.empty()) {
    throw UserError({summary.against}, "failed on every input, so the inferred description must be wrong",
                    "correct it and give it with --input, or give --statement");
  }
  if (totals.refused > 0) {
    throw UserError({}, "no input was tried: the validator refused all " + with_commas(totals.refused),
                    "state its rules in the description, or give a generator");
  }
  throw UserError({}, "no input was tried: none could be made in time", "raise --time, or narrow the bounds");
}

void require_output(const StressTarget& target, const ProgramPair& pair, const SearchSummary& summary) {
  if (summary.interactive_or_multi_pass || !summary.totals.every_answer_is_blank()) return;
  const FreshRuns runs = target.compare(summary.totals.examples[0].input, {.use_reference = false});
  if (!is_blank(runs.solution->output.view())) return;
  const std::string what = pair.against == nullptr
                               ? "printed nothing on any input, so nothing was checked"
                               : "printed nothing on any input, nor did " + pair.against_path().string() +
                                     ", so nothing was compared";
  const std::string& file = runs.solution->stray_file;
  throw UserError({pair.solution_path()}, what,
                  file.empty() ? "a solution must read standard input and print its answer"
                               : "it wrote the file " + printable(file) +
                                     "; name the input and output files with --files IN,OUT");
}

/// A checker that overlooks missing output would pass a solution that never prints.
void require_answers(const StressTarget& target, const ProgramPair& pair, const SearchSummary& summary) {
  const SearchTotals& totals = summary.totals;
  if (!summary.checker_is_program || summary.interactive_or_multi_pass || totals.examples.empty() ||
      totals.every_answer_is_blank() || target.prepared.problem.trusts_checker)
    return;
  const auto prints = [&](const AnsweredInput& example) {
    return !is_blank(target.compare(example.input, {.use_reference = false}).solution->output.view());
  };
  if (std::ranges::any_of(totals.examples, prints)) return;
  throw UserError({pair.solution_path()},
                  "prints nothing where there is an answer, and the checker accepts that",
                  "mend the checker, or give --trust-checker if it is right");
}

}  // namespace

SearchSummary summary_of(const PreparedProblem& prepared, SearchTotals totals) {
  const Problem& problem = prepared.problem;
  SearchSummary summary{std::move(totals)};
  summary.checker_is_program = prepared.checker().deciding_program() != nullptr;
  summary.interactive_or_multi_pass = problem.is_interactive_or_multi_pass();
  const Hash usual = key_of(problem.usual);
  summary.tests_with_own_options = std::ranges::count_if(problem.tests, [&](const TestSpec& test) {
    TestOptions options = test.options;
    options.needs_points = problem.usual.needs_points;
    return key_of(options) != usual;
  });
  summary.gives_points =
      summary.checker_is_program &&
      (problem.points_scale == PointsScale::absolute ||
       std::ranges::any_of(problem.tests, [](const TestSpec& test) { return test.options.needs_points; }));
  return summary;
}

SearchSummary conclude_search(StressTarget& target, const ProgramPair& pair, const input::Recipe& pins,
                              SearchTotals totals, bool found) {
  SearchSummary summary = summary_of(target.prepared, std::move(totals));
  summary.against = pair.against_path();
  summary.same_program = pair.against != nullptr && have_same_source(pair.solution, *pair.against);
  if (!pins.pins.empty()) summary.pins = pins.text();
  if (target.inferred) summary.inferred = target.prepared.problem.input->text();
  if (found) return summary;
  if (const auto& undefined = summary.totals.undefined)
    summary.undefined_file = save_input(undefined->input, summary.against, target.prepared.progress);
  require_sound_reference(summary);
  require_cases(summary);
  require_output(target, pair, summary);
  require_answers(target, pair, summary);
  target.probe_checker(summary.totals.examples);
  return summary;
}

}  // namespace gavel
