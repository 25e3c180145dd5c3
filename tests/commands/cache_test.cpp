#include "judge/cache/cache.hpp"

#include <csignal>
#include <fstream>
#include <thread>

#include "judge/toolchain/header_demand.hpp"
#include "tests/commands/sum_problem.hpp"

namespace gavel::test {
namespace {

class Caching : public SumProblem {
 protected:
  Caching() { use_empty_cache(); }

  std::vector<fs::path> cached_files() const {
    std::vector<fs::path> files;
    for (const fs::path& file : fs::recursive_directory_iterator(top / "cache")) {
      if (fs::is_regular_file(file)) files.push_back(file);
    }
    return files;
  }

  const Words judge_{"judge", "sum", "sum/overflows.c", "--all", "--resume", "--json"};
  const std::string right_ = "AC WA WA AC AC";
};

TEST_F(Caching, SeveralGavelsShareIt) {
  std::vector<Running> all;
  all.reserve(4);
  for (int i = 0; i < 4; ++i) all.push_back(start_gavel(judge_));
  for (const Running& running : all) EXPECT_EQ(verdicts(running.wait()), right_);
}

TEST_F(Caching, AKillAtAnyMomentLeavesItWhole) {
  for (int milliseconds = 5; milliseconds < 300; milliseconds += milliseconds / 2) {
    const Running running = start_gavel(judge_);
    std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
    ::kill(running.pid, SIGKILL);
    running.wait();
  }
  EXPECT_EQ(verdicts(gavel(judge_)), right_);
}

TEST_F(Caching, DamagedEntriesAreMadeAgain) {
  ASSERT_EQ(verdicts(gavel(judge_)), right_);
  for (const fs::path& file : cached_files()) std::fstream(file) << "damage";
  EXPECT_EQ(verdicts(gavel(judge_)), right_);
  for (const fs::path& file : cached_files()) {
    const auto written = fs::last_write_time(file);
    fs::resize_file(file, fs::file_size(file) / 2);
    fs::last_write_time(file, written);
  }
  EXPECT_EQ(verdicts(gavel(judge_)), right_);
}

TEST_F(Caching, DataThatRotsUnseenIsNeverUsed) {
  const Hash hash = Cache(top / "cache", mib(1)).put("the right answer");
  for (const fs::path& file : cached_files()) {
    const auto written = fs::last_write_time(file);
    std::fstream(file) << "T";
    fs::last_write_time(file, written);
  }
  const Cache cache(top / "cache", mib(1));
  EXPECT_THROW(cache.get(hash), std::runtime_error);
  EXPECT_FALSE(cache.has(hash));
}

TEST_F(Caching, AProgramThatRotsUnseenIsBuiltAgain) {
  const Words judge{"judge", "sum", "sum/right.c"};
  ASSERT_EQ(gavel(judge).status, 0);
  int damaged = 0;
  for (const fs::path& file : cached_files()) {
    if (!read(file).starts_with("\177ELF")) continue;
    const auto written = fs::last_write_time(file);
    std::fstream(file).seekp(4096) << std::string(50'000, '\xCC');
    fs::last_write_time(file, written);
    ++damaged;
  }
  ASSERT_GT(damaged, 0);
  EXPECT_EQ(gavel(judge).status, 0);
}

TEST_F(Caching, AHeaderIsPrecompiledOnlyWhereThatPays) {
  Cache cache(top / "cache", mib(1));
  const auto worth_it = [&](const std::string& header, int users) {
    HeaderDemand demand;
    while (users-- > 0) demand.add({.system_headers = {header}});
    const bool first = demand.is_worth_it(header, Key(header), cache);
    EXPECT_EQ(demand.is_worth_it(header, Key(header), cache), first);
    return first;
  };
  EXPECT_TRUE(worth_it("popular", 3));
  EXPECT_FALSE(worth_it("rare", 2));
  EXPECT_TRUE(worth_it("rare", 2));
}

TEST_F(Caching, ItKeepsToItsLimitButNotAtTheCostOfARunningGavel) {
  const auto fill = [&] {
    Cache cache(top / "cache", mib(1));
    for (char byte = 'a'; byte <= 'z'; ++byte) cache.put(std::string(100'000, byte));
  };
  const auto size = [&] {
    std::uint64_t total = 0;
    for (const fs::path& file : cached_files()) total += fs::file_size(file);
    return total;
  };
  {
    const Cache other(top / "cache", mib(100));
    fill();
    EXPECT_GT(size(), 2'600'000U);
  }
  fill();
  EXPECT_LT(size(), mib(1).count);
  EXPECT_GT(size(), 500'000U);
}

TEST_F(Caching, AFolderThatCannotBeWrittenIsNamed) {
  write("file", "");
  environment["GAVEL_CACHE"] = path("file");
  const Outcome outcome = gavel({"judge", "sum", "sum/right.c"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("GAVEL_CACHE"));
}

}  // namespace
}  // namespace gavel::test
