// A file that looks like a test and is not used is named, in every kind of problem.

#include "tests/packages/fixture.hpp"

namespace gavel::test {
namespace {

class UnlistedTests : public Problems {
 protected:
  UnlistedTests() {
    write_test("p/1", 1);
    write("s.c", printer("2 * a"));
  }
  std::string warnings() const { return gavel({"judge", "p", "s.c"}).err; }

  void expect_named_once_added(const std::string& test) const {
    EXPECT_THAT(warnings(), Not(HasSubstr("looks like a test")));
    write_test("p/" + test, 2);
    EXPECT_THAT(warnings(), HasSubstr(test + ".in: this looks like a test"));
  }
};

TEST_F(UnlistedTests, AreNamedBesideThoseThatDmojLists) {
  write("p/init.yml", "test_cases: [{in: 1.in, out: 1.ans, points: 1}]\n");
  expect_named_once_added("2");
}

TEST_F(UnlistedTests, AreNamedBesideThoseThatHydroLists) {
  write("p/config.yaml", "cases: [{input: 1.in, output: 1.ans}]\n");
  expect_named_once_added("2");
}

TEST_F(UnlistedTests, AreNamedAtTheTopOfAKattisPackage) {
  write("p/problem.yaml", "name: Double\n");
  write_test("p/data/secret/a", 2);
  EXPECT_THAT(warnings(), HasSubstr("1.in: this looks like a test"));
}

TEST_F(UnlistedTests, AreNamedInAZipBesidePlainTests) {
  write_test("2", 2);
  ASSERT_EQ(run({"zip", "-q", "p/class.zip", "s.c"}).status, 0);
  EXPECT_EQ(warnings(), "");
  ASSERT_EQ(run({"zip", "-q", "p/more.zip", "2.in", "2.ans"}).status, 0);
  EXPECT_THAT(warnings(), HasSubstr("more.zip: the tests in this zip are not used"));
}

}  // namespace
}  // namespace gavel::test
