#include "judge/grading/evidence.hpp"

#include "judge/grading/results.hpp"
#include "tests/batches/class_problem.hpp"

namespace gavel::test {
namespace {

Evidence evidence_against(const std::string& output, const std::string& answer,
                          const Comparison* rules = nullptr) {
  return unpack_evidence(pack_evidence({output, answer}, Verdict::WA, rules));
}

TEST(Evidence, MarksTheFirstDifferenceThatCounts) {
  EXPECT_EQ(evidence_against("1  22\r\n34 5", "1 22\n35 5\n").output.marked, "34");
  EXPECT_EQ(evidence_against("1 2", "1 23\n").answer.marked, "23");
  EXPECT_EQ(evidence_against("1  2\n", "1 2\n").output.marked, " ");
  const Comparison tolerant{.absolute_tolerance = 0.01};
  EXPECT_EQ(evidence_against("0.501 0.7\n", "0.5 0.6\n", &tolerant).output.marked, "0.7");

  const Comparison by_lines{.spacing = Comparison::Spacing::lines};
  EXPECT_EQ(evidence_against("1  2 3 5\n", "1 2\n3 4\n", &by_lines).answer.marked, "\n");
  const Comparison exact{.spacing = Comparison::Spacing::exact};
  EXPECT_EQ(evidence_against("1\r\n2  3\r\n5\r\n", "1\n2 3\n4\n", &exact).output.marked, "  ");

  const Evidence short_output = evidence_against("1\n", "1\n2\n");
  EXPECT_TRUE(short_output.output.has_mark);
  EXPECT_EQ(short_output.output.marked, "");
  EXPECT_EQ(short_output.answer.marked, "2");
}

TEST(Evidence, StaysSmallAndKeepsItsPlaceInHugeTexts) {
  std::string lines;
  for (int line = 1; line <= 100'000; ++line) lines += std::to_string(line) + "\n";
  const std::string output = lines + "got\n" + lines;
  const std::string packed =
      pack_evidence({output, lines + std::string(100'000, 'x'), lines}, Verdict::WA, nullptr);
  std::vector<TestResult> tests(100, {.verdict = Verdict::WA, .evidence = packed});
  thin_evidence(tests);
  EXPECT_EQ(tests.front().evidence, packed);
  EXPECT_LT(packed.size(), 4000);
  EXPECT_LT(tests.back().evidence.size(), 450);
  for (const TestResult& test : {tests.front(), tests.back()}) {
    const Evidence evidence = unpack_evidence(test.evidence);
    const std::string shown = evidence.output.before + evidence.output.marked + evidence.output.after;
    EXPECT_EQ(evidence.output.marked, "got");
    EXPECT_EQ(output.substr(evidence.output.offset, shown.size()), shown);
    EXPECT_EQ(std::stoull(shown), evidence.output.line);
    EXPECT_THAT(evidence.errors.before, testing::EndsWith("\n100000\n"));
  }
}

TEST(Evidence, AFailureWithNoEvidenceIsNotSaidToHaveWrittenTheAnswer) {
  for (const Verdict verdict : {Verdict::WA, Verdict::OLE, Verdict::JE}) {
    const Evidence evidence = evidence_of({.verdict = verdict});
    EXPECT_FALSE(evidence.output_is_answer);
    EXPECT_TRUE(evidence.lacks_output);
  }
  const TestResult late{.verdict = Verdict::TLE,
                        .evidence = pack_evidence({"3\n", "3\n"}, Verdict::TLE, nullptr)};
  EXPECT_TRUE(evidence_of(late).output_is_answer);
}

using Terminal = ClassProblem;

TEST_F(Terminal, AFindingInADialogueShowsNoEmptyOutput) {
  const fs::path cable = source_path("problems/cable");
  const Outcome outcome = gavel({"stress", cable, cable / "solutions/skips_last.c", "--seed", "1"});
  EXPECT_THAT(outcome.out,
              testing::AllOf(HasSubstr("WA after"), HasSubstr("the dialogue"), Not(HasSubstr("(nothing)"))));
}

}  // namespace
}  // namespace gavel::test
