#pragma once

#include "tests/packages/fixture.hpp"

namespace gavel::test {

inline constexpr const char* kNew = "problem_format_version: 2025-09\nname: Double\nuuid: 0\n";

/// The problem is to double a number.
class Kattis : public Problems {
 protected:
  Kattis() {
    write("p/problem.yaml", "name: Double\n");
    write_test("p/data/sample/1", 1);
    write("p/submissions/accepted/right.c", printer("2 * a"));
    write("p/input_validators/small.c", reader("return a <= (argc > 1 ? atol(argv[1]) : 100) ? 42 : 43;"));
  }

  void write_plain_tests() {
    write_test("p/data/secret/a", 2);
    write_test("p/data/secret/b", 3);
  }
  void write_subtasks(const std::string& file, const std::string& first, const std::string& second) {
    write_test("p/data/secret/g1/a", 2);
    write_test("p/data/secret/g2/a", 3);
    write_test("p/data/secret/g2/b", 4);
    write("p/data/secret/g1/" + file, first);
    write("p/data/secret/g2/" + file, second);
  }
  /// A validator that does `when_right` or `when_wrong` in its feedback folder, and then judges by the
  /// answer.
  static std::string validator(const std::string& when_right, const std::string& when_wrong = "") {
    return reader(R"(fscanf(fopen(argv[2], "r"), "%ld", &b); chdir(argv[3]); if (a != b) {)" + when_wrong +
                  "return 43; }" + when_right + "return 42;");
  }
  static std::string writes(const std::string& file, const std::string& text) {
    return "fputs(\"" + text + "\", fopen(\"" + file + "\", \"w\"));";
  }
  static std::string wrong_on(int number) { return printer("2 * a + (a == " + std::to_string(number) + ")"); }
};

}  // namespace gavel::test
