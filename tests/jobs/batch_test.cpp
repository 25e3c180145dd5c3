#include <sys/ioctl.h>

#include "judge/batch/line_reader.hpp"
#include "judge/system/blob.hpp"
#include "tests/support/job_lines.hpp"

namespace gavel::test {
namespace {

constexpr const char* kEcho = "print(input())";

class JobStream : public Workspace {
 protected:
  std::vector<Value> judge(const std::string& lines, int status, Words options = {}) {
    write("jobs.jsonl", lines);
    options.insert(options.begin(), {"batch", "jobs.jsonl"});
    const Outcome outcome = gavel(options);
    EXPECT_EQ(outcome.status, status) << outcome.all();
    return job_results(outcome.out);
  }

  JobClient client() {
    return {top / "pipe", [&] { return start_gavel({"batch", top / "pipe"}); }};
  }

  const std::string one_test = inline_tests({{"1\n", "1\n"}});
};

TEST_F(JobStream, EachJobGetsItsVerdictAndItsId) {
  const std::string two = inline_tests({{"1", "1"}, {"2", "2"}});
  const auto results =
      judge(job_line(kEcho, R"("id": 7, )" + two) + job_line("print(1)", R"("id": {"a": ["é"]}, )" + two) +
                job_line("1 / 0", two) + job_line("def (", two) +
                job_line("for i in range(10**9): pass", R"("time_limit": 0.07, )" + two) +
                job_line("a = b'x' * (80 << 20)", R"("memory_limit": "32MiB", )" + two) +
                job_line("print('x' * 999)", R"("output_limit": "100B", )" + two) +
                job_line("int main() { putchar(getchar()); }", two, "C"),
            1);
  ASSERT_EQ(job_verdicts(results), "AC WA RE CE TLE MLE OLE AC");
  EXPECT_EQ(results[0]["id"].number(), 7);
  EXPECT_EQ(results[0]["score"].number(), 100);
  EXPECT_GT(results[0]["tests"][1]["cpu_ms"].number(), 0);
  EXPECT_GT(results[0]["tests"][1]["memory_kib"].number(), 1000);
  EXPECT_EQ(results[1]["id"]["a"][0].text(), "é");
  EXPECT_EQ(results[1]["score"].number(), 0);
  EXPECT_EQ(job_verdicts(results[1]["tests"].items()), "AC WA");
  EXPECT_EQ(job_verdicts(results[2]["tests"].items()), "RE SKIP");
  EXPECT_THAT(results[2]["message"].text(), HasSubstr("ZeroDivisionError"));
  EXPECT_THAT(results[3]["message"].text(), HasSubstr("SyntaxError"));
}

TEST_F(JobStream, ABadLineIsRefusedWithItsCauseAndStopsNothing) {
  const std::vector<std::pair<std::string, std::string>> bad{
      {"{\"id\": 5, \"source\": \n", "jobs.jsonl:1:21: this is not JSON"},
      {"[1]\n", "must be a JSON object"},
      {job_line(kEcho, R"("tests": [])"), "at least one test"},
      {job_line(kEcho, R"("id": 1)"), "no 'tests'"},
      {job_line(kEcho, R"("tests": [{"input": "1"}])"), "test 1 has no 'output'"},
      {job_line(kEcho, R"("tests": [{"input": "1", "output": null}])"), "must be a string"},
      {job_line(kEcho, R"("tests": [{"input": "1", "output": "1", "ouput": "2"}])"), "did you mean 'output'"},
      {job_line(kEcho, R"("timelimit": 1, )" + one_test), "did you mean 'time_limit'"},
      {job_line(kEcho, one_test + ", " + one_test), "'tests' twice"},
      {job_line(kEcho, R"("problem": ".", )" + one_test), "both"},
      {job_line(kEcho, R"("problem": "nowhere")"), "no such problem"},
      {job_line(kEcho, R"("time_limit": 2000, )" + one_test), "seconds or milliseconds"},
      {job_line(kEcho, R"("memory_limit": 256, )" + one_test), "with its unit"},
      {job_line(kEcho, R"("checker": "flaot", )" + one_test), "neither a built-in"},
      {job_line(kEcho, R"("checker": "float:1e6", )" + one_test), "nearly any number"},
      {job_line(kEcho, R"("standard": "c++17", )" + one_test), "no standard"},
      {job_line(kEcho, one_test, "pyhton"), "did you mean 'python'"},
      {job_line(kEcho, R"("id": )" + std::string(300, '[')), "200 levels"},
      {std::string("{}\0{}\n", 6), "NUL"},
  };
  std::string lines;
  for (const auto& [line, cause] : bad) lines += line;
  const auto results = judge(lines + job_line(kEcho, one_test), 2);
  ASSERT_EQ(results.size(), bad.size() + 1);
  for (std::size_t index = 0; index < bad.size(); ++index) {
    EXPECT_EQ(results[index]["verdict"].text(), "JE") << bad[index].first;
    EXPECT_THAT(results[index]["error"].text(), HasSubstr(bad[index].second));
  }
  EXPECT_EQ(results[0]["id"].number(), 5);
  EXPECT_EQ(results.back()["verdict"].text(), "AC");
}

TEST_F(JobStream, AFileMayHaveAByteOrderMarkCrlfBlankLinesAndNoFinalNewline) {
  std::string job = job_line(kEcho, one_test);
  job.pop_back();
  const auto results = judge("\xEF\xBB\xBF" + job + "\r\n\r\n" + job, 0);
  ASSERT_EQ(job_verdicts(results), "AC AC");
  EXPECT_EQ(results[1]["line"].number(), 3);
}

TEST_F(JobStream, AnOverlongLineIsPassedOverWithoutBeingKept) {
  batch::LineReader reader(Blob(std::string(400'000, 'x') + "\nnext").sealed_copy(), kib(200));
  const batch::Line first = reader.next().value();
  EXPECT_TRUE(first.too_long);
  EXPECT_LT(first.text.size(), kib(200).count);
  EXPECT_EQ(reader.next().value().text, "next");
  EXPECT_FALSE(reader.next());
}

TEST_F(JobStream, OutputsComeOnRequestAndOptionsAreDefaults) {
  const std::string two = inline_tests({{"a", "b"}, {"c", "c"}});
  const auto results =
      judge(job_line(kEcho, two) + job_line(kEcho, R"("all": false, )" + two), 1, {"--outputs", "--all"});
  EXPECT_EQ(results.at(0)["tests"][0]["output"].text(), "a\n");
  EXPECT_EQ(results.at(0)["tests"][1]["output"].text(), "c\n");
  EXPECT_TRUE(results.at(1)["tests"][1]["output"].is_null());
}

TEST_F(JobStream, CheckersAreBuiltInOrFilesOrTextsAndMustDiscern) {
  const std::string checker =
      "import sys\nn, got = (open(name).read().split() for name in sys.argv[1:3])\n"
      "sys.exit(0 if got in (n, ['-' + n[0]]) else 1)\n";
  const auto as_text = [](const std::string& source) {
    return R"("checker": {"language": "python", "source": )" + as_json_string(source) + "}, ";
  };
  write("sign.py", checker);
  const auto results = judge(job_line("print(1.001)", R"("checker": "float:1e-2", )" + one_test) +
                                 job_line("print(-1)", R"("checker": "sign.py", )" + one_test) +
                                 job_line("print(-1)", as_text(checker) + one_test) +
                                 job_line("print(2)", as_text(checker) + one_test) +
                                 job_line("print(2)", as_text("pass") + one_test) +
                                 job_line("print(1)", as_text("def (") + one_test),
                             2);
  ASSERT_EQ(job_verdicts(results), "AC AC AC WA JE JE");
  EXPECT_THAT(results[4]["error"].text(), HasSubstr("accepts garbage"));
  EXPECT_THAT(results[5]["error"].text(), HasSubstr("does not compile"));
}

TEST_F(JobStream, AClientGetsEachResultBeforeItsNextJobAndSeesEditsOfAProblem) {
  write("echo/1.in", "5\n");
  write("echo/1.ans", "5\n");
  JobClient judge = client();
  const std::string job = job_line(kEcho, R"("problem": "echo")");
  EXPECT_EQ(judge.ask(job)["verdict"].text(), "AC");
  EXPECT_EQ(judge.ask("nonsense\n")["verdict"].text(), "JE");
  write("echo/2.in", "5\n");
  write("echo/2.ans", "6\n");
  EXPECT_EQ(job_verdicts(judge.ask(job)["tests"].items()), "AC WA");
}

TEST_F(JobStream, ACacheThatIsDeletedBetweenJobsCostsNoVerdict) {
  use_empty_cache();
  write("echo/gavel.yaml", "reference: echo.py\ntests: {a: {text: '5'}}\n");
  write("echo/echo.py", kEcho);
  JobClient judge = client();
  const std::string job = job_line(kEcho, R"("problem": "echo")");
  EXPECT_EQ(judge.ask(job)["verdict"].text(), "AC");
  fs::remove_all(top / "cache");
  EXPECT_EQ(judge.ask(job)["verdict"].text(), "AC");
}

TEST_F(JobStream, TheCacheKeepsToItsLimitWhileJobsGoOn) {
  use_empty_cache();
  environment["GAVEL_CACHE_SIZE"] = "200KiB";
  JobClient judge = client();
  for (int number = 0; number < 40; ++number) {
    const std::string source = "print(1) # " + std::to_string(number) + std::string(50'000, 'x');
    ASSERT_EQ(judge.ask(job_line(source, one_test))["verdict"].text(), "AC");
  }
  std::uint64_t size = 0;
  for (const auto& entry : fs::recursive_directory_iterator(top / "cache"))
    size += entry.is_regular_file() ? entry.file_size() : 0;
  EXPECT_LT(size, 1'500'000U);
}

TEST_F(JobStream, AReaderThatDoesNotReadHoldsTheWorkBack) {
  use_empty_cache();
  std::string lines;
  for (int number = 0; number < 20; ++number)
    lines += job_line("print('x' * 200000) # " + std::to_string(number), one_test);
  write("jobs.jsonl", lines);
  ::mkfifo(path("results").c_str(), 0600);
  const Descriptor results(::open(path("results").c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  start_gavel_after("exec > results");
  const Running running = start_gavel({"batch", "jobs.jsonl", "--outputs", "--jobs", "2"});
  for (int waiting = 0, waits = 0; waiting == 0 && waits < 60'000; ++waits) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    ::ioctl(results.get(), FIONREAD, &waiting);
  }
  std::this_thread::sleep_for(std::chrono::milliseconds(500));
  int compiled = 0;
  for (const auto& entry : fs::recursive_directory_iterator(top / "cache"))
    compiled += entry.path().filename() == "solution.py" ? 1 : 0;
  EXPECT_LE(compiled, 2);
  ::fcntl(results.get(), F_SETFL, 0);
  EXPECT_EQ(job_results(std::string(Blob::of(results).view())).size(), 20U);
  EXPECT_EQ(running.wait().status, 1);
}

TEST_F(JobStream, TheClientInTheManualWorks) {
  const std::string manual = read(source_path("docs/batch.md"));
  const std::size_t start = manual.find("```python\n") + 10;
  write("client.py", manual.substr(start, manual.find("```", start) - start));
  const Outcome outcome =
      run({"sh", "-c", R"(PATH="$0:$PATH" python3 client.py)", fs::path(GAVEL_BUILD_DIR) / "bin"});
  EXPECT_EQ(outcome.out, "AC\n") << outcome.err;
}

}  // namespace
}  // namespace gavel::test
