// The terminal view of a verified contest.

#include "checkers/text.hpp"
#include "judge/report/contest_facts.hpp"
#include "judge/report/contest_views.hpp"
#include "judge/report/text.hpp"

namespace gavel::report {

std::string text(const ContestVerification& result) {
  const std::string summary = printable(result.contest.title) + ": " + conclusion(result).text() + "\n";
  std::string all = summary + overview_table(result).text();
  for (const VerifyResult& problem : result.problems) all += "\n" + text(problem);
  // It is said again at the end, where a long text leaves the reader.
  return all + "\n" + summary;
}

}  // namespace gavel::report
