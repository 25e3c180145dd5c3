// Terminal views of stress, hack, harden and mutate.

#include <fmt/core.h>

#include "checkers/text.hpp"
#include "generators/input/shrink/shrink.hpp"
#include "judge/report/finding_facts.hpp"
#include "judge/report/searching_caveats.hpp"
#include "judge/report/terminal.hpp"

namespace gavel::report {
namespace {

constexpr std::size_t kColumns = 160;

std::string row(std::string_view label, std::string_view content) {
  constexpr std::size_t kLines = 20;
  const std::string shown = content.empty() ? tinted("(nothing)", Tone::faint)
                                            : safe_lines(content, std::string(13, ' '), kLines, kColumns);
  return fmt::format("  {:<11}{}\n", label, shown);
}

/// The input, the two outputs and the message. A large input is shown as its `recipe`.
std::string details(const Finding& finding, const std::string& recipe = "") {
  std::string text;
  for (const auto& [label, content] : texts_of(finding, recipe)) text += row(label, content);
  if (!finding.message.empty()) text += "\n  " + safe_lines(finding.message, "  ") + "\n";
  if (const std::optional<Sentence> flaky = flakiness(finding)) text += "\n  " + flaky->text() + "\n";
  return text;
}

std::string search_headline(const Finding& finding, const SearchSummary& summary, Duration time) {
  const std::string verdict = tinted(name_of(finding.fault.verdict), Tone::bad);
  std::string text = verdict + (summary.doubts_finding() ? ", if this input is valid," : "");
  if (finding.fault.side == Fault::Side::reference)
    text = printable(summary.against.string()) + ", the program to compare with, gets " + verdict;
  if (finding.fault.side == Fault::Side::checker) text = verdict + ": the checker failed";
  return text + fmt::format(" after {} and {}", counted(summary.totals.cases, "case"), to_text(time));
}

/// The first words of a search with no finding. They claim no more than the search has shown.
std::string nothing_found(const SearchSummary& summary, const char* all_clear, Duration time) {
  const SearchTotals& totals = summary.totals;
  const bool saw_failures = totals.unanswered > 0 || totals.unrepeated > 0;
  const bool checked_outputs = summary.compared() || summary.checker_is_program;
  const char* words = saw_failures         ? "Nothing was proved against the solution"
                      : !checked_outputs   ? "No crash or broken limit"
                      : summary.compared() ? all_clear
                                           : "No fault";
  return fmt::format("{} in {} and {}", tinted(words, saw_failures ? Tone::doubtful : Tone::good),
                     counted(totals.cases, "case"), to_text(time));
}

/// Such as "all 340 inputs with n ≤ 4 and values in 1..4".
std::string set_text(const EnumeratedSet& set, const SearchSummary& summary) {
  if (set.refused == 0) return printable(set.sentence);
  const std::string_view whole = set.sentence;
  return fmt::format("the {} that {} of {}", with_commas(set.passed),
                     summary.inferred.empty() ? "the validator accepts" : "the second program answers",
                     printable(whole.starts_with("all ") ? whole.substr(4) : whole));
}

/// Only fresh runs can show that inputs agree, since a warm run may hide a crash.
std::string enumeration_text(const StressResult& result) {
  std::string text;
  if (result.enumerated.passed > result.fresh.passed)
    text += fmt::format("Warm runs, which can miss a fault, covered {}.\n",
                        set_text(result.enumerated, result.summary));
  if (result.fresh.passed > 0) {
    text +=
        fmt::format("In fresh runs, {} {}{}.\n", set_text(result.fresh, result.summary),
                    result.summary.compared() ? "agree" : "pass",
                    result.fresh.exhaustive && result.summary.pins.empty() && result.summary.inferred.empty()
                        ? ", and there are no others"
                        : "");
  }
  return text;
}

/// What the solution did under the sanitizers.
std::string sanitized_text(const SearchSummary& summary) {
  const std::optional<UndefinedBehaviour>& report = summary.sanitized.undefined;
  if (!report) {
    if (summary.sanitized.cases == 0) return "";
    return fmt::format("The sanitizers saw no undefined behaviour in {}.\n",
                       counted(summary.sanitized.cases, "more case"));
  }
  return fmt::format(
      "\n{} that changed no output here, though it may with another compiler:\n\n{}\n  {}\n\n{}\n",
      tinted("Undefined behaviour", Tone::doubtful), row("input", report->input),
      printable(Diagnostic{{report->file, report->line}, report->message}.text()),
      where_saved(summary.sanitized_file, std::nullopt));
}

std::string all_clear(const StressResult& result) {
  return fmt::format("{}{}, on inputs of up to {}.\n{}", caveat_lines(caveats(result)),
                     nothing_found(result.summary, "No difference", result.time),
                     to_text(Bytes{result.summary.totals.largest_input}),
                     enumeration_text(result) + sanitized_text(result.summary));
}

std::string all_clear(const HackResult& result) {
  std::string text = caveat_lines(caveats(result)) + nothing_found(result.summary, "No fault", result.time);
  // With no description there are no bounds, and so there is no full size.
  if (!result.summary.totals.ranges.empty())
    text += fmt::format("; {} of them at full size", with_commas(result.large.full_size_cases));
  text += ".\n";
  if (const std::optional<SlowestInput>& slowest = result.large.slowest) {
    const Usage& usage = slowest->usage;
    text += fmt::format("The slowest took {}, {:.0f}% of the limit of {}, and {}:\n", to_text(usage.cpu),
                        100 * seconds(usage.cpu) / seconds(result.limits.cpu), to_text(result.limits.cpu),
                        to_text(usage.memory));
    text += row("input", to_text(slowest->size) + " from " + result.recipe);
  }
  return text + sanitized_text(result.summary);
}

std::string change_table(std::string_view heading, const std::vector<Change>& changes) {
  Table table;
  for (const Change& change : changes)
    table.add({{"  line"}, {std::to_string(change.line), Tone::plain, true}, {change.kind, Tone::faint}},
              change.after);
  return changes.empty() ? "" : fmt::format("{}\n{}\n", heading, table.text());
}

std::string change_text(const Change& change) {
  const ChangedLine after = changed_tokens(change).second;
  return fmt::format("  line {}, {}\n    {}\n    + {}{}{}\n", change.line, change.kind,
                     tinted("- " + printable(change.before, kColumns), Tone::faint),
                     printable(after.start, kColumns), tinted(printable(after.changed, kColumns), Tone::bad),
                     printable(after.end, kColumns));
}

std::string gap_text(const Gap& gap) {
  constexpr std::size_t kMostShown = 3;
  const std::size_t count = gap.changes.size();
  std::string text = headline(gap).text() + "\n";
  for (std::size_t index = 0; index < std::min(count, kMostShown); ++index)
    text += change_text(gap.changes[index]);
  if (count > kMostShown) text += fmt::format("  and {} more\n", count - kMostShown);
  return fmt::format("{}\n{}\n  {}\n\n", text, details(gap.finding, gap.recipe),
                     where_saved(gap.file, gap.saved));
}

}  // namespace

std::string caveat_lines(const std::vector<std::string>& caveats) {
  std::string text;
  for (const std::string& sentence : caveats) text += tinted(sentence, Tone::doubtful) + "\n";
  return text;
}

std::string text(const StressResult& result, const Words& again) {
  if (!result.finding) return all_clear(result);
  std::string text = search_headline(*result.finding, result.summary, result.time);
  if (const std::size_t tokens = input::count_tokens(result.finding->input); tokens < result.tokens_found)
    text += fmt::format("; shrunk from {} to {}", counted(result.tokens_found, "value"), with_commas(tokens));
  text += fmt::format("\n\n{}\n{}{} To see it again:\n ", details(*result.finding),
                      caveat_lines(caveats(result)), where_saved(result.file, result.saved));
  for (const std::string& word : again) text += " " + shell_quoted(word);
  return text + "\n";
}

std::string text(const HackResult& result) {
  if (!result.finding) return all_clear(result);
  return fmt::format("{}\n\n{}\n{}{}\n", search_headline(*result.finding, result.summary, result.time),
                     details(*result.finding, result.recipe), caveat_lines(caveats(result)),
                     where_saved(result.file, result.saved));
}

std::string text(const HardenResult& result) {
  Table table;
  for (const HardenedTest& made : result.tests) {
    std::string groups;
    for (const std::string& group : made.groups) groups += (groups.empty() ? "" : ", ") + group;
    table.add({{"  " + made.test.name},
               {to_text(Bytes{made.test.input.size()}), Tone::faint, true},
               {groups, Tone::faint}},
              made.test.comment + (made.recipe.empty() ? "" : "\n" + made.recipe));
  }
  std::string text = result.tests.empty() ? "" : table.text() + "\n";
  text += change_table("No test was seen to reject these mutants, of which most are usually right programs:",
                       result.survivors);
  for (const HardenFault& fault : result.faults) {
    text += fmt::format("{} gets {} on a valid input{}\n\n{}\n  {}\n\n", printable(fault.program.string()),
                        tinted(name_of(fault.finding.fault.verdict), Tone::bad),
                        fault.program == result.reference ? "" : ", so it or the reference is wrong",
                        details(fault.finding), where_saved(fault.file, std::nullopt));
  }
  text += caveat_lines(caveats(result));
  text +=
      fmt::format("{} from {} in {}", counted(result.tests.size(), result.existing > 0 ? "new test" : "test"),
                  counted(result.cases, "case"), to_text(result.time));
  text += result.existing > 0 ? fmt::format(". With the problem's {}, they", result.existing) : ". They";
  text += fmt::format(" reject at least {} of {}", result.mutants - result.survivors.size(),
                      counted(result.mutants, "mutant"));
  if (result.wrong_solutions > 0)
    text += fmt::format(" and {} of {}", result.wrong_solutions - result.accepted_solutions.size(),
                        counted(result.wrong_solutions, "wrong solution"));
  if (!result.saved_in.empty()) return text + ".\nSaved in " + printable(result.saved_in.string()) + ".\n";
  return text + (result.tests.empty() ? ".\n" : ".\nNothing was saved; --save adds them to the problem.\n");
}

std::string text(const MutateResult& result) {
  std::string text = caveat_lines(caveats(result));
  if (!text.empty()) text += "\n";
  for (const MutantList& list : other_mutants(result)) text += change_table(list.heading, list.changes);
  for (const Gap& gap : result.gaps) text += gap_text(gap);
  const std::string untried = untried_text(result);
  return text + conclusion(result).text() + "\n" + (untried.empty() ? "" : untried + "\n");
}

}  // namespace gavel::report
