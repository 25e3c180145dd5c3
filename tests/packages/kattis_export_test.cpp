// An exported package must work on the system that it is meant for.

#include "tests/packages/fixture.hpp"

namespace gavel::test {
namespace {

class KattisExport : public Problems {
 protected:
  void write_problem(const std::string& folder, const std::string& keys,
                     const std::string& reference = "right.c") {
    write(folder + "/right.c", printer("2 * a"));
    write(folder + "/gavel.yaml", "name: Double\nreference: " + reference +
                                      "\ntests: {sample: {text: '1'}, a: {text: '2'}}\n" + keys);
  }
  Outcome convert(const std::string& format, const std::string& folder = "source",
                  const std::string& target = "p") const {
    return gavel({"convert", folder, "--to", format, "--out", target});
  }
  static std::string taking(const std::string& seconds) {
    return "#include <time.h>\n" +
           reader("while (a == 2 && clock() < " + seconds + R"( * CLOCKS_PER_SEC); printf("%ld\n", 2 * a);)");
  }
};

TEST_F(KattisExport, ASolutionThatWouldFailThereIsNamedAndLeftOut) {
  write_problem("source", "solutions: {old.cpp: AC}\n");
  write("source/old.cpp", printer("2 * a") + "static_assert(__cplusplus <= 202002L);\n");
  EXPECT_THAT(convert("kattis-legacy").out,
              HasSubstr("the solution old.cpp, which gets CE as the format's tools run it"));
  expect_verified();
  write_problem("source", "", "old.cpp");
  EXPECT_THAT(convert("kattis", "source", "q").err, HasSubstr("would have no accepted submission"));
  EXPECT_FALSE(fs::exists(path("q")));
}

TEST_F(KattisExport, AMarginThatDoesNotHoldIsLoweredAndNamed) {
  write_problem("source", "time_limit: 0.5s\nsolutions: {slow.c: AC}\n");
  write("source/slow.c", taking("0.27"));
  EXPECT_THAT(convert("kattis").out, HasSubstr("the solution slow.c takes"));
  expect_verified();
}

TEST_F(KattisExport, AJavaFileIsNamedForTheClassThatStartsIt) {
  write_problem("source", "solutions: {fast.java: AC}\n");
  write("source/fast.java",
        "class Solution { public static void main(String[] a) { System.out.println(2 * new "
        "java.util.Scanner(System.in).nextInt()); } }\n");
  ASSERT_EQ(convert("kattis").status, 0);
  EXPECT_TRUE(fs::exists(path("p/submissions/accepted/fast/Solution.java")));
  EXPECT_THAT(read("p/submissions/submissions.yaml"), HasSubstr(R"(entrypoint: "Solution")"));
}

TEST_F(KattisExport, TwoProblemsOfOneNameGetTwoIdentifiersThatLast) {
  const auto metadata = [&](const std::string& folder, const std::string& keys, const std::string& target) {
    write_problem(folder, keys);
    EXPECT_EQ(convert("kattis", folder, target).status, 0);
    return read(target + "/problem.yaml");
  };
  const std::string easy = metadata("easy", "", "one");
  EXPECT_NE(metadata("hard", "", "two"), easy);
  write("easy/wrong.c", printer("a"));
  EXPECT_EQ(metadata("easy", "solutions: {wrong.c: WA}\n", "three"), easy);
}

}  // namespace
}  // namespace gavel::test
