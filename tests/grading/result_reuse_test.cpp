#include "tests/commands/sum_problem.hpp"

namespace gavel::test {
namespace {

class ResultReuse : public SumProblem {
 protected:
  ResultReuse() {
    use_empty_cache();
    write("one/1.in", "2\n1 2\n");
    write("one/1.ans", "3\n");
    write("sol.c", solution());
  }

  void settle(const std::string& settings) const {
    write("one/gavel.yaml", "tests:\n  all: {files: '*.in'}\n" + settings);
  }

  /// The verdict of the one test under --resume, and whether it came from the cache.
  std::string resume(Words options = {}) const {
    options.insert(options.begin(), {"judge", "one", "sol.c", "--resume", "--json"});
    const Value test = gavel(options).json()["submissions"][0]["tests"][0];
    return test["verdict"].text() + (test["reused"].is_true() ? " reused" : " run");
  }
};

TEST_F(ResultReuse, EachSettingOfARunIsPartOfItsKey) {
  EXPECT_EQ(resume(), "AC run");
  for (const Words& options : std::vector<Words>{
           {"--exact-bytes"}, {"--files", "sum"}, {"--memory-limit", "100MiB"}, {"--output-limit", "1MiB"}}) {
    EXPECT_EQ(resume(options), "AC run") << options[0];
    EXPECT_EQ(resume(options), "AC reused") << options[0];
  }
  EXPECT_EQ(resume(), "AC reused");
}

TEST_F(ResultReuse, ATimeOutStandsOnlyUnderItsOwnLimit) {
  write("sol.c", solution("while (clock() < CLOCKS_PER_SEC / 4) {}"));
  settle("time_limit: 100ms\n");
  EXPECT_EQ(resume(), "TLE run");
  EXPECT_EQ(resume(), "TLE reused");
  settle("time_limit: 100ms\ntime_multipliers: {c: 50}\n");
  EXPECT_EQ(resume(), "AC run");
  settle("time_limit: 100ms\n");
  EXPECT_EQ(resume(), "TLE run");
}

TEST_F(ResultReuse, AJudgeErrorIsNotKept) {
  write("sol.c", solution("sum = 777;"));
  write("check.c",
        "#include <stdio.h>\nint main(int argc, char** argv) {\n  int got = 0;\n"
        "  fscanf(fopen(argv[2], \"r\"), \"%d\", &got);\n  return got == 777 ? 3 : got != 3;\n}\n");
  EXPECT_EQ(resume({"--checker", "check.c"}), "JE run");
  EXPECT_EQ(resume({"--checker", "check.c"}), "JE run");
}

}  // namespace
}  // namespace gavel::test
