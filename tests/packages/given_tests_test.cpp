// What `--tests` takes, and which folders are never taken for plain tests.

#include "tests/packages/fixture.hpp"

namespace gavel::test {
namespace {

class GivenTests : public Problems {
 protected:
  GivenTests() { write("s.c", printer("a == 2 ? 0 : 2 * a")); }

  void zip(const std::string& name) const {
    ASSERT_EQ(run({"python3", "-m", "zipfile", "-c", name + ".zip", name}).status, 0);
  }

  /// The name and the verdict of each test.
  std::string results_under(Words tests) const {
    tests.insert(tests.begin(), {"judge", "--all", "--json", "--tests"});
    tests.emplace_back("s.c");
    const Outcome outcome = gavel(tests);
    if (outcome.status > 1) return outcome.all();
    std::string text;
    for (const Value& test : outcome.json()["submissions"][0]["tests"].items())
      text += test["name"].text() + " " + test["verdict"].text() + "; ";
    return text;
  }
};

TEST_F(GivenTests, MayBeFoldersZipsOrFiles) {
  for (const int number : {1, 2, 10}) write_test("t/" + std::to_string(number), number);
  write("u/in/1.txt", "2\n");
  write("u/out/1.txt", "4\n");
  write("old/I.1", "1\n");
  write("old/O.1", "2\n");
  zip("t");
  EXPECT_EQ(results_under({"t.zip"}), "1 AC; 2 WA; 10 AC; ");
  EXPECT_EQ(results_under({"t/2.in"}), "2 WA; ");
  EXPECT_EQ(results_under({"t/1.ans", "t/1.in", "t/10.in"}), "1 AC; 10 AC; ");
  EXPECT_EQ(results_under({"u/in/1.txt"}), "1 WA; ");
  EXPECT_EQ(results_under({"old", "--tests", "u"}), "1 AC; u/1 WA; ");
  EXPECT_EQ(results_under({"old/I.1"}), "1 AC; ");
  EXPECT_THAT(results_under({"t/1.ans"}), HasSubstr("this looks like an answer"));
  EXPECT_THAT(results_under({"t/3.in"}), HasSubstr("there is no file 't/3.in'"));
}

TEST_F(GivenTests, AFormatThatIsNotReadIsRefusedByItsName) {
  const std::vector<Words> formats{{"TPS", "problem.json", R"({"name": "a", "type": "Batch"})"},
                                   {"sinol", "config.yml", "title: A\r\nsinol_task_id: abc\r\n"},
                                   {"pisek", "config", "[task]\nversion=v3\n"},
                                   {"UOJ", "problem.conf", "use_builtin_judger on\nn_tests 1\n"},
                                   {"SYZOJ", "data.yml", "subtasks: [{score: 100, cases: [1]}]\n"},
                                   {"Luogu", "config.yml", "1.in:\n  timeLimit: 1000\n  score: 30\n"},
                                   {"QDUOJ with a special judge", "info", R"({"spj": true})"},
                                   {"tcframe", "spec.cpp", "#include <tcframe/spec.hpp>\n"}};
  for (const Words& format : formats) {
    const std::string folder = "all/" + format[0];
    write(folder + "/" + format[1], format[2]);
    write_test(folder + "/tests/1", 1);
    zip(folder);
    for (const Words& command : {Words{"judge", folder, "s.c"},
                                 {"verify", folder},
                                 {"judge", folder + ".zip", "s.c"},
                                 {"judge", "--tests", folder, "s.c"},
                                 {"judge", "--tests", folder + ".zip", "s.c"}}) {
      const Outcome outcome = gavel(command);
      EXPECT_EQ(outcome.status, 2) << outcome.all();
      EXPECT_THAT(outcome.err, HasSubstr("does not read: " + format[0]));
    }
    EXPECT_THAT(gavel({"judge", folder + "/tests", "s.c"}).err,
                HasSubstr("part of a " + format[0] + " problem"));
  }
  EXPECT_EQ(gavel({"judge", "all", "s.c"}).status, 2);
  EXPECT_EQ(gavel({"judge", "--tests", "all", "s.c"}).status, 2);
  write("all/TPS/gavel.yaml", "time_limit: 1s\n");
  EXPECT_EQ(gavel({"judge", "all/TPS", "s.c"}).status, 0);
}

TEST_F(GivenTests, FilesThatOnlyHaveSuchNamesLeaveAFolderPlain) {
  write_test("p/1", 1);
  for (const char* name : {"problem.json", "config.yml", "config", "spec.cpp", "task.yaml"})
    write(std::string("p/") + name, "version: 3\n");
  EXPECT_EQ(verdict_of(printer("2 * a")), "AC");
}

TEST_F(GivenTests, SettingsAndCheckersThatAPlainFolderLeavesUnusedAreNamed) {
  write_test("p/1", 1);
  write("p/config.json", R"({"theme": "dark"})");
  EXPECT_EQ(gavel({"judge", "p", "s.c"}).err, "");
  write("p/check.c", program(R"(fscanf(fopen(argv[2], "r"), "%ld", &a); return a != 2;)"));
  EXPECT_THAT(gavel({"judge", "p", "s.c"}).err, HasSubstr("give --checker p/check.c"));
  EXPECT_EQ(gavel({"judge", "p", "s.c", "--checker", "p/check.c"}).err, "");
  EXPECT_THAT(gavel({"judge", "s.c", "--tests", "p"}).err, HasSubstr("give --checker p/check.c"));
  EXPECT_EQ(gavel({"judge", "s.c", "--tests", "p", "--checker", "p/check.c"}).err, "");
  for (const std::string name : {"init.yaml", "problem.yml", "Config.yaml", "task.yaml"}) {
    write("p/" + name, "time_limit: 1\n");
    EXPECT_THAT(gavel({"judge", "p", "s.c"}).err, HasSubstr(name + ": these settings are not read"));
  }
}

TEST_F(GivenTests, APackageIsNoPlainFolder) {
  write("k/problem.yaml", "name: Twice\n");
  write_test("k/data/secret/1", 1);
  EXPECT_THAT(results_under({"k"}), HasSubstr("this is a Kattis package"));
}

TEST_F(GivenTests, EachAttemptInADownloadFromBlackboardIsOneHandIn) {
  write_test("p/1", 1);
  for (const char* student : {"ann", "bob", "eve"})
    write(std::string("class/HW_") + student + "_attempt_2026-10-01-10-00-00.txt", "Name: a student\n");
  write("class/HW_ann_attempt_2026-10-01-10-00-00_a.c", printer("2 * a"));
  write("class/HW_bob_attempt_2026-10-01-10-00-00_b.c", "#include \"two.h\"\n" + printer("TWO * a"));
  write("class/HW_bob_attempt_2026-10-01-10-00-00_two.h", "#define TWO 2\n");
  std::string verdicts;
  for (const Value& row : gavel({"judge", "p", "class", "--json"}).json()["submissions"].items())
    verdicts += row["verdict"].text() + " ";
  EXPECT_EQ(verdicts, "AC AC CE ");
}

}  // namespace
}  // namespace gavel::test
