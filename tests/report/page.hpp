#pragma once

#include <sstream>

#include "tests/batches/class_problem.hpp"

namespace gavel::test {

using testing::AllOf;
using testing::EndsWith;
using testing::StartsWith;

/// Opens reports in headless Chromium.
class Page : public ClassProblem {
 protected:
  /// Runs `script` on a page, with the functions of probe.js, and returns what it noted. An exception in the
  /// page or in the script is thrown here.
  Value look(const std::string& script, const std::string& address = "report.html") const {
    write(top / "script.js", script);
    const Outcome outcome =
        run({"node", source_path("tests/report/browser.js"), address, top / "script.js", top / "browser"});
    if (outcome.status != 0) throw std::runtime_error("the page failed: " + outcome.err);
    return outcome.json();
  }

  /// The words of a file that the script has printed.
  std::string printed(const std::string& file) const {
    return squeezed(run({"pdftotext", "-raw", file, "-"}).out);
  }

  /// The words of `text`, with a space after each.
  static std::string squeezed(const std::string& text) {
    std::istringstream words(text);
    std::string joined;
    for (std::string word; words >> word;) joined += word + " ";
    return joined;
  }

  /// Expects the terminal to have each of the "|"-separated parts of a note, but for their spacing.
  static void expect_on_terminal(const Value& note, const Outcome& outcome) {
    ASSERT_NE(note.text(), "");
    std::istringstream parts(note.text());
    for (std::string part; std::getline(parts, part, '|');)
      EXPECT_THAT(squeezed(outcome.out), HasSubstr(squeezed(part)));
  }
};

}  // namespace gavel::test
