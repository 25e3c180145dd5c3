// What the machine fails to give a program is JE, and never the submission's fault.

#include <unistd.h>

#include "judge/run/runner.hpp"
#include "tests/sandbox/machine.hpp"

namespace gavel::test {
namespace {

TEST_P(OnEveryMachine, EachUlimitIsNamedWhenItIsToBlameAndOnlyThen) {
  expect_verdicts("resources.c", {{"nothing 0", "AC"}});
  const Words usual = launcher;
  const auto under = [&](const std::string& limit, const std::vector<Expectation>& expected) {
    launcher = usual;
    start_gavel_after("ulimit " + limit);
    expect_verdicts("resources.c", expected);
  };
  under("-f 2000", {{"output 3", "JE", "ulimit -f"},
                    {"careless-output 3", "JE", "ulimit -f"},
                    {"careless-file 3", "JE", "ulimit -f"},
                    {"output 1", "AC"},
                    {"unreadable", "RE"}});
  under("-v 2000000", {{"reserve 3000", "JE", "ulimit -v"}, {"reserve 500", "AC"}, {"unreadable", "RE"}});
  under("-d 2000000", {{"reserve 3000", "JE", "ulimit -d"}, {"reserve 500", "AC"}, {"unreadable", "RE"}});
  under("-s 8192", {{"local-array 40", "JE", "ulimit -s"}, {"local-array 900", "RE"}, {"null 0", "RE"}});
  under("-n 100", {{"descriptors 110", "JE", "ulimit -n"}, {"descriptors 50", "AC"}});
  under("-Sn 40", {{"descriptors 110", "AC"}});
}

TEST_P(OnEveryMachine, AProgramCannotTalkItselfIntoAFaultOfTheMachine) {
  expect_verdicts("resources.c", {{"complain 0", "RE"}, {"complain 25", "RE", "SIGXFSZ"}});
}

class MachineFaults : public MachineWorkspace {
 protected:
  /// Expects that judging a source ends in JE or in Gavel's own failure, with `cause` in the message.
  void expect_fault(const std::string& file, const std::string& source, const std::string& cause) {
    write(file, source);
    const Outcome outcome = gavel({"judge", "tests", file});
    EXPECT_EQ(outcome.status, 3) << outcome.all();
    EXPECT_THAT(outcome.all(), HasSubstr(cause));
  }
};

TEST_F(MachineFaults, ACompilerAndAStaticArrayAreNotBlamedForAUlimit) {
  add_test("1", "", "");
  use_empty_cache();
  const Words usual = launcher;
  start_gavel_after("ulimit -f 2000");
  expect_fault("data.c", "char data[4 << 20] = {1};\nint main(void) { return data[1]; }", "ulimit -f");
  write("wrong.c", "int main(void) { oops }");
  EXPECT_EQ(gavel({"judge", "tests", "wrong.c", "--json"}).json()["submissions"][0]["verdict"].text(), "CE");

  launcher = usual;
  start_gavel_after("ulimit -v 1500000");
  expect_fault("array.c", "volatile char data[1800 << 20];\nint main(void) { return data[1]; }", "ulimit -v");
}

TEST_F(MachineFaults, ThreadsThatUlimitRefusesAreNotACrash) {
  // The limit does not bind root. In a user namespace of its own, it counts only this test's tasks.
  move_to(::geteuid() == 0 ? Machine{"", {"as-nobody"}, ""} : machines()[0]);
  launcher.insert(launcher.end() - 1, {"unshare", "--map-current-user"});
  hand_over();
  if (gavel({"--version"}).status != 0) GTEST_SKIP() << "user namespaces are denied here";
  expect_verdicts("resources.c", {{"threads 5", "AC"}});
  launcher.insert(launcher.end() - 1, {"prlimit", "--nproc=200"});
  expect_verdicts("resources.c", {{"threads 250", "JE", "ulimit -u"}, {"unreadable", "RE"}},
                  {"--memory-limit", "16MiB"});
}

TEST_F(MachineFaults, AFullDiskIsNeitherACompileErrorNorACrash) {
  use_empty_cache();
  const Words plain = launcher;
  move_to(machines()[1]);
  if (run({RESTRICTED, "small-tmpdir", "--", "true"}).status != 0)
    GTEST_SKIP() << "a small disk cannot be mounted here";
  expect_verdicts("resources.c", {{"scratch-file 5", "AC"}});
  launcher = plain;
  move_to({"", {"small-tmpdir", "no-namespaces"}, "2"});
  expect_verdicts("resources.c",
                  {{"scratch-file 5", "JE", "disk"},
                   {"open-deleted-file 5", "JE", "disk"},
                   {"careless-file 5", "JE", "disk"},
                   {"scratch-file 1", "AC"},
                   {"unreadable", "RE"}},
                  {"--jobs", "1"});
  expect_fault("data.c", "char data[8 << 20] = {1};\nint main(void) { return data[1]; }", "disk");
}

class VanishingFiles : public MachineWorkspace {
 protected:
  /// Runs the script build/main.sh, which includes build/lib/part.sh.
  RunResult run_script() {
    const std::string build = path("build");
    RunRequest request;
    request.command = {{"/bin/sh", build + "/main.sh", build}, {}, {"/bin", "/lib", "/lib64", "/usr", build}};
    request.command.folder = build;
    return runner_.run(request);
  }

  void write_script() const {
    write("build/main.sh", ". \"$1/lib/part.sh\"");
    write("build/lib/part.sh", "echo done");
  }

 private:
  Runner runner_{gavel::Sandbox::on};
};

TEST_F(VanishingFiles, AreAFaultOfTheMachineUntilTheyAreBack) {
  for (const char* victim : {"build", "build/main.sh", "build/lib/part.sh"}) {
    write_script();
    EXPECT_EQ(run_script().output.view(), "done\n") << victim;
    fs::remove_all(path(victim));
    EXPECT_EQ(run_script().ending, Ending::files_vanished) << victim;
  }
  // A folder that was made anew between two runs is seen as it is now.
  write_script();
  EXPECT_TRUE(run_script().succeeded());
  fs::remove_all(path("build"));
  write_script();
  EXPECT_TRUE(run_script().succeeded());
  write("build/main.sh", "exit 4");
  EXPECT_FALSE(run_script().machine_fault());
}

TEST(Repeats, ARunAtTheWallClockCapIsRepeatedOnlyIfCoresWereScarce) {
  Runner runner(gavel::Sandbox::on);
  const auto attempts = [&](Ending ending, bool contended) {
    int count = 0;
    runner.fairly([&] {
      ++count;
      return Usage{.ending = ending, .contended = contended};
    });
    return count;
  };
  EXPECT_EQ(attempts(Ending::idle, true), 2);
  EXPECT_EQ(attempts(Ending::idle, false), 1);
  EXPECT_EQ(attempts(Ending::out_of_time, true), 1);
  EXPECT_EQ(attempts(Ending::disk_full, false), 2);
  EXPECT_EQ(attempts(Ending::starved, true), 3);
}

}  // namespace
}  // namespace gavel::test
