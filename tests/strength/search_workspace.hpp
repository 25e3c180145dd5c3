#pragma once

#include "tests/support/workspace.hpp"

namespace gavel::test {

/// A workspace for searches on tiny C programs that read one number. "echo.c" prints it back.
class SearchWorkspace : public Workspace {
 protected:
  SearchWorkspace() { write("echo.c", echo("")); }

  /// A C program whose `main` has `body`, and the variables `x` and `y` for numbers.
  static std::string program(const std::string& body) {
    return "#include <stdio.h>\n#include <stdlib.h>\n#include <sys/random.h>\n#include <time.h>\n"
           "static int one_in(unsigned n) { unsigned r; getrandom(&r, sizeof r, 0); return r % n == 0; }\n"
           "static void spin(void) { while (clock() < 3 * CLOCKS_PER_SEC) {} }\n"
           "int main(int argc, char** argv) {\n  long x = 0, y = 0;\n  " +
           body + "\n  return 0;\n}\n";
  }

  /// Reads `x`, runs `statement` on line 9, and prints `x`.
  static std::string echo(const std::string& statement) {
    return program("scanf(\"%ld\", &x); " + statement + " printf(\"%ld\\n\", x);");
  }

  /// A checker that has the output in `x` and the answer in `y` when it comes to `statement`.
  static std::string checker(const std::string& statement) {
    return program(
        R"(if (fscanf(fopen(argv[2], "r"), "%ld", &x) != 1) x = -1; fscanf(fopen(argv[3], "r"), "%ld", &y); )" +
        statement);
  }

  /// Runs a command on "sol.c", which is `echo(statement)`.
  Outcome search(const std::string& command, const std::string& statement, Words more) const {
    write("sol.c", echo(statement));
    more.insert(more.begin(), {command, "sol.c", "--seed", "1"});
    return gavel(more);
  }

  /// For a search that ends at a finding, or when it has tried every input.
  static constexpr const char* kAmpleTime = "--time=5min";
};

}  // namespace gavel::test
