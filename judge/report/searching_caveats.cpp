#include "judge/report/searching_caveats.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checkers/text.hpp"

namespace gavel::report {
namespace {

/// One answer for all inputs is worth a word from this many cases on.
constexpr std::uint64_t kCasesToVary = 20;
constexpr std::size_t kMostVariables = 6;

std::string value_text(input::Int value, int decimals) {
  if (decimals > 0 || value > UINT64_MAX || value < -input::Int{UINT64_MAX})
    return input::number_text(value, decimals);
  return (value < 0 ? "-" : "") + with_commas(static_cast<std::uint64_t>(value < 0 ? -value : value));
}

/// Such as "n reached 6 of 100,000".
std::string reach_text(const input::ObservedRange& variable) {
  const std::string name = printable(variable.name);
  if (variable.seen.empty()) return name + " never occurred";
  const auto text = [&](input::Int value) { return value_text(value, variable.decimals); };
  if (variable.declared.low >= 0)
    return fmt::format("{} reached {} of {}", name, text(variable.seen.high), text(variable.declared.high));
  return fmt::format("{} covered {}..{} of {}..{}", name, text(variable.seen.low), text(variable.seen.high),
                     text(variable.declared.low), text(variable.declared.high));
}

std::string bounds_sentence(std::vector<input::ObservedRange> variables) {
  std::erase_if(variables, [](const input::ObservedRange& variable) { return !fell_short(variable); });
  std::ranges::stable_sort(variables, std::greater(), &input::ObservedRange::is_size);
  std::string text = "The bounds were not approached: ";
  for (std::size_t at = 0; at < std::min(variables.size(), kMostVariables); ++at)
    text += (at == 0 ? "" : "; ") + reach_text(variables[at]);
  if (variables.size() > kMostVariables)
    text += fmt::format("; and {} more", variables.size() - kMostVariables);
  return text + ".";
}

std::string refused_sentence(std::uint64_t refused) {
  return "The validator refused " + counted(refused, "input") + ".";
}

std::string pins_sentence(const std::string& pins) {
  return "The bounds were narrowed to " + printable(pins) + ", and no other input was tried.";
}

std::string inferred_sentence(const SearchSummary& summary) {
  std::string text = "The description was inferred, and the statement may allow inputs that it lacks.";
  if (summary.totals.refused == 0) return text;
  return fmt::format("{} {} failed on {}, which points to a wrong guess; those were left out.", text,
                     printable(summary.against.string()), counted(summary.totals.refused, "input"));
}

std::string undefined_sentence(const SearchSummary& summary, const char* remedy) {
  const UndefinedBehaviour& report = *summary.totals.undefined;
  const std::string such_as =
      summary.undefined_file.empty() ? "" : ", such as " + printable(summary.undefined_file.string()) + ",";
  return fmt::format(
      "The outputs differ on {}{} where {} has undefined behaviour{}: {}. That proves nothing of the other "
      "program. {}",
      counted(summary.totals.unanswered, "input"), such_as, printable(report.file),
      report.line == 0 ? "" : fmt::format(" on line {}", report.line), printable(report.message), remedy);
}

/// What limits the inputs that were compared.
void add_input_caveats(const SearchSummary& summary, const char* remedy, std::vector<std::string>& all) {
  const SearchTotals& totals = summary.totals;
  if (!summary.bounds_irrelevant && totals.cases > 0 && totals.short_of_bounds()) {
    all.push_back(bounds_sentence(totals.ranges));
    if (totals.refused > 0 && summary.inferred.empty()) all.back() += " " + refused_sentence(totals.refused);
  }
  if (!summary.inferred.empty()) all.push_back(inferred_sentence(summary));
  if (totals.undefined) all.push_back(undefined_sentence(summary, remedy));
  if (summary.tests_with_own_options > 0) {
    all.push_back("The inputs were run and checked with the problem's usual options, and not with those of " +
                  counted(summary.tests_with_own_options, "test") + " that differ.");
  }
  if (summary.gives_points) all.emplace_back("Only verdicts were compared, and not the checker's points.");
}

std::vector<std::string> finding_caveats(const SearchSummary& summary) {
  if (summary.inferred.empty()) return {};
  if (!summary.failed_sample.empty()) return {"This input is " + summary.failed_sample + "."};
  std::vector<std::string> all{
      "The description was inferred, so hold this input against the statement before you trust it."};
  for (const std::string& guarantee : summary.unchecked_guarantees)
    all.push_back("Not checked: " + guarantee);
  for (const std::string& rule : summary.unlike_samples)
    all.push_back("True of every sample, but not of this input: " + printable(rule) + ".");
  return all;
}

std::vector<std::string> search_caveats(const SearchSummary& summary) {
  const SearchTotals& totals = summary.totals;
  const std::string against = printable(summary.against.string());
  std::vector<std::string> all = summary.sample_caveats;
  add_input_caveats(summary, "Mend it, narrow the bounds with --set NAME=LOW..HIGH, or give --trust-other.",
                    all);
  if (totals.alone > 0) {
    all.push_back(fmt::format("{} was too slow on large inputs, so on {} the output was not compared.",
                              against, counted(totals.alone, "case")));
  } else if (totals.dropped > 0) {
    all.push_back(fmt::format("{} was too slow on {}.", against, counted(totals.dropped, "dropped case")));
  }
  if (totals.unrepeated > 0) {
    all.push_back(fmt::format("{} seen in warm runs did not repeat in {}; a program may be random.",
                              counted(totals.unrepeated, "failure"),
                              counted(totals.clean_retries, "fresh run")));
  }
  if (!summary.compared()) {
    all.push_back((summary.same_program ? against + " is the same program as the solution, so"
                                        : "With no second program,") +
                  std::string(summary.checker_is_program
                                  ? " only crashes, limits and the checker's verdicts were looked at."
                                  : " no output was checked: only crashes and limits were looked at."));
  }
  if (!summary.interactive_or_multi_pass && !totals.answers_differ && totals.cases >= kCasesToVary &&
      !totals.examples.empty()) {
    const std::string& answer = totals.examples[0].answer;
    all.push_back(fmt::format("Every input had the same answer, '{}'.",
                              printable(answer.substr(0, answer.find_last_not_of(" \r\n") + 1), 40)));
  }
  if (summary.sanitized.applies && summary.sanitized.cases == 0 && !summary.sanitized.undefined)
    all.emplace_back(
        "The solution got through no case under the sanitizers, so undefined behaviour was not looked for.");
  if (!summary.pins.empty()) all.push_back(pins_sentence(summary.pins));
  return all;
}

}  // namespace

std::vector<std::string> caveats(const StressResult& result) {
  if (result.finding) return finding_caveats(result.summary);
  std::vector<std::string> all = search_caveats(result.summary);
  if (result.few_generated)
    all.push_back("The generated cases were only " + counted(*result.few_generated, "different input") + ".");
  return all;
}

std::vector<std::string> caveats(const HackResult& result) {
  return result.finding ? finding_caveats(result.summary) : search_caveats(result.summary);
}

std::vector<std::string> caveats(const HardenResult& result) {
  std::vector<std::string> all;
  if (result.existing >= result.most)
    all.push_back(fmt::format("The problem has {} already, and --most is {}.",
                              counted(result.existing, "test"), result.most));
  for (const std::filesystem::path& solution : result.accepted_solutions)
    all.push_back("No input was found that rejects " + printable(solution.string()) +
                  ", which is listed as wrong.");
  for (const std::string& sentence : result.unreached) all.push_back(printable(sentence));
  if (result.untried_mutants > 0)
    all.push_back("There was no time for " + counted(result.untried_mutants, "further mutant") +
                  "; raise --time.");
  if (const std::optional<UndefinedBehaviour>& report = result.undefined) {
    all.push_back("The reference has undefined behaviour on a test, so its answer may be wrong: " +
                  printable(Diagnostic{{report->file, report->line}, report->message}.text()) + ".");
  }
  return all;
}

std::vector<std::string> caveats(const MutateResult& result) {
  std::vector<std::string> all;
  const SearchTotals& totals = result.summary.totals;
  if (totals.cases > 0 || totals.undefined) add_input_caveats(result.summary, "Mend the reference.", all);
  if (!result.searched && !result.undistinguished.empty()) {
    all.emplace_back("With no description or generator, no other input was tried on the survivors.");
  } else if (result.unsearched > 0) {
    all.push_back(
        fmt::format("{} of {} ran on no input near the bounds, so a gap there would not have shown.",
                    result.unsearched, counted(result.undistinguished.size(), "survivor")));
  }
  if (!result.unjudged.empty()) {
    all.push_back(fmt::format("{} got JE and no rejection, which does not count as a kill: {}",
                              counted(result.unjudged.size(), "mutant"),
                              printable(result.checker_failure, 300)));
  }
  return all;
}

std::vector<std::string> caveats(const ProfileResult& result) {
  std::vector<std::string> all;
  // If the solution is what kept N small, the result says so itself.
  if (result.fits() != false && fell_short(result.reach)) {
    all.push_back(bounds_sentence({result.reach}));
    if (result.refused > 0) all.back() += " " + refused_sentence(result.refused);
  }
  if (result.printed_nothing)
    all.emplace_back("The solution printed nothing on any input, so it may have done none of its work.");
  if (result.untried_shapes > 0)
    all.push_back("There was no time to try " + counted(result.untried_shapes, "shape") + "; raise --time.");
  if (!result.pins.empty()) all.push_back(pins_sentence(result.pins));
  return all;
}

}  // namespace gavel::report
