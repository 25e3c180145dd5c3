#include "judge/report/rows.hpp"

#include <algorithm>
#include <array>
#include <sstream>

namespace gavel::report {
namespace {

bool names_an_error(std::string_view line) {
  constexpr std::array kMarks{"error:",     "error[",  "Error:",   "Exception in ",
                              "Exception:", "what():", "Assertion"};
  return std::ranges::any_of(kMarks,
                             [&](const char* mark) { return line.find(mark) != std::string_view::npos; });
}

}  // namespace

bool was_run(const SubmissionResult& result) {
  return std::ranges::any_of(result.tests,
                             [](const TestResult& test) { return test.verdict != Verdict::SKIP; });
}

namespace {

std::string telling_line(const SubmissionResult& result) {
  std::istringstream lines(result.message);
  std::string first;
  std::getline(lines >> std::ws, first);
  if (names_an_error(first) || (result.verdict != Verdict::CE && result.verdict != Verdict::RE)) return first;
  for (std::string line; std::getline(lines >> std::ws, line);) {
    // A compiler's first line may only lead up to the error, as "In function 'int main()':" does.
    if (names_an_error(line)) return first.ends_with(':') ? line : first.append(": ").append(line);
  }
  return first;
}

}  // namespace

std::string gist(const SubmissionResult& result) {
  const std::size_t hint = result.message.rfind("\nhint: ");
  return telling_line(result) + (hint == std::string::npos ? "" : "; " + result.message.substr(hint + 1));
}

std::filesystem::path shared_folder(const std::vector<SubmissionResult>& submissions) {
  const std::filesystem::path folder = submissions.at(0).path.parent_path();
  const auto is_in_it = [&](const SubmissionResult& one) { return one.path.parent_path() == folder; };
  return std::ranges::all_of(submissions, is_in_it) ? folder : std::filesystem::path();
}

}  // namespace gavel::report
