#include "tests/farm/farm.hpp"

namespace gavel::test {
namespace {

using testing::ElementsAre;

/// A farm as version 1 of the schema left it; version1/make-database made it. Batches 1 and 2 are finished, 3
/// has a leased job and two queued ones, and 4 is queued.
class OldFarm : public Farm {
 protected:
  void SetUp() override {
    Farm::SetUp();
    fs::remove_all(path("sum"));
    fs::copy(source_path("tests/farm/version1"), folder, fs::copy_options::recursive);
    sql(read("database.sql"));
  }

  static std::string here(const std::string& name) { return "/proc/self/cwd/" + name; }

  Outcome resume(const std::string& problem, Words options = {}) const {
    options.insert(options.begin(), {here(problem), here("in"), "--resume"});
    return judge(options);
  }

  std::string batches() const { return sql("select count(*) from gavel.batches"); }
};

TEST_F(OldFarm, FinishedBatchesAreCollectedWithTheirEvidence) {
  const Outcome first = resume("sum", {"--report", "report.html"});
  EXPECT_THAT(first.err, HasSubstr("upgraded from version 1"));
  EXPECT_THAT(marks(first), ElementsAre("broken.c CE 0", "overflows.c WA 30", "right.c AC 100"));
  EXPECT_EQ(first.json()["submissions"][2]["worker"].text(), "old");
  EXPECT_THAT(read("report.html"), HasSubstr("\"2015259014\""));

  // Version 1 ran test 10 before test 2.
  const Outcome second = resume("plain", {"--all"});
  EXPECT_THAT(second.err, Not(HasSubstr("upgraded")));
  const Value tests = second.json()["submissions"][1]["tests"];
  EXPECT_EQ(tests[0]["name"].text() + " " + tests[0]["verdict"].text(), "2 AC");
  EXPECT_EQ(tests[1]["name"].text() + " " + tests[1]["verdict"].text(), "10 WA");
  EXPECT_EQ(batches(), "4");
}

TEST_F(OldFarm, NewWorkersFinishItsLeasedAndQueuedJobs) {
  start_worker("new");
  const Outcome checked =
      resume("sum", {"--all", "--checker", here("low_bits.c"), "--time-limit", "4s", "--std", "c11"});
  EXPECT_THAT(marks(checked), ElementsAre("broken.c CE 0", "overflows.c AC 100", "right.c AC 100"));
  EXPECT_EQ(checked.json()["submissions"][0]["worker"].text(), "new");
  EXPECT_THAT(marks(resume("sum", {"--tests", here("plain"), "--checker", "lines"})),
              ElementsAre("broken.c CE 0", "overflows.c WA 30", "right.c AC 100"));
  EXPECT_EQ(batches(), "4");
  EXPECT_EQ(gavel({"farm", "--farm", url, "--purge", "--json"}).json()["purged"].number(), 4);
}

TEST_F(OldFarm, OtherOptionsOrFilesAreAnotherBatch) {
  const auto batch_for = [&](Words options) {
    options.emplace_back("--detach");
    return resume("sum", options).json()["batch"].number();
  };
  EXPECT_EQ(batch_for({}), 1);
  EXPECT_EQ(batch_for({"--all"}), 5);
  EXPECT_EQ(batch_for({"--checker", "lines"}), 6);
  EXPECT_EQ(batch_for({"--tests", here("plain")}), 7);
  EXPECT_EQ(batch_for({"--files", "sum"}), 8);
  write("in/broken.c", solution());
  EXPECT_EQ(batch_for({}), 9);
}

TEST_F(OldFarm, AGavelThatWasRunningDuringTheUpgradeIsToldSo) {
  EXPECT_EQ(gavel({"farm", "--farm", url}).status, 0);
  // These are the statements of version 1, whose sessions state no version.
  for (const char* call :
       {"claim('old', '10s', true)", "finish(7, 1, '')", "beat('old', 1, '10s', '{}', '{}')", "abandon()",
        "open_batch('', '', '', '', '{}')"})
    EXPECT_THAT(error_of(std::string("select gavel.") + call), HasSubstr("now has version 2 of the schema"));
}

TEST_F(OldFarm, UpgradingGivesTheSchemaThatANewFarmHas) {
  const auto schema = [&] {
    EXPECT_EQ(gavel({"farm", "--farm", url}).status, 0);
    return sql(
        "select string_agg(part, E'\\n' order by part) from ("
        "select concat_ws(' ', table_name, column_name, data_type, column_default, is_nullable) "
        "from information_schema.columns where table_schema = 'gavel' union all "
        "select indexdef from pg_indexes where schemaname = 'gavel' union all "
        "select pg_get_functiondef(oid) from pg_proc where pronamespace = 'gavel'::regnamespace) parts "
        "(part)");
  };
  const std::string upgraded = schema();
  sql("set client_min_messages = warning; drop schema gavel cascade");
  EXPECT_EQ(schema(), upgraded);
  EXPECT_THAT(upgraded, HasSubstr("gavel.requeue"));
}

}  // namespace
}  // namespace gavel::test
