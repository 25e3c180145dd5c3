#include "judge/grading/results.hpp"

#include <algorithm>

#include "judge/grading/record.hpp"

namespace gavel {
namespace {

void group_result_fields(Record& record, GroupResult& group) {
  record.field("name", group.name);
  record.field("points", group.points);
  record.field("earned", group.earned);
  record.field("verdict", group.verdict);
}

void submission_result_fields(Record& record, SubmissionResult& result) {
  record.field("language", result.language);
  record.field("verdict", result.verdict);
  record.field("score", result.score);
  record.field("message", result.message);
  record.field("root_verdict", result.root_verdict);
  record.list("groups", result.groups, group_result_fields);
  record.list("tests", result.tests, test_result_fields);
}

}  // namespace

void test_result_fields(Record& record, TestResult& test) {
  record.field("name", test.name);
  record.field("verdict", test.verdict);
  record.field("cpu", test.cpu);
  record.field("wall", test.wall);
  record.field("memory", test.memory);
  record.field("message", test.message);
  record.field("reused", test.reused);
  record.field("evidence", test.evidence);
  record.field("fraction", test.fraction);
  record.field("points", test.points);
  record.field("transcribed", test.transcribed);
  record.field("expected_messages", test.expected_messages);
  record.field("output", test.output);
  record.field("output_cut", test.output_cut);
  record.field("stopped", test.stopped);
  record.field("waited", test.waited);
  record.field("time_limit_on_test", test.time_limit);
  record.field("memory_limit_on_test", test.memory_limit);
}

std::string pack(const SubmissionResult& result) { return Record::pack(result, submission_result_fields); }

SubmissionResult unpack_submission(std::string_view packed) {
  return Record::unpack(packed, submission_result_fields);
}

bool SubmissionResult::has_judge_error() const {
  return verdict == Verdict::JE || std::ranges::count(tests, Verdict::JE, &TestResult::verdict) > 0;
}

const TestResult* SubmissionResult::first_failure() const {
  const auto found = std::ranges::find_if(tests, [](const TestResult& test) {
    return test.verdict != Verdict::AC && test.verdict != Verdict::SKIP;
  });
  return found == tests.end() ? nullptr : &*found;
}

Duration SubmissionResult::longest_time() const {
  return tests.empty() ? Duration() : std::ranges::max_element(tests, {}, &TestResult::cpu)->cpu;
}

Bytes SubmissionResult::most_memory() const {
  return tests.empty() ? Bytes() : std::ranges::max_element(tests, {}, &TestResult::memory)->memory;
}

}  // namespace gavel
