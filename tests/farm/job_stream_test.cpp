#include "tests/farm/farm.hpp"
#include "tests/support/job_lines.hpp"

namespace gavel::test {
namespace {

TEST_F(Farm, JudgesAStreamOfJobsAndKeepsNoneOfThem) {
  const std::string test = inline_tests({{"1", "1"}});
  const std::string checker = "import sys\nsys.exit(open(sys.argv[2]).read().strip() not in ('1', '-1'))";
  write("jobs.jsonl",
        job_line("print(input())", test) + job_line("print(2)", R"("outputs": true, )" + test) +
            job_line("def f(a): return [a]", R"("function": "f", "tests": [{"input": [3], "output": [3]}])") +
            job_line("print(-1)", R"("checker": {"language": "python", "source": )" +
                                      as_json_string(checker) + "}, " + test) +
            job_line(solution(), R"("problem": "sum")", "c") + job_line("", test) + "{\n");
  start_worker("one");
  const Outcome outcome = gavel({"batch", "jobs.jsonl", "--farm", url});
  const std::vector<Value> results = job_results(outcome.out);
  ASSERT_EQ(job_verdicts(results), "AC WA AC AC AC WA JE") << outcome.all();
  for (int index = 0; index < 6; ++index) EXPECT_EQ(results[index]["worker"].text(), "one");
  EXPECT_EQ(results[1]["tests"][0]["output"].text(), "2\n");
  EXPECT_EQ(sql("select (select count(*) from gavel.batches) + (select count(*) from gavel.chunks)"), "0");
}

}  // namespace
}  // namespace gavel::test
