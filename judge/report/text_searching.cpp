// Terminal views of stress tests and their findings.

#include <fmt/core.h>

#include "checkers/text.hpp"
#include "generators/input/shrink.hpp"
#include "judge/report/terminal.hpp"
#include "judge/report/text.hpp"

namespace gavel::report {
namespace {

std::string row(std::string_view label, std::string_view content) {
  constexpr std::size_t kLines = 20;
  constexpr std::size_t kColumns = 160;
  const std::string shown = content.empty() ? tinted("(nothing)", Tone::faint)
                                            : safe_lines(content, std::string(13, ' '), kLines, kColumns);
  return fmt::format("  {:<11}{}\n", label, shown);
}

std::string headline(const StressResult& result) {
  const Finding& finding = *result.search.finding;
  const std::string verdict = tinted(name_of(finding.fault.verdict), Tone::bad);
  std::string text = verdict;
  if (finding.fault.side == Fault::Side::reference)
    text = printable(result.against.string()) + ", the program to compare with, gets " + verdict;
  if (finding.fault.side == Fault::Side::checker) text = "The checker " + tinted("failed", Tone::bad);
  text += fmt::format(" after {} and {}", counted(result.search.cases, "case"), to_text(result.search.time));
  const std::size_t tokens = input::count_tokens(finding.input);
  if (tokens < result.tokens_found)
    text += fmt::format("; shrunk from {} to {}", counted(result.tokens_found, "value"), with_commas(tokens));
  return text;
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
                ? fmt::format(", so sizes stayed below {}.\n", counted(*search.too_slow_from, "value"))
                : ".\n";
  }
  if (alone) text += "With no second program, only crashes, limits and a custom checker were looked at.\n";
  return text;
}

}  // namespace

std::string text(const Finding& finding) {
  std::string text = row("input", finding.input);
  if (!finding.expected.empty()) text += row("expected", finding.expected);
  if (finding.fault.verdict == Verdict::WA || !finding.got.empty()) text += row("got", finding.got);
  if (!finding.message.empty()) text += "\n  " + safe_lines(finding.message, "  ") + "\n";
  return text;
}

std::string text(const StressResult& result, const Words& again) {
  if (!result.search.finding) return all_clear(result);
  std::string command;
  for (const std::string& word : again) command += " " + shell_quoted(word);
  return fmt::format("{}\n\n{}\nSaved as {}. To see it again:{}\n", headline(result),
                     text(*result.search.finding), printable(result.file.string()), command);
}

}  // namespace gavel::report
