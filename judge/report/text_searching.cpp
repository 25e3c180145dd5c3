// Terminal views of stress, hack and mutate.

#include <fmt/core.h>

#include "checkers/text.hpp"
#include "generators/input/shrink/shrink.hpp"
#include "judge/report/searching.hpp"
#include "judge/report/terminal.hpp"

namespace gavel::report {
namespace {

constexpr std::size_t kColumns = 160;
constexpr const char* kAlone =
    "With no second program, only crashes, limits and a custom checker were looked at.\n";

std::string row(std::string_view label, std::string_view content) {
  constexpr std::size_t kLines = 20;
  const std::string shown = content.empty() ? tinted("(nothing)", Tone::faint)
                                            : safe_lines(content, std::string(13, ' '), kLines, kColumns);
  return fmt::format("  {:<11}{}\n", label, shown);
}

/// The input, the two outputs and the message. A large input is told by its `recipe`.
std::string details(const Finding& finding, const std::string& recipe = "") {
  std::string text = recipe.empty() ? row("input", finding.input)
                                    : row("input", to_text(Bytes{finding.input.size()}) + " from " + recipe);
  // A dialogue has neither output.
  const bool compared =
      finding.fault.verdict == Verdict::WA && !(finding.expected.empty() && finding.got.empty());
  if (!finding.expected.empty() && (compared || recipe.empty())) text += row("expected", finding.expected);
  if (compared || (!finding.got.empty() && recipe.empty())) text += row("got", finding.got);
  if (!finding.message.empty()) text += "\n  " + safe_lines(finding.message, "  ") + "\n";
  return text;
}

std::string headline(const Finding& finding, const std::filesystem::path& against, std::uint64_t cases,
                     Duration time) {
  const std::string verdict = tinted(name_of(finding.fault.verdict), Tone::bad);
  std::string text = verdict;
  if (finding.fault.side == Fault::Side::reference)
    text = printable(against.string()) + ", the program to compare with, gets " + verdict;
  if (finding.fault.side == Fault::Side::checker) text = "The checker " + tinted("failed", Tone::bad);
  return text + fmt::format(" after {} and {}", counted(cases, "case"), to_text(time));
}

std::string where_saved(const std::filesystem::path& file, const std::optional<SavedTest>& test) {
  const std::string text = file.empty() ? "Not saved as a file" : "Saved as " + printable(file.string());
  if (!test) return text + ".";
  if (test->file.empty()) return text + "; the test " + printable(test->name) + " already shows this fault.";
  return fmt::format("{}, and as the test {} in {}.", text, test->name, printable(test->file.string()));
}

std::string all_clear(const StressResult& result) {
  const SearchResult& search = result.search;
  const bool alone = result.against.empty();
  std::string text = fmt::format(
      "{} in {} and {}, on inputs of up to {}.\n", tinted(alone ? "No fault" : "No difference", Tone::good),
      counted(search.cases, "case"), to_text(search.time), to_text(Bytes{search.largest_input}));
  if (search.enumerated.inputs > 0) {
    text +=
        fmt::format("Among them, {} {}{}.\n", printable(search.enumerated.sentence), alone ? "pass" : "agree",
                    search.enumerated.exhaustive ? ", and there are no others" : "");
  }
  if (search.dropped > 0) {
    text += fmt::format("{} ran out of time on {}", printable(result.against.string()),
                        counted(search.dropped, "dropped case"));
    text += search.too_slow_from
                ? fmt::format(", so few were as large as {}.\n", counted(*search.too_slow_from, "value"))
                : ".\n";
  }
  if (alone) text += kAlone;
  return text;
}

std::string unbroken(const HackResult& result) {
  const HuntResult& hunt = result.hunt;
  std::string text =
      fmt::format("{} in {} and {}; {} of them at full size.\n", tinted("No fault", Tone::good),
                  counted(hunt.cases, "case"), to_text(hunt.time), with_commas(hunt.large_cases));
  if (hunt.slowest) {
    const Usage& usage = hunt.slowest->usage;
    text += fmt::format("The slowest took {}, {:.0f}% of the limit of {}, and {}:\n", to_text(usage.cpu),
                        100 * seconds(usage.cpu) / seconds(result.limits.cpu), to_text(result.limits.cpu),
                        to_text(usage.memory));
    text += row("input", to_text(hunt.slowest->size) + " from " + result.recipe);
  }
  return text + (result.against.empty() ? kAlone : "");
}

std::string change_text(const Change& change) {
  return fmt::format("  line {}, {}\n    {}\n    {}\n", change.line, change.kind,
                     tinted("- " + printable(change.before, kColumns), Tone::faint),
                     "+ " + printable(change.after, kColumns));
}

std::string gap_text(const Gap& gap) {
  constexpr std::size_t kMostShown = 3;
  const std::size_t count = gap.changes.size();
  std::string text =
      fmt::format("{}: {} every test, but {} on this input\n", tinted("Gap", Tone::bad),
                  count == 1 ? "a mutant passes" : counted(count, "mutant") + " pass",
                  count == 1 ? "gets " + std::string(name_of(gap.finding.fault.verdict)) : "fail");
  for (std::size_t index = 0; index < std::min(count, kMostShown); ++index)
    text += change_text(gap.changes[index]);
  if (count > kMostShown) text += fmt::format("  and {} more\n", count - kMostShown);
  return fmt::format("{}\n{}\n  {}\n\n", text, details(gap.finding, gap.recipe),
                     where_saved(gap.file, gap.saved));
}

}  // namespace

std::string text(const StressResult& result, const Words& again) {
  const SearchResult& search = result.search;
  if (!search.finding) return all_clear(result);
  std::string text = headline(*search.finding, result.against, search.cases, search.time);
  if (const std::size_t tokens = input::count_tokens(search.finding->input); tokens < result.tokens_found)
    text += fmt::format("; shrunk from {} to {}", counted(result.tokens_found, "value"), with_commas(tokens));
  text += fmt::format("\n\n{}\n{} To see it again:\n ", details(*search.finding),
                      where_saved(result.file, result.saved));
  for (const std::string& word : again) text += " " + shell_quoted(word);
  return text + "\n";
}

std::string text(const HackResult& result) {
  const HuntResult& hunt = result.hunt;
  if (!hunt.finding) return unbroken(result);
  return fmt::format("{}\n\n{}\n{}\n", headline(*hunt.finding, result.against, hunt.cases, hunt.time),
                     details(*hunt.finding, result.recipe), where_saved(result.file, result.saved));
}

std::string text(const MutateResult& result) {
  std::string text;
  if (!result.undistinguished.empty()) {
    Table table;
    for (const Change& change : result.undistinguished)
      table.add({{"  line"}, {std::to_string(change.line), Tone::plain, true}, {change.kind, Tone::faint}},
                change.after);
    text += result.searched
                ? "These pass the tests, and no input was found on which they fail:\n"
                : "These pass the tests; with no description or generator, no other input was tried:\n";
    text += table.text() + "\n";
  }
  for (const Gap& gap : result.gaps) text += gap_text(gap);
  text += fmt::format("{}: {} killed {} of {} of {}, in {}.\n",
                      result.gaps.empty() ? tinted("No gap", Tone::good)
                                          : tinted(counted(result.gaps.size(), "gap"), Tone::bad),
                      counted(result.tests, "test"), result.killed, counted(result.mutants, "mutant"),
                      printable(result.reference.string()), to_text(result.time));
  if (result.untried > 0) text += fmt::format("Raise --mutants to try up to {} more.\n", result.untried);
  return text;
}

}  // namespace gavel::report
