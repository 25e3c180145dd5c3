#include "judge/farm/batch.hpp"

#include "judge/system/fields.hpp"

namespace gavel::farm {
namespace {

using std::to_string;

std::string pack(const Bundle& bundle) {
  Words fields;
  for (const auto& [name, hash] : bundle) fields.insert(fields.end(), {name, hash});
  return join_fields(fields);
}

Bundle unpack_bundle(const std::string& packed) {
  Bundle bundle;
  for (FieldReader fields(packed); !fields.done();) bundle.insert({fields.text(), fields.text()});
  return bundle;
}

std::string pack(const Test& test) {
  Words fields{test.input.hash, to_string(test.input.size), test.answer.hash, to_string(test.answer.size)};
  for (const std::size_t group : test.groups) fields.push_back(to_string(group));
  return join_fields(fields);
}

Test unpack_test_files(const std::string& packed) {
  FieldReader fields(packed);
  Test test{nullptr, {fields.text(), fields.number()}, {fields.text(), fields.number()}};
  while (!fields.done()) test.groups.push_back(fields.number());
  return test;
}

}  // namespace

std::string pack(const Manifest& manifest) {
  Words overrides;
  for (const auto& [option, values] : manifest.overrides)
    overrides.insert(overrides.end(), {option, join_fields(values)});
  const Limits& limits = manifest.limits;
  Words fields{manifest.problem,
               pack(manifest.files),
               join_fields(overrides),
               to_string(limits.cpu.count()),
               to_string(limits.memory.count),
               to_string(limits.output.count),
               to_string(limits.folder.count),
               join_fields(manifest.test_names)};
  for (const Test& test : manifest.tests) fields.push_back(pack(test));
  return join_fields(fields);
}

Manifest unpack_manifest(std::string_view packed) {
  FieldReader fields(packed);
  Manifest manifest{fields.text(), unpack_bundle(fields.text())};
  const std::string overrides = fields.text();
  for (FieldReader option(overrides); !option.done();)
    manifest.overrides.insert({option.text(), split_fields(option.text())});
  manifest.limits = {Duration(fields.number()), {fields.number()}, {fields.number()}, {fields.number()}};
  manifest.test_names = split_fields(fields.text());
  while (!fields.done()) manifest.tests.push_back(unpack_test_files(fields.text()));
  return manifest;
}

std::string pack(const Parcel& parcel) {
  const Source& source = parcel.submission.source;
  return join_fields({source.path, source.reach, source.language,
                      to_string(static_cast<int>(parcel.submission.coverage)), pack(parcel.files)});
}

Parcel unpack_parcel(std::string_view packed) {
  FieldReader fields(packed);
  return {{{.path = fields.text(), .reach = fields.text(), .language = fields.text()},
           static_cast<Coverage>(fields.number())},
          unpack_bundle(fields.text())};
}

}  // namespace gavel::farm
