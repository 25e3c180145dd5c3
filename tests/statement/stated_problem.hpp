#pragma once

#include <string>

#include "tests/support/workspace.hpp"

namespace gavel::test {

/// A problem in the folder p, whose solution adds up numbers.
class StatedProblem : public Workspace {
 protected:
  /// A PNG of one pixel.
  const std::string kPicture{
      "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\0\0\0\0\x3A\x7E\x9B\x55"
      "\0\0\0\nIDAT\x78\x9C\x63\x60\0\0\0\2\0\1\x48\xAF\xA4\x71\0\0\0\0IEND\xAE\x42\x60\x82",
      67};

  void write_problem(const std::string& statement, const std::string& more = "",
                     const std::string& name = "p") const {
    write(name + "/gavel.yaml",
          "time_limit: 1.5s\ninput: int n 1..10^5; int a[n] 1..10^9\nreference: sum.c\n"
          "tests:\n  sample: {text: \"3\\n1 2 3\\n\"}\n  secret: {text: \"1\\n424242\\n\"}\n" +
              more);
    write(name + "/sum.c",
          "#include <stdio.h>\nint main() { long long x, s = 0; scanf(\"%lld\", &x);\n"
          "while (scanf(\"%lld\", &x) == 1) s += x; printf(\"%lld\\n\", s); }\n");
    write(name + "/statement.md", statement);
  }

  Outcome typeset(const std::string& out, const std::string& problem = "p") const {
    return gavel({"statement", problem, "--out", out});
  }

  /// The file that the command makes.
  std::string made(const std::string& out, const std::string& problem = "p") const {
    const Outcome outcome = typeset(out, problem);
    EXPECT_EQ(outcome.status, 0) << outcome.all();
    return out.ends_with(".pdf") ? run({"pdftotext", "-layout", out, "-"}).out : read(out);
  }

  /// The message with which the command refuses to make the file.
  std::string refusal(const std::string& out) const {
    const Outcome outcome = typeset(out);
    EXPECT_EQ(outcome.status, 2) << outcome.all();
    EXPECT_FALSE(fs::exists(path(out)));
    return outcome.err;
  }
};

}  // namespace gavel::test
