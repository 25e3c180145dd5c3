#include <algorithm>
#include <array>

#include "tests/strength/search_workspace.hpp"

namespace gavel::test {
namespace {

/// The problem in "p": say whether the sum of an array is 100.
class Harden : public SearchWorkspace {
 protected:
  static constexpr const char* kArray = "input: 'int n 1..3000; int a[n] 1..60'\nreference: right.c\n";

  Harden() { write("p/right.c", sum_is("== 100")); }

  static std::string sum_is(const std::string& test) {
    return program(R"(long n; scanf("%ld", &n); while (n-- > 0) { scanf("%ld", &x); y += x; } puts(y )" +
                   test + R"( ? "YES" : "NO");)");
  }

  /// Makes the tests until the condition holds of the result, with more time on a slow machine.
  template <typename Condition>
  Value harden_until(Words options, const Condition& holds) const {
    const std::string before = read("p/gavel.yaml");
    options.insert(options.begin(), {"harden", "p", "--seed", "1", "--json"});
    for (int seconds = 1;; seconds *= 3) {
      Words words = options;
      words.push_back("--time=" + std::to_string(seconds) + "s");
      const Outcome outcome = gavel(words);
      if ((outcome.status < 2 && holds(outcome.json())) || seconds > 30) return outcome.json();
      write("p/gavel.yaml", before);
      fs::remove_all(path("p/found"));
    }
  }

  static bool has_test_for(const Value& result, const std::string& purpose) {
    return result["tests"].dump().find(purpose) != std::string::npos;
  }
};

TEST_F(Harden, SavedTestsAreValidSayWhatTheyAreForAndRejectUnseenPrograms) {
  write("p/gavel.yaml", std::string("# Mine.\n") + kArray);
  const auto rejects_unseen = [&] {
    const std::array tests{">= 100", "<= 100", "== 101", "== 100 || y > 170000"};
    return std::ranges::all_of(tests, [&](const char* test) {
      write("wrong.c", sum_is(test));
      return gavel({"judge", "p", "wrong.c"}).status == 1;
    });
  };
  const Value result = harden_until({"--save", "--most", "20"}, [&](const Value& one) {
    return one["killed"].number() >= 3 && has_test_for(one, "3,001 values") && rejects_unseen();
  });
  EXPECT_TRUE(rejects_unseen());
  EXPECT_LE(result["tests"].items().size(), 20U);
  EXPECT_GT(result["branches"].number(), 0);
  EXPECT_THAT(read("p/gavel.yaml"),
              testing::StartsWith(std::string("# Mine.\n") + kArray + "tests:\n  hard-01: "));
  EXPECT_THAT(read("p/gavel.yaml"), HasSubstr("rejects "));
  const Outcome verified = gavel({"verify", "p", "--json"});
  EXPECT_EQ(verified.status, 0) << verified.all();
  EXPECT_EQ(verified.json()["problems"][0]["tests"].number(), result["tests"].items().size());
}

TEST_F(Harden, WithoutSaveNothingIsWrittenAndExistingTestsCountTowardsTheMost) {
  const std::string problem = std::string(kArray) + "tests:\n  small: {random: {n: 1..3}, count: 4}\n";
  write("p/gavel.yaml", problem);
  const Value result =
      harden_until({"--most", "7"}, [](const Value& one) { return one["tests"].items().size() == 3; });
  EXPECT_EQ(result["existing"].number(), 4);
  EXPECT_EQ(result["tests"].items().size(), 3U);
  EXPECT_EQ(read("p/gavel.yaml"), problem);
  EXPECT_EQ(std::distance(fs::directory_iterator(path("p")), {}), 2);
}

TEST_F(Harden, EveryGroupGetsTestsAndAListedWrongSolutionIsRejected) {
  write("p/rare.c", sum_is("== 100 || y == 777"));
  write("p/gavel.yaml",
        std::string(kArray) +
            "solutions: {rare.c: WA}\ngroups:\n  ones: {points: 40, where: a == 1}\n  all: {points: 60}\n");
  const Value result =
      harden_until({"--save"}, [](const Value& one) { return one["unrejected"].items().empty(); });
  EXPECT_TRUE(has_test_for(result, "rejects rare.c"));
  EXPECT_TRUE(has_test_for(result, "[\"ones\"]"));
  const Outcome verified = gavel({"verify", "p"});
  EXPECT_EQ(verified.status, 0) << verified.all();
}

TEST_F(Harden, IndependentCasesArePackedAndTheRowsOfAListAreNot) {
  const std::string rows = "input: 'int t 1..500; repeat t { int x 1..10^9 }'\nreference: right.c\n";
  write("p/gavel.yaml", rows);
  write("p/right.c",
        program(R"(for (scanf("%ld", &y); y > 0; --y) { scanf("%ld", &x); printf("%ld\n", x % 7); })"));
  const auto packs = [](const Value& one) { return has_test_for(one, "packs "); };
  EXPECT_TRUE(packs(harden_until({}, packs)));
  write("p/right.c",
        program(
            R"(long n; for (scanf("%ld", &n); n > 0; --n) { scanf("%ld", &x); printf("%ld\n", y += x); })"));
  EXPECT_FALSE(packs(harden_until({}, [](const Value&) { return true; })));
}

TEST_F(Harden, AReferenceThatCrashesOrThatTheNaiveSolverContradictsIsAFinding) {
  const auto has_fault = [](const Value& one) { return !one["faults"].items().empty(); };
  write("p/naive.c", sum_is("== 100 || y == 1"));
  write("p/gavel.yaml", std::string(kArray) + "naive: naive.c\n");
  EXPECT_EQ(harden_until({}, has_fault)["faults"][0]["input"].text(), "1\n1\n");
  write("p/gavel.yaml", kArray);
  write("p/right.c", sum_is("== 2 ? abort(), 0 : y == 100"));
  const auto is_shrunk = [&](const Value& one) {
    return has_fault(one) && one["faults"][0]["input"].text().size() == 4;
  };
  const Value fault = harden_until({}, is_shrunk)["faults"][0];
  EXPECT_EQ(fault["verdict"].text(), "RE");
  EXPECT_EQ(fault["input"].text(), "1\n2\n");
}

TEST_F(Harden, AGroupWhoseTestsHavePointsOfTheirOwnIsLeftAlone) {
  const std::string problem =
      std::string(kArray) +
      "tests:\n  one: {random: {n: 1}, points: 100}\ngroups:\n  all: {points: 100, scoring: sum}\n";
  write("p/gavel.yaml", problem);
  EXPECT_THAT(gavel({"harden", "p", "--save"}).err, HasSubstr("points must add up"));
  EXPECT_EQ(read("p/gavel.yaml"), problem);
}

TEST_F(Harden, FilesThatAPatternOfTheProblemTakesInAreNotListedTwice) {
  write("p/mine/1.in", "1\n5\n");
  write("p/gavel.yaml", std::string(kArray) + "tests:\n  all: {files: '*/*.in'}\n");
  const Value result = harden_until({"--save"}, [&](const Value&) { return fs::exists(path("p/found")); });
  EXPECT_EQ(gavel({"verify", "p", "--json"}).json()["problems"][0]["tests"].number(),
            result["tests"].items().size() + 1);
}

TEST_F(Harden, ItSaysWhatAProblemLacks) {
  write("p/gavel.yaml", "reference: right.c\n");
  EXPECT_THAT(gavel({"harden", "p"}).err, HasSubstr("needs a description"));
  write("p/gavel.yaml", "input: 'int n 1..9'\n");
  EXPECT_THAT(gavel({"harden", "p"}).err, HasSubstr("needs a right solution"));
}

TEST_F(Harden, VerifyWarnsOfLargeTestsWithOneAnswerAndOfAMissingKindOfQuery) {
  write("p/gavel.yaml", std::string(kArray) + "tests:\n  large: {random: {n: max}, count: 3}\n");
  EXPECT_THAT(gavel({"verify", "p"}).all(), HasSubstr("all 3 large tests have the same answer, NO"));
  write("p/gavel.yaml",
        "input: 'int q 1..2; repeat q { choice op { add int x 1..2; pop } }'\nreference: right.c\n"
        "tests:\n  one: {text: \"2\\nadd 1\\nadd 2\\n\"}\n");
  const std::string said = gavel({"verify", "p"}).all();
  EXPECT_THAT(said, HasSubstr("no test has a line of the kind op = pop"));
  EXPECT_THAT(said, Not(HasSubstr("op = add")));
}

TEST_F(Harden, ProfileUsesTheProblemsGeneratorWhereTheValidatorRefusesSamples) {
  write("p/ones.c",
        program(R"(x = atol(argv[1] + 2); printf("%ld\n", x); while (x-- > 0) printf(x ? "7 " : "7\n");)"));
  write("p/sevens.c",
        program(R"(for (scanf("%ld", &y); y > 0; --y) { scanf("%ld", &x); if (x != 7) return 1; })"));
  write("p/gavel.yaml", std::string(kArray) + "validator: sevens.c\ntests:\n  made: {run: [ones.c, n=50]}\n");
  const Outcome outcome = gavel({"profile", "p", "p/right.c", "--time", "1s", "--json"});
  EXPECT_THAT(outcome.json()["curves"].dump(), HasSubstr("ones.c n=3000"));
}

}  // namespace
}  // namespace gavel::test
