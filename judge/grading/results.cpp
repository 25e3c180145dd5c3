#include "judge/grading/results.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/system/fields.hpp"

namespace gavel {
namespace {

std::string field(Verdict verdict) { return std::to_string(static_cast<int>(verdict)); }
std::string field(std::optional<double> number) { return number ? fmt::format("{}", *number) : ""; }

Verdict read_verdict(FieldReader& fields) {
  return static_cast<Verdict>(std::min<std::uint64_t>(fields.number(), static_cast<int>(Verdict::SKIP)));
}

std::optional<double> read_real(FieldReader& fields) {
  const std::string text = fields.text();
  return text.empty() ? std::nullopt : std::optional(std::strtod(text.c_str(), nullptr));
}

}  // namespace

std::string pack(const TestResult& result) {
  return join_fields({result.name, field(result.verdict), std::to_string(result.cpu.count()),
                      std::to_string(result.wall.count()), std::to_string(result.memory.count),
                      result.message, result.reused ? "1" : "0", result.evidence, field(result.fraction),
                      field(result.points), result.transcribed ? "1" : "0"});
}

TestResult unpack_test(std::string_view packed) {
  FieldReader fields(packed);
  return {fields.text(),          read_verdict(fields), Duration(fields.number()), Duration(fields.number()),
          Bytes{fields.number()}, fields.text(),        fields.number() == 1,      fields.text(),
          read_real(fields),      read_real(fields),    fields.number() == 1};
}

std::string pack(const SubmissionResult& result) {
  std::vector<std::string> fields{result.language,
                                  field(result.verdict),
                                  field(result.score),
                                  result.message,
                                  field(result.tallied.value_or(Verdict::SKIP)),
                                  std::to_string(result.groups.size())};
  for (const GroupResult& group : result.groups)
    fields.insert(fields.end(), {group.name, field(group.points), field(group.earned), field(group.verdict)});
  for (const TestResult& test : result.tests) fields.push_back(pack(test));
  return join_fields(fields);
}

SubmissionResult unpack_submission(std::string_view packed) {
  FieldReader fields(packed);
  SubmissionResult result{
      {}, fields.text(), read_verdict(fields), read_real(fields).value_or(0), fields.text()};
  if (const Verdict tallied = read_verdict(fields); tallied != Verdict::SKIP) result.tallied = tallied;
  for (std::uint64_t left = fields.number(); left > 0; --left) {
    result.groups.push_back(
        {fields.text(), read_real(fields).value_or(0), read_real(fields).value_or(0), read_verdict(fields)});
  }
  while (!fields.done()) result.tests.push_back(unpack_test(fields.text()));
  return result;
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
