// The runtime and the grader, used as a library.

#include <atomic>
#include <cstdlib>
#include <latch>

#include "judge/formats/open.hpp"
#include "judge/grading/grade.hpp"
#include "tests/commands/sum_problem.hpp"

namespace gavel::test {
namespace {

TEST(CorePool, NestedLoopsNeverUseMoreCoresThanThereAre) {
  CorePool cores(3);
  std::atomic<int> running = 0;
  std::atomic<int> too_many = 0;
  std::atomic<int> done = 0;
  cores.for_each(5, [&](std::size_t) {
    cores.for_each(200, [&](std::size_t) {
      too_many += ++running > 3 ? 1 : 0;
      ++done;
      --running;
    });
  });
  EXPECT_EQ(done, 1000);
  EXPECT_EQ(too_many, 0);
}

TEST(CorePool, AnInnerLoopTakesUpTheCoreThatTheOuterOneLeavesIdle) {
  CorePool cores(2);
  for (std::size_t busy = 0; busy < 2; ++busy) {
    std::latch together(2);
    std::atomic<int> met = 0;
    cores.for_each(2, [&](std::size_t task) {
      if (task != busy) return;
      cores.for_each(2, [&](std::size_t) {
        together.arrive_and_wait();
        ++met;
      });
    });
    EXPECT_EQ(met, 2);
  }
}

class Silent final : public Progress {
  void begin(const std::string& /*stage*/, std::size_t /*steps*/) override {}
  void advance(std::size_t /*steps*/) override {}
  void warn(const Diagnostic& /*warning*/) override {}
};

class Grade : public SumProblem {
 protected:
  Grade() {
    ::setenv("GAVEL_CACHE", (top / "cache").c_str(), 1);
    runtime.emplace(Sandbox::on, 1);
    prepared.emplace(*runtime, open_problem(path("sum")), progress);
  }

  Submission submission(const std::string& name) const { return {{path("sum/" + name)}}; }

  Silent progress;
  std::optional<Runtime> runtime;
  std::optional<PreparedProblem> prepared;
};

TEST_F(Grade, HandsOverEachResultAsItIsReadyAndCanBeCancelled) {
  std::stop_source stop;
  std::vector<Verdict> verdicts;
  const auto on_result = [&](const Graded& graded) {
    EXPECT_EQ(graded.index, verdicts.size());
    verdicts.push_back(graded.result.verdict);
    // The next submission has not been read yet.
    write("sum/later.c", solution());
    if (verdicts.size() == 2) stop.request_stop();
  };
  grade(*prepared, prepared->tests(),
        {submission("overflows.c"), submission("later.c"), submission("right.c")}, Reuse::no, on_result,
        stop.get_token());
  EXPECT_THAT(verdicts, testing::ElementsAre(Verdict::WA, Verdict::AC));
}

TEST_F(Grade, ASubmissionIsReadAnewEachTime) {
  EXPECT_EQ(grade(*prepared, prepared->tests(), {submission("overflows.c")}, Reuse::yes)[0].verdict,
            Verdict::WA);
  write("sum/overflows.c", solution());
  EXPECT_EQ(grade(*prepared, prepared->tests(), {submission("overflows.c")}, Reuse::yes)[0].verdict,
            Verdict::AC);
}

TEST_F(Grade, AFailureWithOneSubmissionIsItsJudgeErrorAndTheOthersGoOn) {
  const auto& tests = prepared->tests();
  std::vector<Graded> results;
  fs::rename(path("sum/samples"), path("samples"));
  grade(*prepared, tests, {submission("right.c"), submission("right.c")}, Reuse::yes, [&](Graded graded) {
    if (results.empty()) fs::rename(path("samples"), path("sum/samples"));
    results.push_back(std::move(graded));
  });
  ASSERT_EQ(results.size(), 2);
  EXPECT_EQ(results[0].result.verdict, Verdict::JE);
  EXPECT_THAT(results[0].result.message, HasSubstr("cannot be read"));
  EXPECT_TRUE(results[0].failure);
  EXPECT_EQ(results[1].result.verdict, Verdict::AC);
}

}  // namespace
}  // namespace gavel::test
