#include "judge/farm/version1.hpp"

#include <array>
#include <cstdlib>
#include <optional>

#include "judge/grading/evidence.hpp"
#include "judge/system/fields.hpp"

namespace gavel::farm::version1 {
namespace {

FileList read_file_list(const std::string& packed) {
  FileList files;
  for (FieldReader fields(packed); !fields.done();) files.insert({fields.text(), fields.text()});
  return files;
}

/// The options were stored by name, with their values as the user had typed them.
void read_options(const std::string& packed, Manifest& manifest) {
  ProblemOverrides& overrides = manifest.overrides;
  for (FieldReader fields(packed); !fields.done();) {
    const std::string name = fields.text();
    const Words values = split_fields(fields.text());
    const std::string last = values.empty() ? "" : values.back();
    if (name == "time-limit") overrides.time_limit = parse_duration(last, {});
    if (name == "memory-limit") overrides.memory_limit = parse_bytes(last, {});
    if (name == "output-limit") overrides.output_limit = parse_bytes(last, {});
    if (name == "checker") overrides.checker = last;
    if (name == "std") overrides.standards = values;
    if (name == "language") overrides.preferred_languages = values;
    if (name == "sanitize") overrides.sanitize = true;
    if (name == "tests") manifest.foreign_tests = true;
  }
}

Test read_test(const std::string& packed) {
  FieldReader fields(packed);
  Test test{.input = {fields.text(), fields.number()}, .answer = {fields.text(), fields.number()}};
  while (!fields.done()) test.groups.push_back(fields.number());
  return test;
}

Verdict read_verdict(FieldReader& fields) {
  using enum Verdict;
  return std::array{AC, WA, TLE, MLE, OLE, RE, CE, JE, SKIP}.at(fields.number());
}

std::optional<double> read_real(FieldReader& fields) {
  const std::string text = fields.text();
  return text.empty() ? std::nullopt : std::optional(std::strtod(text.c_str(), nullptr));
}

std::string converted_evidence(const std::string& packed) {
  if (packed.empty()) return {};
  FieldReader fields(packed);
  Evidence evidence{fields.number() == 1};
  for (Excerpt* excerpt : {&evidence.output, &evidence.answer, &evidence.errors, &evidence.transcript}) {
    const std::string text = fields.text();
    if (FieldReader part(text); !part.done()) {
      *excerpt = {part.text(),   part.text(),   part.text(),  part.number() == 1,
                  part.number(), part.number(), part.number()};
    }
  }
  return gavel::pack(evidence);
}

TestResult read_test_result(const std::string& packed) {
  FieldReader fields(packed);
  return {.name = fields.text(),
          .verdict = read_verdict(fields),
          .cpu = Duration(fields.number()),
          .wall = Duration(fields.number()),
          .memory = {fields.number()},
          .message = fields.text(),
          .reused = fields.number() == 1,
          .evidence = converted_evidence(fields.text()),
          .fraction = read_real(fields),
          .points = read_real(fields),
          .transcribed = fields.number() == 1};
}

}  // namespace

bool wrote(std::string_view packed) { return !packed.empty() && '0' <= packed[0] && packed[0] <= '9'; }

Manifest unpack_manifest(std::string_view packed) {
  FieldReader fields(packed);
  Manifest manifest{fields.text(), read_file_list(fields.text())};
  read_options(fields.text(), manifest);
  manifest.limits = {Duration(fields.number()), {fields.number()}, {fields.number()}, {fields.number()}};
  for (const std::string& name : split_fields(fields.text()))
    manifest.tests.push_back({name, read_test(fields.text())});
  return manifest;
}

JobRecord unpack_job(std::string_view packed) {
  FieldReader fields(packed);
  return {{.source = {.path = fields.text(), .include_root = fields.text(), .language = fields.text()},
           .selection = fields.number() == 1 ? TestSelection::all : TestSelection::decisive},
          read_file_list(fields.text())};
}

SubmissionResult unpack_result(std::string_view packed) {
  FieldReader fields(packed);
  SubmissionResult result{.language = fields.text(),
                          .verdict = read_verdict(fields),
                          .score = read_real(fields).value_or(0),
                          .message = fields.text()};
  if (const Verdict scored = read_verdict(fields); scored != Verdict::SKIP) result.root_verdict = scored;
  for (std::uint64_t left = fields.number(); left > 0; --left) {
    result.groups.push_back({.name = fields.text(),
                             .points = read_real(fields).value_or(0),
                             .earned = read_real(fields).value_or(0),
                             .verdict = read_verdict(fields)});
  }
  while (!fields.done()) result.tests.push_back(read_test_result(fields.text()));
  return result;
}

std::string pack_job(const JobRecord& job) {
  Words files;
  for (const auto& [name, hash] : job.files) files.insert(files.end(), {name, hash});
  const Source& source = job.submission.source;
  return join_fields({source.path, source.include_root, source.language,
                      job.submission.selection == TestSelection::all ? "1" : "0", join_fields(files)});
}

}  // namespace gavel::farm::version1
