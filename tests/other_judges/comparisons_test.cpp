#include <gtest/gtest.h>

#include "checkers/builtin.hpp"
#include "checkers/diagnostic.hpp"

namespace gavel {
namespace {

struct OtherJudgesRuling {
  const char* checker;
  const char* output;
  const char* answer;
  bool accepted;
};

TEST(OtherJudges, CheckersForgiveWhatTheirOwnJudgesDo) {
  const OtherJudgesRuling rulings[] = {
      {"dmoj-standard", "\n 1\t2 \r\r\n \n3", "1 2\n3\n", true},
      {"dmoj-standard", "1 2 3\n", "1 2\n3\n", false},
      {"dmoj-standard",
       "\xEF\xBB\xBF"
       "1\n",
       "1\n", false},
      {"dmoj-easy", "B a\n", "ab\n", true},
      {"dmoj-easy", "aab\n", "ab\n", false},
      {"dmoj-floats", "1_000_000.9 x\n\n", "1000000 x\n", true},
      {"dmoj-floats", "1\n \n", "1\n", false},
      {"dmoj-floats", "nan\n", "nan\n", false},
      {"dmoj-floats:2", "1.009\n", "1\n", true},
      {"dmoj-floatsabs", "1000000.9\n", "1000000\n", false},
      {"dmoj-floatsrel", "1e-7\n", "0\n", false},
      {"dmoj-floatsrel", "Infinity\n", "inf\n", true},
      {"dmoj-identical", "1", "1\n", false},
      {"dmoj-identical", "1\n", "1\r\n", true},
      {"dmoj-rstripped", "1 \n", "1\n", true},
      {"dmoj-rstripped", "1\r\n", "1\n", false},
      {"dmoj-rstripped:1", "1\r\n\n", "1\n", true},
      {"dmoj-linecount", " 1 2 \n\n", "1 2\n", true},
      {"dmoj-linecount", "1  2\n", "1 2\n", false},
      {"dmoj-linematches:1", "1\n2\n", "1\n", false},
      {"dmoj-linematches-short:1", "1\n2\n", "1\n", true},
      {"dmoj-sorted", "3\n\n1  2\n", "1 2\n3\n", true},
      {"dmoj-sorted", "3\n2 1\n", "1 2\n3\n", false},
      {"dmoj-unordered", "3 2\n1", "1 2\n3\n", true},
      {"hydro-default", "1 2 \t\r\n\n\n", "1 2\n", true},
      {"hydro-default", "1  2\n", "1 2\n", false},
      {"hydro-default", "1\n \n", "1\n", false},
      {"hydro-default", "\n1\n", "1\n", false},
      {"hydro-strict", "1\r\n2", "1\n2\n", true},
      {"hydro-strict", "1\n\n", "1\n", false},
      {"testlib-fcmp", "1\n \n", "1\n", true},
      {"testlib-fcmp", "1 \n", "1\n", false},
  };
  for (const auto& [checker, output, answer, accepted] : rulings) {
    const CheckResult result = compare(parse_comparison(checker).value(), output, answer);
    EXPECT_EQ(result.accepted, accepted) << checker << " on " << output;
    EXPECT_EQ(result.message.empty(), accepted) << checker << " on " << output;
  }
}

TEST(OtherJudges, SettingsThatDoNotFitAreRefusedOrBlameTheAnswer) {
  for (const char* name : {"dmoj-standard:1", "dmoj-floats:x", "dmoj-linematches"})
    EXPECT_THROW(parse_comparison(name), UserError) << name;
  EXPECT_TRUE(compare(parse_comparison("dmoj-linematches:1,1").value(), "1\n", "1\n").blames_answer);
}

}  // namespace
}  // namespace gavel
