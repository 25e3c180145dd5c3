#include <cstdlib>

#include "judge/formats/open.hpp"
#include "judge/grading/grade.hpp"
#include "tests/commands/sum_problem.hpp"

namespace gavel::test {
namespace {

class SourceInMemory : public SumProblem, public Progress {
 protected:
  void begin(const std::string& /*stage*/, std::size_t /*steps*/) override {}
  void advance(std::size_t /*steps*/) override {}
  void warn(const Diagnostic& /*warning*/) override {}
};

TEST_F(SourceInMemory, IsGradedWithNothingOnDisk) {
  ::setenv("GAVEL_CACHE", (top / "cache").c_str(), 1);
  Runtime runtime(Sandbox::on, 2);
  const PreparedProblem prepared(runtime, open_problem(path("sum")), *this);
  write("beside.h", solution());
  const auto submission = [&](const std::string& name, const std::string& text,
                              const std::string& language = "") {
    return Submission{{.path = path(name), .language = language, .text = Blob(text)}};
  };
  const std::vector<Submission> submissions{
      submission("nowhere/a.c", solution()), submission("nowhere/a.c", solution("sum = 0;")),
      // The file and the folder that have these names play no part.
      submission("sum/right.c", "int main( {"),
      submission("sum", "input()\r\nprint(sum(map(int, input().split())))", "python"),
      submission("b.c", "#include \"beside.h\"\n")};
  const auto verdicts = [&] {
    std::string all;
    for (const SubmissionResult& result : grade(prepared, prepared.tests(), submissions, Reuse::no))
      all += std::string(name_of(result.verdict)) + " ";
    return all;
  };
  EXPECT_EQ(verdicts(), "AC WA CE AC CE ");
  EXPECT_EQ(prepared.builder.read(submissions[0].source).files.own_size.count, solution().size());
}

TEST_F(SourceInMemory, IsBuiltAgainIfItsProgramLeavesTheCache) {
  Cache cache(top / "cache", mib(100));
  Runner runner(Sandbox::on);
  Toolchain toolchain(cache, runner);
  const ProgramBuilder builder(toolchain, {});
  const Source source{.path = "a.c", .text = Blob(solution())};
  for (int round = 0; round < 2; ++round) {
    const Job job = builder.require(source).job({});
    EXPECT_EQ(runner.run(job.request(Blob("2\n1 2\n"))).output.view(), "3\n");
    fs::remove_all(top / "cache");
  }
}

}  // namespace
}  // namespace gavel::test
