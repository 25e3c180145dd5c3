#include "tests/contests/assignment.hpp"

namespace gavel::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::StartsWith;

class ContestFolder : public Assignment {
 protected:
  static constexpr const char* kUuid = "0a1b2c3d-0000-4000-8000-0123456789ab";

  ContestFolder() {
    add_to("sum", "reference: sum.c\n");
    add_to("max", "reference: max.c\n");
    write("hw/sum/sum.c", sum);
    write("hw/max/max.c", max);
  }

  void add_to(const std::string& problem, const std::string& lines) const {
    write("hw/" + problem + "/gavel.yaml", read("hw/" + problem + "/gavel.yaml") + lines);
  }

  /// "FOLDER LIMIT" for each problem that `verify` finds.
  Words limits_in(const std::string& contest) const {
    const Outcome outcome = gavel({"verify", contest, "--json"});
    EXPECT_EQ(outcome.status, 0) << outcome.all();
    Words found;
    for (const Value& problem : outcome.json()["problems"].items())
      found.push_back(fs::path(problem["path"].text()).filename().string() + " " +
                      std::to_string(static_cast<int>(problem["time_limit_ms"].number())));
    return found;
  }

  std::string refusal_of(const std::string& yaml) const {
    write("hw/contest.yaml", yaml);
    const Outcome outcome = gavel({"verify", "hw"});
    EXPECT_EQ(outcome.status, 2) << yaml;
    return outcome.err;
  }
};

TEST_F(ContestFolder, VerifyStartsWithOneOverviewAndGoesOnPastABrokenProblem) {
  write("hw/contest.yaml", "title: Week 1\nproblems: [sum, broken, max]\n");
  write("hw/broken/gavel.yaml", "tset: 1\n");
  const Outcome outcome = gavel({"verify", "hw"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, AllOf(StartsWith("Week 1: 2 of 3 problems OK; FAILED: broken\n"),
                                 HasSubstr("  C  max "), HasSubstr("unknown key 'tset'")));
}

TEST_F(ContestFolder, SharedSettingsHoldWhereverAProblemIsOpenedUnlessItHasItsOwn) {
  write("hw/contest.yaml", "settings: {time_limit: 7s, checker: prompts}\n");
  add_to("max", "time_limit: 3s\n");
  EXPECT_THAT(limits_in("hw"), ElementsAre("max 3000", "sum 7000"));
  EXPECT_THAT(limits_in("hw/sum/"), ElementsAre(testing::EndsWith(" 7000")));
  zip("hw.zip", "hw");
  EXPECT_THAT(limits_in("hw.zip"), ElementsAre("max 3000", "sum 7000"));
  write("asks.py", "print('The sum is', sum(map(int, input('Two numbers? ').split())))\n");
  EXPECT_EQ(gavel({"judge", "hw/sum", "asks.py"}).status, 0);
}

TEST_F(ContestFolder, MistakesInItsFileAreNamed) {
  EXPECT_THAT(refusal_of("dedline: 2026-10-01\n"),
              HasSubstr("contest.yaml:1:1: unknown key 'dedline'; did you mean 'deadline'?"));
  EXPECT_THAT(refusal_of("deadline: 01/02/2026\n"), HasSubstr("is not a date and time"));
  EXPECT_THAT(refusal_of("deadline: 2026-02-30\n"), HasSubstr("is not a date and time"));
  EXPECT_THAT(refusal_of("deadline: 2026-10-01T10:00:00Z\n"), HasSubstr("no time zone"));
  EXPECT_THAT(refusal_of("problems: [summ]\n"), HasSubstr("did you mean 'sum'?"));
  EXPECT_THAT(refusal_of("problems: [sum, sum]\n"), HasSubstr("listed twice"));
  EXPECT_THAT(refusal_of("problems: {sum: {letter: B}, max: {letter: B}}\n"),
              HasSubstr("two problems have the letter B"));
  EXPECT_THAT(refusal_of("problems: {sum: {weight: -1}}\n"), HasSubstr("a weight must"));
  EXPECT_THAT(refusal_of("time_limit: 1s\n"), HasSubstr("put it under 'settings'"));
  EXPECT_THAT(refusal_of("settings: {reference: a.c}\n"), HasSubstr("unknown key 'reference'"));
  write("hw/contest.yaml", "problems: [sum]\n");
  EXPECT_THAT(gavel({"verify", "hw"}).err, HasSubstr("hw/max: this problem is not in the contest's list"));
}

TEST_F(ContestFolder, AProblemInAZippedContestCannotReachOutOfIt) {
  write("outside.in", "1 2\n");
  write("hw/sum/gavel.yaml", "reference: sum.c\ntests: {a: {files: '" + (top / "x.in").string() + "'}}\n");
  fs::copy_file(path("outside.in"), top / "x.in");
  zip("hw.zip", "hw");
  EXPECT_THAT(gavel({"verify", "hw.zip"}).out, HasSubstr("leads out of the package"));
}

TEST_F(ContestFolder, TheIcpcsFilesGiveTheOrderAndTheLetters) {
  write(
      "hw/contest.yaml",
      "id: x\nname: Finals\nstart_time: 2023-01-01T12:00:00Z\nsubtitle:\ntestsession: False\nlicense: cc0\n");
  write("hw/problems.yaml",
        "- {id: sum, label: P, rgb: '#ff0000', name: {en: Sum}}\n- {id: max, label: Q}\n");
  EXPECT_THAT(gavel({"verify", "hw"}).out,
              AllOf(StartsWith("Finals: 2 of 2"), testing::ContainsRegex("P  sum .*Q  max ")));
}

TEST_F(ContestFolder, CreditsAndTheUuidSurviveEveryConversion) {
  write("hw/contest.yaml", "settings: {license: CC-BY-SA-4.0, source: Spring, author: Nobody}\n");
  add_to("sum",
         std::string("author: [Ada, Bo]\nsource_url: https://example.org\nattachments: sum.c\nuuid: ") +
             kUuid + "\n");
  std::string from = "hw/sum";
  for (const std::string format : {"kattis", "gavel", "kattis-legacy"}) {
    const Outcome outcome = gavel({"convert", std::exchange(from, format), "--to", format, "--out", format});
    ASSERT_EQ(outcome.status, 0) << outcome.all();
  }
  EXPECT_THAT(
      read("kattis-legacy/problem.yaml"),
      AllOf(HasSubstr("author: \"Ada, Bo\""), HasSubstr("source: \"Spring\""), HasSubstr("license: cc by-sa"),
            HasSubstr("source_url: \"https://example.org\""), HasSubstr(kUuid)));
  EXPECT_EQ(read("kattis-legacy/attachments/sum.c"), sum);
  add_to("max", std::string("uuid: ") + kUuid + "\n");
  EXPECT_THAT(gavel({"verify", "hw"}).out, HasSubstr("has the same uuid as max"));
}

TEST_F(ContestFolder, DomjudgeGetsItsListsAndPackagesThatJudgeAlike) {
  fs::rename(path("hw/sum"), path("hw/Two-Sum"));
  write("hw/contest.yaml",
        "title: Finals\nduration: 2:00:00\nproblems: {Two-Sum: {color: '#ff0000'}, max: {}}\n");
  add_to("max", "time_limit: 1.5s\ngroups: {all: {points: 10}}\n");
  const Outcome outcome = gavel({"convert", "hw", "--to", "domjudge", "--out", "dj"});
  ASSERT_EQ(outcome.status, 0) << outcome.all();
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("a real 'start_time'"), HasSubstr("for max, the groups and their points")));
  EXPECT_THAT(read("dj/contest.yaml"),
              AllOf(HasSubstr("name: \"Finals\""), HasSubstr("duration: \"2:00:00\""),
                    HasSubstr("start_time: \"2037")));
  EXPECT_THAT(read("dj/problems.yaml"),
              StartsWith("- id: \"twosum\"\n  label: \"A\"\n  name: \"Two-Sum\"\n  rgb: \"#ff0000\"\n"));
  EXPECT_THAT(read("dj/max/problem.yaml"),
              AllOf(HasSubstr("type: pass-fail"), HasSubstr("validator_flags: \"case_sensitive\"")));
  EXPECT_THAT(limits_in("dj"), ElementsAre("twosum 2000", "max 1500"));
  EXPECT_EQ(gavel({"judge", "dj/max.zip", "hw/max/max.c"}).status, 0);
}

TEST_F(ContestFolder, ConvertingToGavelKeepsWhatTheMarksDependOn) {
  write("hw/contest.yaml",
        "deadline: 2026-10-01\nlate_credit: 0.25\nproblems: {sum: {weight: 2, aliases: [add]}, max: {}}\n");
  ASSERT_EQ(gavel({"convert", "hw", "--to", "gavel", "--out", "copy"}).status, 0);
  write("class/ann_LATE_1_2_add.c", sum);
  EXPECT_THAT(rows(gavel({"judge", "copy", "class", "--json"})), ElementsAre("ann: AC missing = 50"));
}

TEST_F(ContestFolder, ANewContestPassesVerifyAndOverwritesNothing) {
  ASSERT_EQ(gavel({"new", "spring", "--contest", "zebra", "01"}).status, 0);
  EXPECT_THAT(limits_in("spring"), ElementsAre("zebra 1000", "01 1000"));
  EXPECT_THAT(read("spring/01/gavel.yaml"),
              testing::ContainsRegex("uuid: [0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab]"));
  EXPECT_EQ(gavel({"new", "spring", "--contest", "a"}).status, 2);
  EXPECT_EQ(gavel({"new", "other", "--contest", "../a"}).status, 2);
}

}  // namespace
}  // namespace gavel::test
