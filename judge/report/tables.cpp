#include "judge/report/tables.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <sstream>

#include "checkers/text.hpp"
#include "judge/report/rows.hpp"
#include "judge/report/terminal.hpp"

namespace gavel::report {
namespace {

constexpr std::size_t kLongestMessage = 300;

std::string csv_row(const SubmissionResult& result) {
  std::string row =
      fmt::format("{},{},{},{}", text_cell(result.path.native()), text_cell(result.path.filename().native()),
                  name_of(result.verdict), number_text(result.score));
  for (const GroupResult& group : result.groups) row += "," + number_text(group.earned);
  row += was_run(result) ? fmt::format(",{:.0f},{}", seconds(result.longest_time()) * 1000,
                                       result.most_memory().count / 1024)
                         : ",,";
  return row + fmt::format(",{},{},{}\r\n", text_cell(result.language), text_cell(result.worker),
                           text_cell(gist(result), kLongestMessage));
}

/// XML has no way at all to write most controls, U+FFFE or U+FFFF.
std::string xml_text(std::string_view bytes) {
  std::string text = safe_lines(bytes);
  for (const char* forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (std::size_t at = 0; (at = text.find(forbidden, at)) != std::string::npos;) text.replace(at, 3, "?");
  }
  return text;
}

/// One `testsuite` element. Suites are written one at a time, so that a large batch is never a large tree.
class Suite {
 public:
  explicit Suite(std::string_view name) : suite_(document_.append_child("testsuite")), name_(xml_text(name)) {
    suite_.append_attribute("name") = name_.c_str();
    for (const char* count : {"tests", "failures", "errors", "skipped", "time"})
      suite_.append_attribute(count) = 0;
  }

  void add(std::string_view name, Verdict verdict, std::string_view message, Duration time = {}) {
    pugi::xml_node test = suite_.append_child("testcase");
    test.append_attribute("classname") = name_.c_str();
    test.append_attribute("name") = xml_text(name).c_str();
    test.append_attribute("time") = number_text(seconds(time)).c_str();
    suite_.attribute("time") = number_text(seconds(time_ += time)).c_str();
    count("tests");
    if (verdict == Verdict::AC) return;
    const bool skipped = verdict == Verdict::SKIP;
    count(skipped ? "skipped" : verdict == Verdict::JE ? "errors" : "failures");
    pugi::xml_node outcome = test.append_child(skipped                  ? "skipped"
                                               : verdict == Verdict::JE ? "error"
                                                                        : "failure");
    if (skipped) return;
    outcome.append_attribute("type") = std::string(name_of(verdict)).c_str();
    outcome.append_attribute("message") = xml_text(message.substr(0, message.find('\n'))).c_str();
    outcome.text() = xml_text(message).c_str();
  }

  std::string text() const {
    std::ostringstream text;
    suite_.print(text, "  ", pugi::format_default, pugi::encoding_utf8, 1);
    return text.str();
  }

 private:
  void count(const char* what) { suite_.attribute(what) = suite_.attribute(what).as_int() + 1; }

  pugi::xml_document document_;
  pugi::xml_node suite_;
  std::string name_;
  Duration time_{};
};

void fill(Suite& suite, const SubmissionResult& result) {
  if (result.verdict != Verdict::AC && result.first_failure() == nullptr)
    suite.add("build", result.verdict, result.message);
  for (const TestResult& test : result.tests) suite.add(test.name, test.verdict, test.message, test.cpu);
}

void fill(Suite& suite, const VerifyResult& problem) {
  for (const SolutionCheck& check : problem.solutions) {
    const SubmissionResult& result = check.result;
    suite.add(result.path.lexically_proximate(problem.folder).native(),
              check.as_expected ? Verdict::AC : Verdict::WA,
              fmt::format("{} is not as expected\n{}", name_of(result.verdict), result.message),
              result.longest_time());
  }
  for (const Diagnostic& part : problem.unchecked) suite.add(part.text(), Verdict::SKIP, "");
  std::string errors;
  for (const Diagnostic& error : problem.errors) errors += error.text() + "\n";
  suite.add("verify", problem.ok() ? Verdict::AC : Verdict::WA, errors);
}

template <typename Result>
std::string suites(const std::vector<Result>& results, std::filesystem::path Result::*name) {
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const Result& result : results) {
    Suite suite((result.*name).native());
    fill(suite, result);
    text += suite.text();
  }
  return text + "</testsuites>\n";
}

}  // namespace

std::string text_cell(std::string_view bytes, std::size_t longest) {
  const std::string text = printable(bytes, longest);
  const std::size_t first = text.find_first_not_of(' ');
  std::string cell = first != std::string::npos && first == text.find_first_of("=+-@") ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::string csv(const std::vector<SubmissionResult>& submissions) {
  std::string text = "\xEF\xBB\xBFsubmission,name,verdict,score";
  for (const GroupResult& group : submissions.at(0).groups) text += "," + text_cell("score " + group.name);
  text += ",cpu_ms,memory_kib,language,worker,message\r\n";
  for (const SubmissionResult& result : submissions) text += csv_row(result);
  return text;
}

std::string junit(const std::vector<SubmissionResult>& submissions) {
  return suites(submissions, &SubmissionResult::path);
}

std::string junit(const std::vector<VerifyResult>& problems) {
  return suites(problems, &VerifyResult::folder);
}

}  // namespace gavel::report
