#include "judge/grading/test_file.hpp"
#include "tests/packages/fixture.hpp"

namespace gavel::test {
namespace {

class MakingTests : public Problems {
 protected:
  static std::string byte_counter() {
    return program(R"(while (getchar() != EOF) ++a; printf("%ld\n", a);)");
  }

  /// Judges a program that prints nothing, which must not get a verdict.
  void expect_refused(const std::string& words) const {
    write("silent.c", program(""));
    const Outcome outcome = gavel({"judge", "p", "silent.c"});
    EXPECT_EQ(outcome.status, 2) << outcome.all();
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
};

TEST_F(MakingTests, ExactBytesReachTheSolutionFromEverySource) {
  write("p/file.in", "\xEF\xBB\xBFx\r\n");
  write("p/file.ans", "6");
  write("p/gen.c", program(R"(printf("x\r\ny");)"));
  write("p/count.c", byte_counter());
  write("p/gavel.yaml",
        "reference: count.c\nkeep_answers: true\n"
        "tests: {a: {files: file.in}, b: {text: ab, answer: '2'}, c: {run: gen.c}}\n");
  ASSERT_EQ(gavel({"gen", "p", "--out", "clean"}).status, 0);
  EXPECT_EQ(read("clean/a.in") + read("clean/b.in") + read("clean/c.in"), "x\nab\nx\ny\n");
  EXPECT_EQ(verdict_of(byte_counter()), "WA");
  EXPECT_EQ(judged(byte_counter(), {"--exact-bytes"})["verdict"].text(), "AC");

  ASSERT_EQ(gavel({"convert", "p", "--to", "gavel", "--out", "q", "--exact-bytes", "--trust-checker"}).status,
            0);
  EXPECT_THAT(read("q/gavel.yaml"), HasSubstr("trust_checker: true"));
  ASSERT_EQ(gavel({"gen", "q", "--out", "exact"}).status, 0);
  EXPECT_EQ(read("exact/a.in") + read("exact/a.ans") + read("exact/b.in") + read("exact/c.in"),
            "\xEF\xBB\xBFx\r\n6abx\r\ny");
  EXPECT_THAT(gavel({"convert", "q", "--to", "kattis", "--out", "r"}).out,
              testing::AllOf(HasSubstr("exact_bytes"), HasSubstr("trust_checker")));
}

TEST_F(MakingTests, SampledInputsFollowTheValidatorsArguments) {
  write("p/right.c", printer("a"));
  write("p/multiple.c", reader("return a % atol(argv[1]) != 0;"));
  for (const int factor : {2, 3}) {
    const std::string folder = std::to_string(factor);
    write("p/gavel.yaml",
          "input: int a 1..1000\nvalidator: multiple.c\nreference: right.c\n"
          "tests: {r: {random: {}, count: 3}}\nvalidator_args: " +
              folder);
    ASSERT_EQ(gavel({"gen", "p", "--out", folder}).status, 0);
    for (const char* name : {"/r-01.in", "/r-02.in", "/r-03.in"})
      EXPECT_EQ(std::stoi(read(folder + name)) % factor, 0);
  }
}

TEST_F(MakingTests, AReferenceThatPrintsNothingIsRefused) {
  write("p/gavel.yaml", "reference: right.c\ntests: {a: {text: '1'}}");
  write("p/right.c", program(R"(fputs("2", fopen("task.out", "w"));)"));
  expect_refused("printed nothing on test a, but wrote the file task.out");
  write("p/right.c", program(""));
  expect_refused("the reference prints nothing on any test");
  write("p/right.c", program(R"(puts("");)"));
  expect_refused("the reference prints nothing on any test");
}

TEST_F(MakingTests, AReferenceMayKeepALogAndHaveNothingToPrintOnSomeTests) {
  write("p/gavel.yaml", "reference: right.py\ntests: {a: {text: '1'}, b: {text: '2'}}");
  write("p/right.py", "open('log.txt', 'w').write('started')\nif input() == '2': print(2)\n");
  EXPECT_EQ(gavel({"verify", "p"}).status, 0);
}

TEST_F(MakingTests, AGeneratorThatPrintsNothingIsRefused) {
  write("p/gavel.yaml", "reference: right.c\ntests: {a: {run: gen.c}}");
  write("p/right.c", printer("a"));
  write("p/gen.c", program(R"(fputs("2", fopen("input.txt", "w"));)"));
  expect_refused("gen.c printed nothing, but wrote the file input.txt");
  write("p/gen.c", program(""));
  expect_refused("gen.c printed nothing");
}

TEST_F(MakingTests, AFileThatChangesAfterItWasHashedIsNotUsed) {
  const Cache cache(top / "own cache", mib(1));
  write("a.in", "1\r\n");
  const TestFile file = LazyTestFile(cache, path("a.in"), false).file();
  EXPECT_TRUE(file.cleaned);
  write("a.in", "1\n");
  EXPECT_EQ(file.load(cache).view(), "1\n");
  write("a.in", "12345\n");
  EXPECT_THROW(file.load(cache), UserError);
}

}  // namespace
}  // namespace gavel::test
