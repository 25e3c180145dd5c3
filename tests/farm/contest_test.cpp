#include "tests/farm/farm.hpp"

namespace gavel::test {
namespace {

TEST_F(Farm, AContestIsJudgedWithItsSharedSettingsAndCanBeCollectedLater) {
  write("hw/contest.yaml", "settings: {checker: prompts}\n");
  write("hw/one/gavel.yaml", "tests: {sample: {text: 1 5, answer: 5}}\n");
  write("hw/two/gavel.yaml", "tests: {sample: {text: 1 5, answer: 6}}\n");
  write("class/ann/one.c", solution("printf(\"The sum is \");"));
  write("class/ann/two.c", "#include \"more.h\"\n" + solution("sum += MORE;"));
  write("class/ann/more.h", "#define MORE 1\n");
  write("class/bob/two.c", solution());
  const Outcome queued = gavel({"judge", "hw", "class", "--farm", url, "--detach", "--json"});
  ASSERT_EQ(queued.json()["batches"].items().size(), 2) << queued.all();
  start_worker("one");
  const Outcome outcome = gavel({"judge", "hw", "class", "--farm", url, "--resume", "--json"});
  const Value students = outcome.json()["students"];
  EXPECT_EQ(students[0]["score"].number(), 200) << outcome.all();
  EXPECT_EQ(students[0]["problems"][1]["submission"]["worker"].text(), "one");
  EXPECT_EQ(students[1]["problems"][1]["verdict"].text(), "WA");
  EXPECT_EQ(sql("SELECT count(*) FROM gavel.batches"), "2");
}

}  // namespace
}  // namespace gavel::test
