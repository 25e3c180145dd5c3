#include <gtest/gtest-spi.h>

#include "tests/support/workspace.hpp"

namespace gavel::test {
namespace {

using SanitizerReport = Workspace;

TEST_F(SanitizerReport, FailsTheTestWhateverTheProgramReturns) {
  write("overflow.c", "int main(int n, char** words) { return (n + 2147483647 == 7) && words; }\n");
  ASSERT_EQ(run({"gcc", "-fsanitize=undefined", "overflow.c", "-o", "overflow"}).status, 0);
  collect_sanitizer_reports();
  EXPECT_EQ(run({"./overflow"}).status, 0);
  EXPECT_NONFATAL_FAILURE(expect_no_sanitizer_reports(), "signed integer overflow");
}

}  // namespace
}  // namespace gavel::test
