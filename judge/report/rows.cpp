#include "judge/report/rows.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "judge/system/files.hpp"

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
  if (submissions.empty()) return {};
  fs::path folder = submissions[0].path.parent_path();
  for (const SubmissionResult& one : submissions) {
    const fs::path above = one.path.parent_path();
    const auto end = std::mismatch(folder.begin(), folder.end(), above.begin(), above.end()).first;
    if (end == folder.end()) continue;
    fs::path shared;
    for (auto part = folder.begin(); part != end; ++part) shared /= *part;
    folder = std::move(shared);
  }
  return folder.has_relative_path() ? folder : fs::path();
}

}  // namespace gavel::report
