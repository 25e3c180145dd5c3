#include "tests/farm/farm.hpp"

namespace gavel::test {
namespace {

using testing::ElementsAre;

TEST_F(Farm, GivesTheSameResultsAsThisMachine) {
  write("in/right.c", solution());
  write("in/overflows.c", solution("sum = (int)sum;"));
  write("in/crashes.c", solution("abort();"));
  write("in/broken.c", "int main( {");
  write("in/folder/main.c", "#include \"lib/sum.h\"\n");
  write("in/folder/lib/sum.h", solution());
  write("in/notes.txt", "");
  fs::create_directory(path("in/empty"));
  write("lone/sol.c", "#include \"sum.h\"\n");
  write("lone/sum.h", solution());
  write("elsewhere/lenient.c", "#include \"yes.h\"\nint main(void) { return YES; }\n");
  write("elsewhere/yes.h", "#define YES 0\n");
  write("plain/wide.in", "1\n5" + std::string(1 << 20, ' ') + "\n");
  write("plain/wide.ans", "5\r\n");
  zip("in.zip", ".", {"in"});
  start_worker("one");

  for (Words arguments :
       std::vector<Words>{{"sum", "in.zip", "lone/sol.c"},
                          {"sum", "in", "--all", "--checker", "elsewhere/lenient.c", "--trust-checker"},
                          {"sum", "lone/sol.c", "--output-limit", "2B"},
                          {"lone/sol.c", "--tests", "plain"},
                          {"plain", "lone/sol.c"}}) {
    const Outcome farmed = judge(arguments);
    arguments.insert(arguments.begin(), {"judge", "--json"});
    EXPECT_EQ(essence(farmed), essence(gavel(arguments))) << farmed.err;
    EXPECT_EQ(worker_of(farmed), "one");
  }
}

TEST_F(Farm, JudgesEveryKindOfProblem) {
  // With the shared cache, the worker need not compile the C++ checkers again.
  fs::create_directories(environment["GAVEL_CACHE"]);
  fs::create_directory_symlink(environment["GAVEL_CACHE"], top / "one");
  start_worker("one");
  for (const char* example :
       {"cable/solutions/skips_last.c", "postcard/solutions/marks_ends.c", "seesaw/solutions/sweep.py",
        "ruler/solutions/two_outputs", "socks/solutions/in_32_bits.c"}) {
    const fs::path solution = source_path("problems") / example;
    const std::string problem = solution.parent_path().parent_path();
    const Outcome farmed = judge({problem, solution});
    EXPECT_EQ(essence(farmed), essence(gavel({"judge", "--json", problem, solution}))) << farmed.err;
    EXPECT_EQ(worker_of(farmed), "one");
  }
}

TEST_F(Farm, AHeaderThatAContestSharesGoesAlongButNoProblemPastTheLimit) {
  write("pack/problem.yaml", "validation: custom\n");
  write("pack/data/secret/1.in", "1\n5\n");
  write("pack/data/secret/1.ans", "6\n");
  write("pack/output_validators/any/main.c", "#include \"yes.h\"\nint main(void) { return YES; }\n");
  write("common/yes.h", "#define YES 42\n");
  fs::create_symlink(path("common/yes.h"), path("pack/output_validators/any/yes.h"));
  start_worker("one");
  const Words arguments{"pack", "sum/right.c", "--time-limit", "1s", "--trust-checker"};
  EXPECT_THAT(marks(judge(arguments)), ElementsAre("right.c AC 100"));

  write("pack/film", "");
  fs::resize_file(path("pack/film"), std::uintmax_t{5} << 30);
  EXPECT_THAT(judge(arguments).err, HasSubstr("a folder that goes to the farm may hold at most"));
}

TEST_F(Farm, AFileTravelsOnceToTheDatabaseAndOnceToEachWorker) {
  start_worker("one");
  EXPECT_EQ(judge({"sum", "sum/right.c"}).status, 0);
  const std::string chunks = sql("select count(*) from gavel.chunks");
  sql("update gavel.chunks set bytes = 'spoilt'");
  stop("one", SIGTERM);
  start_worker("one");
  EXPECT_EQ(judge({"sum", "sum/right.c"}).status, 0);
  EXPECT_EQ(sql("select count(*) from gavel.chunks"), chunks);

  stop("one", SIGTERM);
  start_worker("two");
  const Outcome outcome = judge({"sum", "sum/right.c"});
  EXPECT_THAT(marks(outcome), ElementsAre("right.c JE 0"));
  EXPECT_THAT(message_of(outcome, "right.c"), HasSubstr("missing or damaged"));
}

TEST_F(Farm, AStalledWorkersJobRunsAgainAndItsLateResultIsIgnored) {
  write("slow.c", gated_solution());
  start_gated_worker("stalls");
  const Running client = start_judging({"sum", "slow.c", "--time-limit", kGatedLimit});
  ASSERT_TRUE(is_at_gate());
  signal("stalls", SIGSTOP);
  start_worker("steady", {"--no-sandbox", "--lease", "1s", "--jobs", "1"});
  ASSERT_TRUE(eventually(
      [&] { return sql("update gavel.jobs set due = now() where worker = 'stalls' returning id").empty(); }));
  ASSERT_TRUE(has_a_job("steady"));
  signal("steady", SIGSTOP);
  open_gate();
  signal("stalls", SIGCONT);
  EXPECT_TRUE(says("stalls", "too late to count"));
  stop("stalls", SIGTERM);
  signal("steady", SIGCONT);

  const Outcome outcome = client.wait();
  EXPECT_THAT(marks(outcome), ElementsAre("slow.c AC 100"));
  EXPECT_EQ(worker_of(outcome), "steady");
}

TEST_F(Farm, AMachineThatStandsStillCostsNoSubmissionItsVerdict) {
  // Compiled beforehand, so that it is a run that is paused.
  write("slow.c", solution("for (int i = 0; i < 30; ++i) nanosleep(&(struct timespec){0, 10000000}, NULL);"));
  start_worker("one", {"--lease", "60s"});
  judge({"sum", "slow.c"});
  const Running client = start_judging({"sum", "slow.c"});
  ASSERT_TRUE(eventually([&] {
    return sql("select 1 from gavel.jobs where worker = 'one' union select 1 from gavel.results where batch "
               "= 2") == "1";
  }));
  const std::vector<pid_t> family = family_of("one");
  for (const pid_t member : family) ::kill(member, SIGSTOP);
  std::this_thread::sleep_for(std::chrono::milliseconds(2500));
  for (const pid_t member : family) ::kill(member, SIGCONT);
  EXPECT_THAT(marks(client.wait()), ElementsAre("slow.c AC 100"));
}

TEST_F(Farm, ABrokenWorkerLeavesItsJobsToOthers) {
  for (const char* name : {"a", "b", "c"}) write(std::string("in/") + name + ".c", solution());
  const Running client = start_judging({"sum", "in"});
  const fs::path whole = launcher[0];
  // An installation that lacks the supervisor.
  for (const char* part : {"bin/gavel", "libexec/gavel/postgres.so", "share/gavel"}) {
    fs::create_directories((top / "broken" / part).parent_path());
    fs::copy(whole.parent_path().parent_path() / part, top / "broken" / part);
  }
  const Outcome broken = run({"GAVEL_CACHE=" + (top / "broken/cache").string(), "timeout", "120",
                              top / "broken/bin/gavel", "worker", "--farm", url, "--jobs", "1"});
  EXPECT_EQ(broken.status, 3);
  EXPECT_THAT(broken.err, HasSubstr("failed on 3 jobs in a row"));
  start_worker("whole");
  EXPECT_THAT(marks(client.wait()), ElementsAre("a.c AC 100", "b.c AC 100", "c.c AC 100"));
}

TEST_F(Farm, AWorkerThatLacksALanguageLeavesItsSubmissionsToOthers) {
  write("in/a.py", "input()\nprint(sum(map(int, input().split())))\n");
  write("in/b.c", solution());
  // With PyPy, which it has, the times would not be those of the others.
  write("fewer.yaml", "python: {runtime: [no-such-python]}");
  environment["GAVEL_LANGUAGES"] = path("fewer.yaml");
  start_worker("lacks");
  environment.erase("GAVEL_LANGUAGES");
  sql("insert into gavel.workers values ('has', 1, now() + '1 hour')");
  const Running client = start_judging({"sum", "in"});
  ASSERT_TRUE(
      eventually([&] { return sql("select declined from gavel.jobs where place = 0") == "{lacks}"; }));
  start_worker("has");
  const Outcome outcome = client.wait();
  EXPECT_THAT(marks(outcome), ElementsAre("a.py AC 100", "b.c AC 100"));
  EXPECT_EQ(worker_of(outcome), "has");
}

TEST_F(Farm, WhatNoWorkerCanJudgeIsAJudgeErrorAndStopsNothingElse) {
  write("in/a.sed", "");
  write("in/b.c", solution());
  start_worker("one");
  write("more.yaml", "sed: {extensions: [.sed], runtime: [sed], run: ['{runtime}', -f, '{build}/{main}']}");
  environment["GAVEL_LANGUAGES"] = path("more.yaml");
  const Outcome outcome = judge({"sum", "in"});
  EXPECT_THAT(marks(outcome), ElementsAre("a.sed JE 0", "b.c AC 100"));
  EXPECT_THAT(message_of(outcome, "a.sed"), HasSubstr("the worker one says: unknown language 'sed'"));
}

TEST_F(Farm, AJobThatKeepsKillingWorkersEndsAsAJudgeErrorUntilItIsResumed) {
  write("slow.c", gated_solution());
  const Running client = start_judging({"sum", "slow.c", "--time-limit", kGatedLimit});
  for (const char* name : {"a", "b", "c", "d"}) {
    start_gated_worker(name);
    ASSERT_TRUE(has_a_job(name));
    stop(name, SIGKILL);
    // Its lease runs out. So soon after the server's start, no worker would take a job that still names
    // another.
    sql("update gavel.jobs set due = now(), worker = case when worker = 'd' then worker end");
  }
  const Outcome outcome = client.wait();
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(marks(outcome), ElementsAre("slow.c JE 0"));
  EXPECT_THAT(message_of(outcome, "slow.c"), HasSubstr("after 4 attempts; in the last, the worker d died"));

  open_gate();
  start_gated_worker("e");
  EXPECT_THAT(marks(judge({"sum", "slow.c", "--time-limit", kGatedLimit, "--resume"})),
              ElementsAre("slow.c AC 100"));
  EXPECT_EQ(sql("select count(*) from gavel.batches"), "1");
}

TEST_F(Farm, PurgingABatchStopsItsRunningJob) {
  write("slow.c", gated_solution());
  start_gated_worker("one");
  judge({"sum", "slow.c", "--time-limit", kGatedLimit, "--detach"});
  ASSERT_TRUE(is_at_gate());
  EXPECT_EQ(gavel({"farm", "--farm", url, "--cancel", "1"}).status, 0);
  EXPECT_TRUE(says("one", "batch 1, slow.c: stopped"));
  EXPECT_THAT(marks(judge({"sum", "sum/right.c"})), ElementsAre("right.c AC 100"));
}

TEST_F(Farm, AWorkerThatIsToldToStopGivesItsJobBack) {
  write("slow.c", gated_solution());
  start_gated_worker("leaves");
  judge({"sum", "slow.c", "--time-limit", kGatedLimit, "--detach"});
  ASSERT_TRUE(has_a_job("leaves"));
  EXPECT_EQ(stop("leaves", SIGTERM).status, 0);
  EXPECT_EQ(sql("select attempts from gavel.jobs where worker is null and due <= now()"), "0");
}

TEST_F(Farm, ClientAndWorkersRideOutARestartAndACrashOfTheDatabase) {
  for (const char* name : {"a", "b", "c"}) write(std::string("in/") + name + ".c", gated_solution());
  start_worker("one", {"--no-sandbox", "--jobs", "1", "--lease", "4s"});
  const Running client = start_judging({"sum", "in", "--time-limit", kGatedLimit});
  for (const int how : {SIGINT, SIGQUIT}) {
    ASSERT_TRUE(has_a_job("one"));
    stop_server(how);
    start_server();
  }
  open_gate();
  const Outcome outcome = client.wait();
  EXPECT_THAT(marks(outcome), ElementsAre("a.c AC 100", "b.c AC 100", "c.c AC 100"));
  EXPECT_THAT(outcome.err, HasSubstr("the farm's database is away"));
  EXPECT_THAT(outcome.all() + stop("one", SIGTERM).all(), Not(HasSubstr(kPassword)));
}

TEST_F(Farm, ABatchIsLeftCollectedLaterAndPurged) {
  const Outcome left = judge({"sum", "sum/overflows.c", "--detach"});
  EXPECT_EQ(left.status, 0);
  EXPECT_EQ(left.json()["batch"].number(), 1);
  EXPECT_THAT(left.err, HasSubstr("no worker is connected"));
  EXPECT_EQ(gavel({"farm", "--farm", url, "--purge", "--json"}).json()["batches"][0]["jobs"].number(), 1);

  start_worker("one");
  ASSERT_TRUE(says("one", "batch 1, overflows.c: WA"));
  EXPECT_THAT(gavel({"farm", "--farm", url}).out, HasSubstr("1 of 1 job finished"));
  stop("one", SIGTERM);
  EXPECT_THAT(marks(judge({"sum", "sum/overflows.c", "--resume", "--report", "report.html"})),
              ElementsAre("overflows.c WA 30"));
  EXPECT_THAT(read("report.html"), Not(HasSubstr(kPassword)));

  write("sum/overflows.c", solution());
  EXPECT_EQ(judge({"sum", "sum/overflows.c", "--resume", "--detach"}).json()["batch"].number(), 2);
  EXPECT_EQ(gavel({"farm", "--farm", url, "--purge", "--json"}).json()["purged"].number(), 1);
  EXPECT_EQ(sql("select count(*) = (select cardinality(files) from gavel.batches) from gavel.chunks"), "t");
  EXPECT_EQ(gavel({"farm", "--farm", url, "--cancel", "2"}).status, 0);
  EXPECT_EQ(sql("select (select count(*) from gavel.chunks) + (select count(*) from gavel.jobs)"), "0");
}

TEST_F(Farm, AWrongUrlOrSchemaIsExplainedWithoutThePassword) {
  for (const auto& [password, why] : std::map<std::string, std::string>{
           {"secret", "authentication failed"}, {"secret%zz", "not a PostgreSQL URL"}}) {
    const Outcome outcome = gavel({"judge", "sum", "sum/right.c", "--farm", url_with(password), "--json"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(why));
    EXPECT_THAT(outcome.all(), Not(HasSubstr("secret")));
  }
  // As libpq sees a URL whose password has a bare '@' in it, but with an address that keeps it on loopback.
  const Outcome stray = gavel({"worker", "--farm", url_with("top@secret") + "?hostaddr=127.0.0.1"});
  EXPECT_THAT(stray.err, HasSubstr("%40"));
  EXPECT_THAT(stray.all(), Not(HasSubstr("secret")));

  EXPECT_EQ(gavel({"farm", "--farm", url}).status, 0);
  sql("update gavel.version set version = 99");
  EXPECT_THAT(gavel({"worker", "--farm", url}).err, HasSubstr("version 99 of the schema"));
}

}  // namespace
}  // namespace gavel::test
