#pragma once

#include "tests/support/workspace.hpp"

namespace gavel::test {

/// A workspace in which small problems are written as C programs, since those compile quickest.
class Problems : public Workspace {
 protected:
  /// A C program whose `main` has `body`, and the variables `a` and `b` for numbers.
  static std::string program(const std::string& body) {
    return "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n"
           "int main(int argc, char** argv) { long a = 0, b = 0; " +
           body + " return 0; }\n";
  }

  /// Reads a number `a`, and goes on with `body`.
  static std::string reader(const std::string& body) { return program("scanf(\"%ld\", &a); " + body); }
  /// Prints an expression of the number `a` that it reads.
  static std::string printer(const std::string& expression) {
    return reader("printf(\"%ld\\n\", (long)(" + expression + "));");
  }

  /// A test of the problem "double the number".
  void write_test(const std::string& name, int number) const {
    write(name + ".in", std::to_string(number) + "\n");
    write(name + ".ans", std::to_string(2 * number) + "\n");
  }

  /// The one result of judging `source` on the problem in the folder "p".
  Value judged(const std::string& source, const Words& more = {}) const {
    write("submission.c", source);
    Words arguments{"judge", "p", "submission.c", "--json"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const Outcome outcome = gavel(arguments);
    EXPECT_THAT(outcome.out, HasSubstr("\"submissions\"")) << outcome.err;
    return outcome.json()["submissions"][0];
  }
  std::string verdict_of(const std::string& source) const { return judged(source)["verdict"].text(); }
  double score_of(const std::string& source) const { return judged(source)["score"].number(); }

  void expect_verified(const std::string& problem = "p") const {
    const Outcome outcome = gavel({"verify", problem});
    EXPECT_EQ(outcome.status, 0) << outcome.all();
  }
  void expect_unverified(int status, const std::string& words) const {
    const Outcome outcome = gavel({"verify", "p"});
    EXPECT_EQ(outcome.status, status) << outcome.all();
    EXPECT_THAT(outcome.all(), HasSubstr(words));
  }
};

}  // namespace gavel::test
