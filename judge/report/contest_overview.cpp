// The terminal view of a verified contest.

#include <fmt/core.h>

#include <algorithm>

#include "checkers/text.hpp"
#include "judge/report/contest_views.hpp"
#include "judge/report/terminal.hpp"
#include "judge/report/text.hpp"

namespace gavel::report {
namespace {

void add_overview_row(Table& table, const ContestProblem& listed, const VerifyResult& result) {
  const bool was_examined = result.time_limit != Duration();
  const auto figure = [&](std::string text) {
    return Table::Cell{was_examined ? std::move(text) : "", Tone::plain, true};
  };
  std::string note;
  for (const auto& [list, what] : {std::pair{&result.errors, "error"},
                                   {&result.warnings, "warning"},
                                   {&result.unchecked, "unchecked part"}}) {
    if (!list->empty()) note += (note.empty() ? "" : ", ") + counted(list->size(), what);
  }
  table.add({{listed.letter},
             {listed.name},
             figure(std::to_string(result.tests)),
             figure(std::to_string(result.solutions.size())),
             figure(to_text(result.time_limit)),
             figure(result.margin ? to_text(result.margin->slowest_accepted) : ""),
             result.ok() ? Table::Cell{"OK", Tone::good} : Table::Cell{"FAILED", Tone::bad}},
            note);
}

}  // namespace

std::string text(const ContestVerification& result) {
  Table table;
  table.add({{""},
             {"problem", Tone::faint},
             {"tests", Tone::faint, true},
             {"solutions", Tone::faint, true},
             {"limit", Tone::faint, true},
             {"slowest accepted", Tone::faint, true}});
  std::string details;
  std::string failed;
  for (std::size_t index = 0; index < result.problems.size(); ++index) {
    const ContestProblem& listed = result.contest.problems[index];
    add_overview_row(table, listed, result.problems[index]);
    details += "\n" + text(result.problems[index]);
    if (!result.problems[index].ok())
      failed += (failed.empty() ? "; FAILED: " : ", ") + printable(listed.name);
  }
  const std::string summary = fmt::format("{}: {} of {} OK{}\n", printable(result.contest.title),
                                          std::ranges::count_if(result.problems, &VerifyResult::ok),
                                          counted(result.problems.size(), "problem"), failed);
  // It is said again at the end, where a long text leaves the reader.
  return summary + table.text() + details + "\n" + summary;
}

}  // namespace gavel::report
