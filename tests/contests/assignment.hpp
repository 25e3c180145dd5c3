#pragma once

#include "tests/support/workspace.hpp"

namespace gavel::test {

/// A workspace with an assignment in hw/: print the `sum` of two numbers, and their `max`. Programs are in C,
/// and students share their texts, so that few are compiled.
class Assignment : public Workspace {
 protected:
  static std::string printing(const std::string& expression) {
    return "int scanf(const char*, ...);\nint printf(const char*, ...);\n"
           "int main(void) {\n  int a, b;\n  scanf(\"%d %d\", &a, &b);\n  printf(\"%d\\n\", " +
           expression + ");\n}\n";
  }
  const std::string sum = printing("a + b");
  const std::string max = printing("a > b ? a : b");
  const std::string wrong = printing("-1");

  Assignment() {
    write("hw/sum/gavel.yaml",
          "tests:\n  sample: {text: 1 2, answer: 3}\n  hidden: {text: 40 2, answer: 42}\n");
    write("hw/max/gavel.yaml",
          "tests:\n  sample: {text: 1 2, answer: 2}\n  hidden: {text: 40 2, answer: 40}\n");
  }

  void zip(const std::string& name, const std::string& from) const {
    ASSERT_EQ(run({"env", "-C", from, "zip", "-qry", path(name), "."}).status, 0);
  }

  Outcome judge(Words arguments = {"class"}) const {
    arguments.insert(arguments.begin(), {"judge", "--json", "hw"});
    return gavel(arguments);
  }

  /// "NAME: VERDICT VERDICT = TOTAL" for each student. With no contest.yaml, max comes before sum.
  static Words rows(const Outcome& outcome) {
    Words rows;
    if (outcome.status == 2) return {outcome.err};
    for (const Value& student : outcome.json()["students"].items()) {
      std::string& row = rows.emplace_back(student["name"].text() + ":");
      for (const Value& cell : student["problems"].items()) row += " " + cell["verdict"].text();
      row += " = " + student["score"].dump();
    }
    return rows;
  }

  static std::string notes(const Outcome& outcome, int row) {
    return outcome.json()["students"][row]["notes"].dump();
  }
};

}  // namespace gavel::test
