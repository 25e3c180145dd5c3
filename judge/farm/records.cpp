#include "judge/farm/records.hpp"

#include <array>

#include "judge/farm/version1.hpp"
#include "judge/grading/record.hpp"

namespace gavel::farm {
namespace {

constexpr std::array<std::string_view, 4> kSelectionNames{"decisive", "all", "until_slow", "each_group"};

using ListedFile = std::pair<std::string, Hash>;

void listed_file_fields(Record& record, ListedFile& file) {
  record.field("path", file.first);
  record.field("hash", file.second);
}

void file_list_field(Record& record, FileList& files) {
  std::vector<ListedFile> listed(files.begin(), files.end());
  record.list("files", listed, listed_file_fields);
  if (record.is_reading()) files.insert(listed.begin(), listed.end());
}

void overrides_fields(Record& record, ProblemOverrides& overrides) {
  record.field("time_limit", overrides.time_limit);
  record.field("memory_limit", overrides.memory_limit);
  record.field("output_limit", overrides.output_limit);
  record.field("checker", overrides.checker);
  record.field("input", overrides.input);
  record.field("input_file", overrides.input_file);
  record.field("output_file", overrides.output_file);
  record.field("standards", overrides.standards);
  record.field("preferred_languages", overrides.preferred_languages);
  record.field("sanitize", overrides.sanitize);
  record.field("trusts_checker", overrides.trusts_checker);
  record.field("exact_bytes", overrides.exact_bytes);
  record.field("interactor", overrides.interactor);
}

void limits_fields(Record& record, Limits& limits) {
  record.field("cpu", limits.cpu);
  record.field("memory", limits.memory);
  record.field("output", limits.output);
  record.field("folder", limits.folder);
  record.field("grace", limits.grace);
}

void manifest_test_fields(Record& record, ManifestTest& listed) {
  record.field("name", listed.name);
  record.field("input", listed.test.input.hash);
  record.field("input_size", listed.test.input.size);
  record.field("answer", listed.test.answer.hash);
  record.field("answer_size", listed.test.answer.size);
  record.field("input_cleaned", listed.test.input.cleaned);
  record.field("answer_cleaned", listed.test.answer.cleaned);
  record.field("groups", listed.test.groups);
}

void manifest_fields(Record& record, Manifest& manifest) {
  record.field("problem", manifest.problem);
  file_list_field(record, manifest.files);
  record.nested("overrides", manifest.overrides, overrides_fields);
  record.field("foreign_tests", manifest.foreign_tests);
  record.nested("limits", manifest.limits, limits_fields);
  record.list("tests", manifest.tests, manifest_test_fields);
  record.field("rules", manifest.rules);
}

void source_fields(Record& record, Source& source) {
  record.field("path", source.path);
  record.field("include_root", source.include_root);
  record.field("includes_sources", source.includes_sources);
  record.field("language", source.language);
  record.field("tool", source.tool);
  record.field("protocol", source.protocol);
  record.field("entry", source.entry);
  record.field("standard", source.standard);
  record.field("companions", source.companions);
  record.field("function", source.function);
  std::optional<std::string> text;
  if (source.text) text = source.text->view();
  record.field("text", text);
  if (record.is_reading() && text) source.text = Blob(std::move(*text));
}

void job_fields(Record& record, JobRecord& job) {
  record.nested("source", job.submission.source, source_fields);
  record.choice("selection", job.submission.selection, kSelectionNames);
  record.field("until", job.submission.until);
  record.field("overtime", job.submission.overtime);
  record.field("transcribed", job.submission.transcribed);
  record.field("returned_output", job.submission.returned_output);
  file_list_field(record, job.files);
}

}  // namespace

std::string pack(const Manifest& manifest) { return Record::pack(manifest, manifest_fields); }

std::string pack(const JobRecord& job) { return Record::pack(job, job_fields); }

Manifest unpack_manifest(std::string_view packed) {
  return version1::wrote(packed) ? version1::unpack_manifest(packed)
                                 : Record::unpack(packed, manifest_fields);
}

JobRecord unpack_job(std::string_view packed) {
  return version1::wrote(packed) ? version1::unpack_job(packed) : Record::unpack(packed, job_fields);
}

SubmissionResult unpack_result(std::string_view packed) {
  return version1::wrote(packed) ? version1::unpack_result(packed) : unpack_submission(packed);
}

Hash batch_key(const Hash& manifest, const Binaries& jobs) { return Key(manifest).add(jobs).hash(); }

}  // namespace gavel::farm
