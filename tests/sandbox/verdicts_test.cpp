// The verdict for each way to use or misuse time, memory and files.

#include "judge/run/request.hpp"
#include "judge/run/transcript.hpp"
#include "tests/sandbox/machine.hpp"

namespace gavel::test {
namespace {

class Verdicts : public OnEveryMachine {
 protected:
  std::map<std::string, Value> expect(const std::vector<Expectation>& expected, const Words& options) {
    return expect_verdicts("behaviours.c", expected, options);
  }
};

INSTANTIATE_TEST_SUITE_P(Sandbox, Verdicts, testing::ValuesIn(machines()),
                         [](const auto& info) { return info.param.name; });

TEST_P(Verdicts, TimeIsCpuTimeOfAllThreadsWithACapForSleepers) {
  const auto results = expect({{"spin 100", "AC"},
                               {"spin 230", "TLE", "CPU time"},
                               {"spin 5000", "TLE", "stopped after"},
                               {"deaf 5000", "TLE"},
                               {"two-threads 50", "AC"},
                               {"two-threads 170", "TLE"},
                               {"sleep 400", "AC"},
                               {"sleep 9000", "TLE", "asleep"}},
                              {"--time-limit", "200ms"});
  EXPECT_LT(results.at("spin 5000")["cpu_ms"].number(), 2500);
  EXPECT_GE(results.at("spin 100")["cpu_ms"].number(), 99);
}

TEST_P(Verdicts, MemoryIsThePeakOfWhatTheProgramTouches) {
  const auto results = expect({{"sleep 0", "AC"},
                               {"one-block 24", "AC"},
                               {"one-block 34", "MLE"},
                               {"one-block 900", "MLE", "32 MiB"},
                               {"small-blocks 64", "MLE"},
                               {"static-array 5", "AC"},
                               {"static-array 64", "MLE"},
                               {"reserve 5", "AC"},
                               {"reserve 64", "MLE"},
                               {"shared-mapping 64", "MLE"},
                               {"first-thread-leaves 64", "MLE"},
                               {"recurse 28", "AC"},
                               {"recurse 500", "MLE"}},
                              {"--memory-limit", "32MiB"});
  EXPECT_LT(results.at("sleep 0")["memory_kib"].number(), 3 * 1024);
  EXPECT_NEAR(results.at("one-block 24")["memory_kib"].number(), 25 * 1024, 1500);
  EXPECT_LT(results.at("one-block 900")["memory_kib"].number(), 800 * 1024);
}

TEST_P(Verdicts, InputIsAFileThatCostsNoMemoryAndCannotChange) {
  const std::string large(std::size_t{40} << 20, ' ');
  expect({{"stream 0" + large, "AC"},
          {"map-input 4" + large, "AC"},
          {"map-input 24" + large, "MLE"},
          {"seek-input 0", "AC"},
          {"change-input 0", "AC"},
          {"reopen 0", "AC"},
          {"descriptors 0", "AC"}},
         {"--memory-limit", "16MiB"});
}

TEST_P(Verdicts, OutputAndTheWorkingFolderAreBounded) {
  const auto results = expect({{"flood 1", "AC"},
                               {"flood 3", "OLE", "2 MiB"},
                               {"flood 200", "OLE"},
                               {"errors 100", "AC"},
                               {"scratch 8", "AC"},
                               {"litter 1", "AC"},
                               {"litter 2", "AC"},
                               {"litter 3", "AC"}},
                              {"--output-limit", "2MiB", "--jobs", "1"});
  fs::remove_all(path("tests"));
  add_test("one", "scratch 400", "done");
  add_test("many", "many-files 400", "done");
  for (const auto& [name, result] : judge_all("behaviours.c", {"--output-limit", "2MiB"})) {
    EXPECT_THAT(result["verdict"].text(), testing::AnyOf("OLE", "RE")) << name;
  }
}

TEST_P(Verdicts, ACrashIsNamedInWords) {
  expect({{"status 3", "RE", "exited with status 3\nmy last words"},
          {"null 0", "RE", "SIGSEGV (segmentation fault"},
          {"abort 0", "RE", "SIGABRT"},
          {"child-spins 10", "RE", "status 7"},
          {"many-threads 50", "AC"},
          {"many-threads 3000", "RE"}},
         {});
}

TEST(Messages, AGoCrashShowsItsCauseAndOnlyTheFirstGoroutine) {
  RunResult crash{{Ending::exited, 2}};
  crash.errors =
      "debug\npanic: oops\n\ngoroutine 1 [running]:\nmain.main()\n\tmain.go:3 +0x27 fp=0xc0 sp=0xb0 pc=0x4\n"
      "\ngoroutine 2 [idle]:\nruntime.gopark()\n";
  EXPECT_EQ(describe_with_errors(crash, {}),
            "exited with status 2\npanic: oops\n\ngoroutine 1 [running]:\nmain.main()\n\tmain.go:3 +0x27");
}

TEST(Messages, ATranscriptSaysWhetherItWasCut) {
  const auto cut = [](const std::string& written) {
    Transcript transcript;
    transcript.add('>', written);
    return transcript.cut();
  };
  EXPECT_FALSE(cut("wait...\n[2 lines left out]\n"));
  EXPECT_FALSE(cut(std::string(30, '\n')));
  EXPECT_TRUE(cut(std::string(31, '\n')));
  EXPECT_TRUE(cut(std::string(200, 'x')));
}

}  // namespace
}  // namespace gavel::test
