#include "judge/cache/hash.hpp"
#include "tests/packages/fixture.hpp"

namespace gavel::test {
namespace {

/// The problem "double the number", beside a folder of common headers.
class LibraryChecker : public Problems {
 protected:
  LibraryChecker() {
    write("common/random.h", "#pragma once\ninline long draw(long seed) { return seed + 5; }\n");
    write("p/lib/more.hpp", "#include \"random.h\"\n");
    write("p/params.h", "#error left from an earlier run\n");
    write("p/gen/random.cpp",
          "#include \"../lib/more.hpp\"\n#include \"random.h\"\n#include \"../params.h\"\n" +
              program("printf(\"%lld\\n\", draw(atol(argv[1])) * SCALE + (int)(HALF / 2 * 2));"));
    write("p/gen/example_00.in", "3");
    write("p/sol/correct.cpp", printer("2 * a"));
    write("p/sol/odd.cpp", printer("a == 61 ? 0 : 2 * a"));
    write("p/verifier.cpp", "#include \"params.h\"\n" + reader("return a > 7 * SCALE;"));
    write("p/checker.cpp",
          program("char rest; fscanf(fopen(argv[3], \"r\"), \"%ld\", &b);"
                  "return fscanf(fopen(argv[2], \"r\"), \"%ld %c\", &a, &rest) != 1 || a != b;"));
    write_info("expect = 'WA'");
    write_hashes("102\n");
  }

  void write_info(const std::string& of_solution) const {
    write("p/info.toml",
          "title = 'Twice'\ntimelimit = 2.0\n[[tests]]\nname = 'example.in'\nnumber = 1\n[[tests]]\nname = "
          "'random.cpp'\n"
          "number = 2\n[[solutions]]\nname = 'odd.cpp'\n" +
              of_solution + "\n[params]\nSCALE = 1_0\nHALF = 1.0\n");
  }

  void write_hashes(const std::string& second_answer, const std::string& more = "") const {
    std::string entries = more;
    for (const auto& [name, text] : std::map<std::string, std::string>{{"example_00.in", "3"},
                                                                       {"example_00.out", "6\n"},
                                                                       {"random_00.in", "51\n"},
                                                                       {"random_00.out", second_answer},
                                                                       {"random_01.in", "61\n"},
                                                                       {"random_01.out", "122\n"}})
      entries += (entries.empty() ? "\"" : ",\n\"") + name + "\": \"" + hash_of(text) + "\"";
    write("p/hash.json", "{" + entries + "}");
  }
};

TEST_F(LibraryChecker, TestsAreMadeWithTheParametersAndCommonHeadersAndMustHaveTheirHashes) {
  expect_verified();
  EXPECT_EQ(judged(printer("a == 51 ? 0 : 2 * a"))["message"].text().substr(0, 14), "test random_00");
  write_hashes("102\n", R"("gone_00.in": "0")");
  expect_unverified(1, "has no test that makes gone_00.in");
  write_hashes("103\n");
  expect_unverified(1, "the answer of test random_00 has the hash " + hash_of("102\n"));
  EXPECT_EQ(gavel({"judge", "p", "submission.c"}).status, 2);
  write("p/gen/example_00.in", "3\n");
  expect_unverified(1, "the input of test example_00 has the hash");
}

TEST_F(LibraryChecker, SolutionGetsOnlyWhatIsExpectedOrAllowed) {
  write_info("allow_wa = true");
  expect_verified();
  write_info("allow_tle = true");
  expect_unverified(1, "should get only AC or TLE");
  write_info("allow_wa = true\nexpect = 'RE'");
  expect_unverified(1, "should get RE");
  write_info("");
  expect_unverified(1, "should get AC");
}

TEST_F(LibraryChecker, FunctionIsLinkedWithTheGrader) {
  write("p/grader/solve.hpp", "long solve(long);\n");
  write("p/grader/grader.cpp", "#include \"solve.hpp\"\n#include \"random.h\"\n" + printer("solve(a)"));
  write("p/sol/odd.cpp", "#include \"solve.hpp\"\nlong solve(long a) { return 2 * a; }\n");
  write_info("function = true");
  expect_verified();
}

TEST_F(LibraryChecker, MistakeIsNamedWithItsPlace) {
  write_info("expect = 'MLE'");
  expect_unverified(2, "info.toml:11:10: unknown verdict 'MLE'");
  write_info("expect = ");
  expect_unverified(2, "info.toml:11:10: this is not TOML");
  write_info("expect = 'WA'\nallow_tel = true");
  expect_unverified(0, "info.toml:12:1: unknown key 'allow_tel'");
}

}  // namespace
}  // namespace gavel::test
