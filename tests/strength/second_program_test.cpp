// The second program is checked under the sanitizers before the solution is blamed, and --set narrows the
// bounds to those that it is meant for.

#include "tests/strength/search_workspace.hpp"

namespace gavel::test {
namespace {

class SecondProgram : public SearchWorkspace {
 protected:
  Outcome against(const std::string& other, const std::string& statement, Words more = {},
                  const std::string& command = "stress") const {
    more.insert(more.end(), {"--against", other, "--input", "int x 1..40", "--cases", "100"});
    return search(command, statement, more);
  }
};

TEST_F(SecondProgram, ItsUndefinedBehaviourIsNotHeldAgainstTheSolution) {
  write("masks.c", echo("y = 1 << x; if (x > 30) x = y;"));
  for (const char* command : {"stress", "hack"}) {
    const Outcome outcome = against("masks.c", "", {}, command);
    EXPECT_EQ(outcome.status, 2) << outcome.all();
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("masks.c has undefined behaviour on line 9"), HasSubstr("--set"),
                                   Not(HasSubstr("No difference")), Not(HasSubstr("No fault"))));
  }
}

TEST_F(SecondProgram, AMaskOfThirtyOneBitsIsOutOfRangeInCppToo) {
  write("masks.cpp", echo("if (!(y < 1 << x)) x = 0;"));
  const Value result = against("masks.cpp", "", {"--set", "x=1..31", "--json"}).json();
  EXPECT_TRUE(result["finding"].is_null());
  EXPECT_EQ(read(result["undefined_in_reference"]["input_file"].text()), "31\n");
}

TEST_F(SecondProgram, AnOverrunOfTheHeapIsFoundWithItsLine) {
  write("heap.c", echo("volatile char* seen = malloc(35); seen[x] = 1; if (x >= 35) x = 0;"));
  const Value undefined = against("heap.c", "", {"--json"}).json()["undefined_in_reference"];
  EXPECT_EQ(undefined["line"].number(), 9);
}

TEST_F(SecondProgram, TheSearchGoesOnWhereItIsSound) {
  write("early.c", echo("y = 1 << (x < 4 ? 40 - x : x % 2); if (x < 4) x = y;"));
  const Outcome outcome = against("early.c", "x += x > 8;");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("input      9\n"));
}

TEST_F(SecondProgram, UndefinedBehaviourThatItAlsoHasWhereTheTwoAgreeHidesNoFinding) {
  write("never.c", echo("y = 1 << (x + 31); x += y == 12345;"));
  for (const char* slip : {"x += x == 5;", "x += x == 1;"}) {
    const Outcome outcome = against("never.c", slip);
    EXPECT_EQ(outcome.status, 1) << outcome.all();
    EXPECT_THAT(outcome.out,
                AllOf(HasSubstr("undefined behaviour on line 9"), HasSubstr("--trust-other --from")));
  }
}

TEST_F(SecondProgram, OneThatIsNeverSoundAndNeverAgreesIsAnErrorUnlessItIsTrusted) {
  write("never.c", echo("y = 1 << (x + 31); x += y == 12345;"));
  const Outcome outcome = against("never.c", "++x;");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("never.c:9: the program to compare with has undefined behaviour"));
  EXPECT_EQ(against("never.c", "++x;", {"--trust-other"}).status, 1);
}

TEST_F(SecondProgram, SetNarrowsTheBoundsAndTheResultSaysSo) {
  for (const char* command : {"stress", "hack"}) {
    const Outcome outcome = against("echo.c", "x += x > 20;", {"--set", "x=1..20"}, command);
    EXPECT_EQ(outcome.status, 0) << outcome.all();
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("narrowed to {x: 1..20}"), Not(HasSubstr("no others"))));
  }
  EXPECT_THAT(search("profile", "", {"--input", "int x 1..40", "--set", "x=1..20", "--time", "100ms"}).out,
              HasSubstr("up to x = 20"));
  EXPECT_EQ(against("echo.c", "", {"--set", "z=1"}).status, 2);
}

}  // namespace
}  // namespace gavel::test
