#include "judge/report/finding_facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "checkers/text.hpp"

namespace gavel::report {
namespace {

/// Whether two neighbouring characters belong to one name, number or operator.
bool are_one_token(char first, char second) {
  const auto is_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; };
  const auto is_operator = [](char c) {
    return std::string_view("<>=!&|+-").find(c) != std::string_view::npos;
  };
  return (is_word(first) && is_word(second)) || (is_operator(first) && is_operator(second));
}

bool splits_token(std::string_view line, std::size_t at) {
  return at > 0 && at < line.size() && are_one_token(line[at - 1], line[at]);
}

}  // namespace

std::vector<LabelledText> texts_of(const Finding& finding, const std::string& recipe) {
  std::vector<LabelledText> texts{
      {"input", recipe.empty() ? finding.input : to_text(Bytes{finding.input.size()}) + " from " + recipe}};
  // A dialogue has neither output.
  const bool compared =
      finding.fault.verdict == Verdict::WA && !(finding.expected.empty() && finding.got.empty());
  if (!finding.expected.empty() && (compared || recipe.empty()))
    texts.push_back({"expected", finding.expected});
  if (compared || (!finding.got.empty() && recipe.empty())) texts.push_back({"got", finding.got});
  return texts;
}

std::optional<Sentence> flakiness(const Finding& finding) {
  if (!finding.flaky()) return std::nullopt;
  return Sentence{"Flaky", Tone::doubtful,
                  fmt::format(": it failed in {} of {} on this input.", with_commas(finding.failures),
                              counted(finding.runs, "fresh run"))};
}

std::string where_saved(const std::filesystem::path& file, const std::optional<SavedTest>& test) {
  const std::string text = file.empty() ? "Not saved as a file" : "Saved as " + printable(file.string());
  if (!test) return text + ".";
  if (test->file.empty()) return text + "; the test " + printable(test->name) + " already shows this fault.";
  return fmt::format("{}, and as the test {} in {}.", text, test->name, printable(test->file.string()));
}

std::pair<ChangedLine, ChangedLine> changed_tokens(const Change& change) {
  const std::string_view before = change.before;
  const std::string_view after = change.after;
  const std::size_t shorter = std::min(before.size(), after.size());
  std::size_t start = 0;
  while (start < shorter && before[start] == after[start]) ++start;
  while (splits_token(before, start) || splits_token(after, start)) --start;
  std::size_t end = 0;
  while (start + end < shorter && before[before.size() - 1 - end] == after[after.size() - 1 - end]) ++end;
  while (end > 0 && (splits_token(before, before.size() - end) || splits_token(after, after.size() - end)))
    --end;
  const auto split = [&](std::string_view line) -> ChangedLine {
    return {line.substr(0, start), line.substr(start, line.size() - start - end),
            line.substr(line.size() - end)};
  };
  return {split(before), split(after)};
}

Sentence headline(const Gap& gap) {
  const std::size_t count = gap.changes.size();
  return {"Gap", Tone::bad,
          fmt::format(": {} every test, but {} on this input",
                      count == 1 ? "a mutant passes" : counted(count, "mutant") + " pass",
                      count == 1 ? "gets " + std::string(name_of(gap.finding.fault.verdict)) : "fail")};
}

std::vector<MutantList> other_mutants(const MutateResult& result) {
  std::vector<MutantList> lists;
  if (!result.undistinguished.empty()) {
    lists.push_back({result.searched ? "These pass the tests, and no input was found on which they fail:"
                                     : "These pass the tests:",
                     result.undistinguished});
  }
  if (!result.unjudged.empty()) lists.push_back({"The checker failed on these:", result.unjudged});
  return lists;
}

Sentence conclusion(const MutateResult& result) {
  const std::string rest = fmt::format(": {} killed {} of {} of {}, in {}.", counted(result.tests, "test"),
                                       result.killed, counted(result.mutants, "mutant"),
                                       printable(result.reference.string()), to_text(result.time));
  if (!result.gaps.empty()) return {counted(result.gaps.size(), "gap"), Tone::bad, rest};
  if (result.conclusive()) return {"No gap", Tone::good, rest};
  return {"Inconclusive", Tone::doubtful, rest};
}

std::string untried_text(const MutateResult& result) {
  return result.untried == 0 ? "" : fmt::format("Raise --mutants to try up to {} more.", result.untried);
}

}  // namespace gavel::report
