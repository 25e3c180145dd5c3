#include "tests/farm/farm.hpp"

namespace gavel::test {
namespace {

using testing::ElementsAre;

class WorkerCache : public Farm {
 protected:
  static constexpr std::uintmax_t kBound = 1 << 20;

  /// Makes a folder with one test that is twice the bound.
  void write_large_problem(const std::string& name, int value) const {
    write(name + "/1.in", "1\n" + std::to_string(value) + std::string(2 * kBound, ' ') + "\n");
    write(name + "/1.ans", std::to_string(value) + "\n");
  }

  /// The size of the files in the cache of the worker "one", which may be removing some.
  std::uintmax_t cache_size() const { return std::stoull(run({"du", "-sb", top / "one"}).out); }

  /// The worker may be writing to it meanwhile.
  void delete_cache() const { run({"rm", "-rf", top / "one"}); }
};

TEST_F(WorkerCache, KeepsToItsBoundWithoutTakingWhatAJobNeeds) {
  environment["GAVEL_CACHE_SIZE"] = "1MiB";
  start_worker("one", {"--jobs", "2"});
  environment.erase("GAVEL_CACHE_SIZE");
  for (const char* name : {"a", "b", "c"}) write(std::string("in/") + name + ".c", solution() + "//" + name);
  write_large_problem("first", 1);
  write_large_problem("second", 2);
  const Running first = start_judging({"first", "in"});
  EXPECT_THAT(marks(judge({"second", "in"})), ElementsAre("a.c AC 100", "b.c AC 100", "c.c AC 100"));
  EXPECT_THAT(marks(first.wait()), ElementsAre("a.c AC 100", "b.c AC 100", "c.c AC 100"));
  EXPECT_TRUE(eventually([&] { return cache_size() <= kBound; }));
  EXPECT_THAT(marks(judge({"first", "sum/right.c"})), ElementsAre("right.c AC 100"));
  EXPECT_EQ(stop("one", SIGTERM).err, "");
}

TEST_F(WorkerCache, IsTrimmedWhenABusyWorkerEnds) {
  environment["GAVEL_CACHE_SIZE"] = "1MiB";
  start_gated_worker("one");
  environment.erase("GAVEL_CACHE_SIZE");
  write_large_problem("large", 1);
  write("slow.c", gated_solution());
  judge({"large", "slow.c", "--time-limit", kGatedLimit, "--detach"});
  ASSERT_TRUE(is_at_gate());
  EXPECT_GT(cache_size(), kBound);
  EXPECT_EQ(stop("one", SIGTERM).status, 0);
  EXPECT_LE(cache_size(), kBound);
}

TEST_F(WorkerCache, MayBeDeletedWhileTheWorkerIsIdleOrBusy) {
  start_gated_worker("one");
  fs::copy(source_path("tests/farm/version1/low_bits.c"), path("check.c"));
  const auto arguments = [](const char* submission) {
    return Words{"sum", submission, "--checker", "check.c", "--time-limit", kGatedLimit};
  };
  EXPECT_THAT(marks(judge(arguments("sum/right.c"))), ElementsAre("right.c AC 100"));
  delete_cache();
  EXPECT_THAT(marks(judge(arguments("sum/right.c"))), ElementsAre("right.c AC 100"));

  write("slow.c", gated_solution());
  const Running client = start_judging(arguments("slow.c"));
  ASSERT_TRUE(is_at_gate());
  delete_cache();
  open_gate();
  EXPECT_THAT(marks(client.wait()), ElementsAre("slow.c AC 100"));
  EXPECT_EQ(stop("one", SIGTERM).err, "");
}

}  // namespace
}  // namespace gavel::test
