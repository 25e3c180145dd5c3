#include "judge/farm/records.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace gavel::farm {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string kAnyBytes("\xff\0:9\xc3", 5);

TEST(Records, AResultKeepsAnyBytesAndTellsZeroFromNothing) {
  SubmissionResult result{.verdict = Verdict::WA, .score = 0.1, .message = kAnyBytes};
  result.tests = {{.name = kAnyBytes, .verdict = Verdict::AC, .fraction = 0}, {}};
  const SubmissionResult read = unpack_result(pack(result));
  EXPECT_EQ(read.score, 0.1);
  EXPECT_EQ(read.message, kAnyBytes);
  ASSERT_EQ(read.tests.size(), 2);
  EXPECT_EQ(read.tests[0].name, kAnyBytes);
  EXPECT_EQ(read.tests[0].fraction, 0);
  EXPECT_EQ(read.tests[0].points, std::nullopt);
  EXPECT_EQ(read.tests[1].verdict, Verdict::SKIP);
}

TEST(Records, AJobKeepsItsWholeSubmission) {
  const JobRecord job{
      {.source = {.path = kAnyBytes, .entry = "start", .standard = "c11", .companions = {"", "/a"}},
       .selection = TestSelection::each_group,
       .until = {Verdict::AC, Verdict::TLE},
       .overtime = 1.5,
       .transcribed = false},
      {{kAnyBytes, "hash"}}};
  const JobRecord read = unpack_job(pack(job));
  EXPECT_EQ(read.submission.source.companions, job.submission.source.companions);
  EXPECT_EQ(read.submission.source.entry, "start");
  EXPECT_EQ(read.submission.until, job.submission.until);
  EXPECT_FALSE(read.submission.transcribed);
  EXPECT_EQ(read.files, job.files);
  EXPECT_EQ(pack(read), pack(job));
}

TEST(Records, ADamagedOrLaterRecordIsNeverReadAsAResult) {
  std::string packed = pack(SubmissionResult{.tests = {{"one", Verdict::WA}}});
  for (std::size_t size = 0; size < packed.size(); ++size)
    EXPECT_THROW(unpack_result(packed.substr(0, size)), std::runtime_error);
  const std::string only_a_version = "\xa1\x67version\x02";
  EXPECT_THROW(unpack_result(only_a_version), std::runtime_error);
  packed[packed.rfind("version") + 7] = 3;
  EXPECT_THAT([&] { unpack_result(packed); }, ThrowsMessage<std::runtime_error>(HasSubstr("has version 3")));
}

}  // namespace
}  // namespace gavel::farm
