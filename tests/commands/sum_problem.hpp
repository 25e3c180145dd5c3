#pragma once

#include "tests/support/workspace.hpp"

namespace gavel::test {

/// A workspace with a small problem in sum/: add up n numbers. Its programs are in C, which compiles at once.
class SumProblem : public Workspace {
 protected:
  static constexpr const char* kInput = "int n 1..1000; int a[n] 0..10^9";

  /// A solution with `statement` run after the sum is known.
  static std::string solution(const std::string& statement = "") {
    return "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nlong long a[1000], sum;\nint n;\n"
           "static void spin(void) { while (clock() < 3 * CLOCKS_PER_SEC) {} }\n"
           "int main(void) {\n  scanf(\"%d\", &n);\n"
           "  for (int i = 0; i < n; ++i) scanf(\"%lld\", &a[i]), sum += a[i];\n  " +
           statement + "\n  printf(\"%lld\\n\", sum);\n}\n";
  }

  SumProblem() {
    write("sum/right.c", solution());
    write("sum/overflows.c", solution("sum = (int)sum;"));
    write("sum/samples/1.in", "2\n1 2\n");
    write("sum/samples/1.ans", "3\n");
    write("sum/ones.c",
          "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char** argv) {\n  int n = "
          "atoi(argv[1]);\n"
          "  printf(\"%d\\n%d\", n, atoi(argv[argc - 1]) % 1000);\n  while (--n) printf(\" 1\");\n  "
          "puts(\"\");\n}\n");
    configure();
  }

  void configure(const std::string& more = "", const std::string& more_tests = "") const {
    write("sum/gavel.yaml", std::string("time_limit: 300ms\ninput: ") + kInput +
                                "\nreference: right.c\n"
                                "tests:\n"
                                "  sample: {files: samples/*.in}\n"
                                "  large: {random: {n: max}, count: 2}\n"
                                "  ones: {run: [ones.c, 5], count: 2}\n" +
                                more_tests + more);
  }

  /// The verdict of each test, in order.
  static std::string verdicts(const Outcome& outcome) {
    std::string all;
    for (const Value& test : outcome.json()["submissions"][0]["tests"].items()) {
      all += (all.empty() ? "" : " ") + test["verdict"].text();
    }
    return all;
  }
};

}  // namespace gavel::test
