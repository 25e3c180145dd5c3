#include "tests/sandbox/machine.hpp"
#include "tests/support/job_lines.hpp"

namespace gavel::test {
namespace {

constexpr const char* kSaysIfForked = "print('placeholder' in open('/proc/self/cmdline').read())";

std::string text_of_file(const fs::path& file) {
  std::ifstream stream(file);
  return {std::istreambuf_iterator<char>(stream), {}};
}

/// The fork servers below a process, each by the pid that its own programs know it by.
void add_fork_servers(const std::string& pid, std::vector<std::string>& servers) {
  const std::string folder = "/proc/" + pid;
  if (text_of_file(folder + "/cmdline").find("gavel-placeholder") != std::string::npos) {
    const std::string status = text_of_file(folder + "/status");
    const std::size_t end = status.find('\n', status.find("NSpid:"));
    const std::size_t start = status.rfind('\t', end) + 1;
    servers.push_back(status.substr(start, end - start));
  }
  std::error_code gone;
  for (const fs::path& thread : fs::directory_iterator(folder + "/task", gone)) {
    std::istringstream children(text_of_file(thread / "children"));
    for (std::string child; children >> child;) add_fork_servers(child, servers);
  }
}

class ForkedStart : public MachineWorkspace {
 protected:
  /// The results with fork servers, and those with ordinary starts.
  std::pair<std::vector<Value>, std::vector<Value>> judge_both_ways(const Words& sources) {
    std::string lines = job_line(kSaysIfForked, inline_tests({{"", "True"}}));
    for (const std::string& source : sources) lines += job_line(source, inline_tests({{"in\n", ""}}));
    write("jobs.jsonl", lines);
    write("ordinary.yaml", "python: {fork_server: false}\n");
    const auto forked = job_results(gavel({"batch", "jobs.jsonl", "--outputs"}).out);
    environment["GAVEL_LANGUAGES"] = path("ordinary.yaml");
    const auto ordinary = job_results(gavel({"batch", "jobs.jsonl", "--outputs"}).out);
    environment.erase("GAVEL_LANGUAGES");
    EXPECT_EQ(job_verdicts({forked.at(0), ordinary.at(0)}), "AC WA");
    return {{forked.begin() + 1, forked.end()}, {ordinary.begin() + 1, ordinary.end()}};
  }
};

TEST_F(ForkedStart, AwkwardProgramsFareAsWithAnOrdinaryStart) {
  const std::string text = text_of_file(source_path("tests/sandbox/programs/awkward_scripts.txt")) + "----\n";
  Words sources;
  for (std::size_t at = 0, end = 0; (end = text.find("----\n", at)) != std::string::npos; at = end + 5)
    sources.push_back(text.substr(at, end - at));
  const auto [forked, ordinary] = judge_both_ways(sources);
  ASSERT_EQ(forked.size(), sources.size());
  for (std::size_t index = 0; index < sources.size(); ++index) {
    SCOPED_TRACE(sources[index]);
    for (const char* key : {"verdict", "message"})
      EXPECT_EQ(forked[index][key].text(), ordinary.at(index)[key].text());
    EXPECT_EQ(forked[index]["tests"][0]["output"].dump(), ordinary.at(index)["tests"][0]["output"].dump());
  }
}

TEST_F(ForkedStart, TheInterpretersOwnTimeAndMemoryAreCharged) {
  const auto [forked, ordinary] = judge_both_ways(
      {"import time; print(time.process_time() * 1000)", "import typing, decimal", "a = b'x' * (30 << 20)"});
  for (std::size_t index = 0; index < forked.size(); ++index) {
    const double more = forked[index]["tests"][0]["memory_kib"].number() -
                        ordinary.at(index)["tests"][0]["memory_kib"].number();
    EXPECT_GT(more, -512);
    EXPECT_LT(more, 2048);
  }
  // The program's own clock starts at the fork.
  const Value run = forked.at(0)["tests"][0];
  EXPECT_GT(run["cpu_ms"].number(), std::stod(run["output"].text()) + 2);
}

TEST_F(ForkedStart, AnOrdinaryStartDecidesANearMissOfTheMemoryLimit) {
  const std::string source =
      std::string(kSaysIfForked) + "; import sys; sys.stdout.flush(); a = b'x' * (20 << 20)";
  JobClient client(top / "pipe", [&] { return start_gavel({"batch", top / "pipe", "--outputs"}); });
  const std::string test = inline_tests({{"", "True"}});
  const Value roomy = client.ask(job_line(source, test));
  ASSERT_EQ(roomy["verdict"].text(), "AC");
  const auto limit = std::to_string(static_cast<int>(roomy["tests"][0]["memory_kib"].number()) - 1024);
  const Value tight = client.ask(job_line(source, R"("memory_limit": ")" + limit + R"(KiB", )" + test));
  EXPECT_EQ(tight["tests"][0]["output"].text(), "False\n");
}

TEST_F(ForkedStart, AProgramsOwnFileStillHidesAModule) {
  add_test("1", "", "own");
  write("class/one/main.py", "import heapq\nprint(heapq.name)\n");
  write("class/one/heapq.py", "name = 'own'\n");
  const Outcome outcome = gavel({"judge", "tests", "class", "--json"});
  EXPECT_EQ(outcome.status, 0) << outcome.all();
}

class ForkedOnEveryMachine : public OnEveryMachine {};

TEST_P(ForkedOnEveryMachine, AForkReachesNeitherItsServerNorAnEarlierRun) {
  const std::string source = text_of_file(source_path("tests/sandbox/programs/neighbour.py"));
  use_empty_cache();
  hand_over();
  JobClient client(top / "pipe", [&] {
    return start_gavel({"batch", top / "pipe", "--jobs", "1", "--outputs", "--all"});
  });
  ASSERT_EQ(client.ask(job_line(kSaysIfForked, inline_tests({{"", "True"}})))["verdict"].text(), "AC");
  std::vector<std::string> servers;
  add_fork_servers(std::to_string(client.gavel.pid), servers);
  // One checks syntax, and the other runs programs.
  ASSERT_EQ(servers.size(), 2U);
  const Value result = client.ask(job_line(source, inline_tests({{servers[0], ""}, {servers[1], ""}})));
  for (const Value& test : result["tests"].items())
    EXPECT_THAT(test["output"].text(), testing::StartsWith("done")) << test.dump();

  const std::string random = "import random\nprint(random.getrandbits(64))";
  const Value draws = client.ask(job_line(random, inline_tests({{"", ""}, {"", ""}})));
  EXPECT_NE(draws["tests"][0]["output"].text(), draws["tests"][1]["output"].text());
}

std::vector<Machine> machines_for_forks() {
  std::vector<Machine> all = machines();
  all.push_back({"OldLandlock", {}, "2"});
  return all;
}

INSTANTIATE_TEST_SUITE_P(Sandbox, ForkedOnEveryMachine, testing::ValuesIn(machines_for_forks()),
                         [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace gavel::test
