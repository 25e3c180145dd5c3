#include "tests/farm/farm.hpp"

namespace gavel::test {
namespace {

using testing::ElementsAre;

class FarmRules : public Farm {
 protected:
  void SetUp() override {
    Farm::SetUp();
    start_worker("one");
  }

  /// The marks that the farm gives, having checked that this machine gives the same results.
  Words agreed_marks(Words arguments) const {
    const Outcome farmed = judge(arguments);
    EXPECT_NE(farmed.status, 2) << farmed.err;
    arguments.insert(arguments.begin(), {"judge", "--json"});
    EXPECT_EQ(essence(farmed), essence(gavel(arguments)));
    return marks(farmed);
  }

  void write_package(const std::string& settings) const {
    write("pack/problem.yaml", settings);
    write("pack/data/secret/1.in", "1\n1000\n");
    write("pack/data/secret/1.ans", "1000.5\n");
  }
};

TEST_F(FarmRules, NamedFilesAndExactBytesReachTheWorker) {
  write("plain/1.in", "1\r\n");
  write("plain/1.ans", "3\n");
  write("counts.c",
        "#include <stdio.h>\nint main(void) {\n  FILE* in = fopen(\"a.in\", \"r\");\n  int n = 0;\n"
        "  while (in && fgetc(in) != EOF) ++n;\n  fprintf(fopen(\"a.out\", \"w\"), \"%d\\n\", n);\n}\n");
  EXPECT_THAT(agreed_marks({"plain", "counts.c", "--files", "a", "--exact-bytes"}),
              ElementsAre("counts.c AC 100"));
  EXPECT_THAT(agreed_marks({"plain", "counts.c", "--files", "a"}), ElementsAre("counts.c WA 0"));
}

TEST_F(FarmRules, SettingsBehindALinkReachTheWorker) {
  write("plain/1.in", "1\n1000\n");
  write("plain/1.ans", "1000.5\n");
  write("shared.yaml", "checker: float:1e-2\ntests:\n  all: {files: '*.in'}\n");
  fs::create_symlink(path("shared.yaml"), path("plain/gavel.yaml"));
  EXPECT_THAT(agreed_marks({"plain", "sum/right.c"}), ElementsAre("right.c AC 100"));
}

TEST_F(FarmRules, APackagesToleranceHoldsForForeignTests) {
  write_package("validator_flags: float_tolerance 1e-2\n");
  EXPECT_THAT(agreed_marks({"pack", "sum/right.c", "--time-limit", "5s", "--tests", "pack/data/secret"}),
              ElementsAre("right.c AC 100"));
}

TEST_F(FarmRules, ACheckerReachesTheHeadersThatItReachesHere) {
  write("tools/check/same.c", "#include \"../lib/same.h\"\n");
  write("tools/lib/same.h", read(source_path("tests/farm/version1/low_bits.c")));
  EXPECT_THAT(agreed_marks({"sum", "sum/overflows.c", "--checker", "tools/check/same.c"}),
              ElementsAre("overflows.c AC 100"));
}

TEST_F(FarmRules, ALimitOnCodeCountsSourcesAndNotDocuments) {
  write_package("validator_flags: float_tolerance 1e-2\nlimits: {code: 1}\n");
  write("in/ann/main.c", solution() + std::string(2000, '\n'));
  write("in/bob/notes.pdf", std::string(2000, 'x'));
  write("in/bob/main.c", solution());
  EXPECT_THAT(agreed_marks({"pack", "in", "--time-limit", "5s"}), ElementsAre("ann CE 0", "bob AC 100"));
}

TEST_F(FarmRules, AWorkerThatFindsAnotherCheckerGivesNoVerdict) {
  // An absolute path names the worker's own file, which here has changed since the batch was queued.
  const std::string checker = read(source_path("tests/farm/version1/low_bits.c"));
  write("check.c", checker);
  std::ostringstream setting;
  setting << "checker: " << std::quoted(path("check.c").string()) << "\n";
  configure(setting.str());
  stop("one", SIGTERM);
  const Running client = start_judging({"sum", "sum/right.c"});
  ASSERT_TRUE(eventually([&] { return read(client.err).find("no worker") != std::string::npos; }));
  write("check.c", "int main(void) { return 1; }\n");
  start_worker("one");
  const Outcome outcome = client.wait();
  EXPECT_THAT(marks(outcome), ElementsAre("right.c JE 0"));
  EXPECT_THAT(message_of(outcome, "right.c"), HasSubstr("another checker"));
}

}  // namespace
}  // namespace gavel::test
