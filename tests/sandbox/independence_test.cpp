// One run leaves nothing that the next can read or be charged for.

#include <set>

#include "tests/sandbox/machine.hpp"

namespace gavel::test {
namespace {

TEST_P(OnEveryMachine, WhatOneRunDoesCostsTheNextNothing) {
  int number = 0;
  for (const char* burden : {"nested 3000", "odd-files 3000", "mappings 20000"}) {
    add_test(std::to_string(++number), burden, "done");
    add_test(std::to_string(number) + "-next", "nothing 0", "done");
  }
  start_gavel_after("ulimit -n 1024");
  const auto results = judge_all("resources.c", {"--jobs", "1", "--time-limit", "20s"});
  EXPECT_EQ(results.at("1")["verdict"].text(), "OLE");
  EXPECT_EQ(results.at("2")["verdict"].text(), "AC");
  for (const char* name : {"1-next", "2-next", "3-next"}) {
    EXPECT_EQ(results.at(name)["verdict"].text(), "AC");
    EXPECT_LT(results.at(name)["memory_kib"].number(), 2500) << name;
  }
  EXPECT_TRUE(fs::is_empty(top / "tmp"));
}

class Traces : public MachineWorkspace {
 protected:
  /// Runs a program eight times on one supervisor, and returns the different things that it printed for
  /// `expression`. Each run then does `trace`.
  std::set<std::string> seen(const std::string& expression, const std::string& trace) {
    write("looks.c", R"(#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
struct stat status;
struct stat* look(const char* name) { return stat(name, &status), &status; }
long next_inode(void) { return fstat(creat("x", 0600), &status), unlink("x"), status.st_ino; }
void* nothing(void* unused) { return unused; }
int main(void) { fprintf(stderr, "%ld", (long)()" +
                         expression + ")); " + trace + "; return 1; }");
    for (int test = 0; test < 8; ++test) add_test(std::to_string(test), "", "");
    std::set<std::string> values;
    const Outcome outcome = gavel({"judge", "tests", "looks.c", "--all", "--jobs", "1", "--json"});
    for (const Value& test : outcome.json()["submissions"][0]["tests"].items()) {
      const std::string message = test["message"].text();
      values.insert(message.substr(message.find('\n') + 1));
    }
    return values;
  }

  bool has_namespaces() const {
    return gavel({"doctor", "--json"}).json()["sandbox"]["namespaces"]["works"].is_true();
  }
};

TEST_F(Traces, TheWorkingFolderShowsNoTimesOfAnEarlierRun) {
  const Words plain = launcher;
  for (const Machine& machine : {machines()[0], machines()[1]}) {
    launcher = plain;
    move_to(machine);
    EXPECT_THAT(
        seen(R"(look(".")->st_mtim.tv_nsec + status.st_atim.tv_nsec)", R"(mkdir("d", 0700); rmdir("d"))"),
        testing::ElementsAre("0"));
  }
}

TEST_F(Traces, CountersOfInodesAndPidsDoNotCarryOver) {
  if (!has_namespaces()) GTEST_SKIP() << "without namespaces these counters are the whole machine's";
  EXPECT_THAT(seen("next_inode()", "next_inode()"), testing::ElementsAre("2"));
  EXPECT_THAT(seen(R"(open(".", O_TMPFILE | O_RDWR, 0600))", ""), testing::ElementsAre("-1"));
  // If pids went on from run to run, these eight would all be below 200.
  EXPECT_THAT(seen("getpid() > 200", "pthread_t t; pthread_create(&t, 0, nothing, 0)"),
              testing::Contains("1"));
}

}  // namespace
}  // namespace gavel::test
