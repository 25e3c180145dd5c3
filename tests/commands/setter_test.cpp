// gavel.yaml, gen and verify.

#include "tests/commands/sum_problem.hpp"

namespace gavel::test {
namespace {

using Configuration = SumProblem;

TEST_F(Configuration, AMistakeIsNamedWithItsPlace) {
  for (const auto& [yaml, message] : std::vector<std::pair<std::string, std::string>>{
           {"timelimit: 1s\n", "1:1: unknown key 'timelimit'; did you mean 'time_limit'?"},
           {"name: a\nname: b\n", "2:1: "},
           {"time_limit: fast\n", "1:13: 'fast' is not a time"},
           {"reference: rigth.c\n", "1:12: there is no file 'rigth.c'; did you mean 'right.c'?"},
           {"input: |\n  int n 1..9\n  int a[m] 1..9\n", "3:9: "},
           {"solutions: {right.c: OK}\n", "1:22: "},
           {"checker: float:x\n", "1:10: "},
           {"standard: c++71\ntests: {a: {text: x}}\n", "1:11: unknown standard"},
           {"tests: {a: {random: {n: 1}}}\n", "1:13: 'random' needs a description"},
           {"input: int n 1..9\ntests: {a: {random: {m: 1}}}\n", "2:"},
           {"tests: {a: {files: none/*.in}}\n", "1:20: no file matches"},
           {"tests: {a: {text: x, count: 2}}\n", "1:29: 'count' applies only to"},
           {"tests: {a: {text: x, run: ones.c}}\n", "1:22: a test has both"},
           {"tests: {../a: {text: x}}\n", "1:9: '../a' cannot name a test"},
           {"tests: {a: {run: [ones.c], count: 2}, a-01: {text: x}}\n", "1:39: two tests are named"},
           {"input: int n 1..9\ngroups: {a: {points: 1, where: k < 3}}\n", "2:32: "}}) {
    write("sum/gavel.yaml", yaml);
    const Outcome outcome = gavel({"verify", "sum"});
    EXPECT_EQ(outcome.status, 2) << yaml;
    EXPECT_THAT(outcome.err, testing::StartsWith("sum/gavel.yaml:" + message)) << yaml;
  }
}

using Gen = SumProblem;

TEST_F(Gen, WritesTheSameBytesForAnyJobsAndWhateverElseIsAdded) {
  use_empty_cache();
  ASSERT_EQ(gavel({"gen", "sum", "--out", "one", "--jobs", "1"}).status, 0);
  fs::remove_all(top / "cache");
  std::string yaml = read("sum/gavel.yaml");
  write("sum/gavel.yaml", yaml.insert(yaml.find("  sample"), "  first: {cases: edge}\n"));
  ASSERT_EQ(gavel({"gen", "sum", "--out", "four", "--jobs", "4"}).status, 0);
  int files = 0;
  for (const fs::path& file : fs::directory_iterator(path("one"))) {
    EXPECT_EQ(read(file), read("four" / file.filename())) << file;
    ++files;
  }
  EXPECT_EQ(files, 10);
  EXPECT_EQ(read("one/sample-1.ans"), "3\n");
  EXPECT_NE(read("one/large-01.in"), read("one/large-02.in"));
}

TEST_F(Gen, ReplacesItsOwnFilesAndNoOthers) {
  ASSERT_EQ(gavel({"gen", "sum", "--out", "out"}).status, 0);
  write("sum/samples/1.in", "2\n2 1\n");
  ASSERT_EQ(gavel({"gen", "sum", "--out", "out"}).status, 0);
  EXPECT_EQ(read("out/sample-1.in"), "2\n2 1\n");

  write("out/ones-02.ans", "mine");
  fs::remove(path("out/large-01.in"));
  const Outcome outcome = gavel({"gen", "sum", "--out", "out"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("out/ones-02.ans"));
  EXPECT_EQ(read("out/ones-02.ans"), "mine");
  EXPECT_FALSE(fs::exists(path("out/large-01.in")));
}

TEST_F(Gen, AnInvalidTestIsAFinding) {
  configure("", "  long: {run: [ones.c, 1001]}\n");
  const Outcome outcome = gavel({"gen", "sum", "--out", "out"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("long.in:1:1: n is 1001"));
  EXPECT_FALSE(fs::exists(path("out")));
}

TEST_F(Gen, PrintsOneSample) {
  const Words arguments{"gen", "--input", kInput, "--set", "n=3", "--set", "a=7", "--seed", "1"};
  EXPECT_EQ(gavel(arguments).out, "3\n7 7 7\n");
}

class Verify : public SumProblem {
 protected:
  /// The errors, if the status says that there are some.
  std::string errors() const {
    const Outcome outcome = gavel({"verify", "sum", "--json"});
    EXPECT_EQ(outcome.status, outcome.json()["ok"].is_true() ? 0 : 1);
    return outcome.json()["errors"].dump();
  }
};

TEST_F(Verify, EachSolutionMustGetItsVerdict) {
  configure("solutions: {overflows.c: [WA, RE]}\n");
  EXPECT_EQ(errors(), "[]");
  EXPECT_THAT(gavel({"verify", "sum"}).out, HasSubstr("reused"));
  configure("solutions: {overflows.c: AC}\n");
  EXPECT_THAT(errors(), AllOf(HasSubstr("overflows.c"), HasSubstr("large-01")));
}

TEST_F(Verify, TheNaiveSolverMayBeSlowButNotWrong) {
  write("sum/slow.c", solution("if (n > 5) spin();"));
  configure("naive: slow.c\n");
  EXPECT_EQ(errors(), "[]");
  write("sum/slow.c", solution("if (n > 5) spin(); sum += n == 5;"));
  EXPECT_THAT(errors(), HasSubstr("test ones-01"));
}

TEST_F(Verify, ASampleMustMatchTheReference) {
  write("sum/samples/1.ans", "4\n");
  EXPECT_THAT(errors(), HasSubstr("sample-1"));
}

TEST_F(Verify, AGeneratorMustFollowItsSeedAlone) {
  use_empty_cache();
  write("sum/ones.c",
        "#include <stdio.h>\n#include <time.h>\nint main(void) { printf(\"1\\n%ld\\n\", time(0) % 1000); }");
  EXPECT_THAT(errors(), HasSubstr("not reproducible"));
  write("sum/ones.c", "#include <stdio.h>\nint main(void) { puts(\"1\\n1\"); }");
  EXPECT_THAT(gavel({"verify", "sum"}).out, HasSubstr("ignores its seed"));
}

TEST_F(Verify, EveryExampleProblemPasses) {
  Words arguments{"verify"};
  for (const fs::path& problem : fs::directory_iterator(source_path("problems")))
    arguments.push_back(problem);
  const Outcome outcome = gavel(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.all();
}

}  // namespace
}  // namespace gavel::test
