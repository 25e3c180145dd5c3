#include "judge/archive/zip_writer.hpp"

#include "judge/system/files.hpp"
#include "judge/system/module.hpp"

namespace gavel {
namespace {

void write_zip_in_place(const std::string& zip, const NewFiles& files) {
  module_function<decltype(gavel_write_zip)>("zip_writer", "gavel_write_zip")(zip.c_str(), files);
}

}  // namespace

void write_zip(const fs::path& zip, const NewFiles& files) {
  write_together(zip.has_parent_path() ? zip.parent_path() : ".",
                 [&](const fs::path& draft) { write_zip_in_place(draft / zip.filename(), files); });
}

Blob zip_of(const NewFiles& files) {
  const Descriptor zip = memory_file();
  write_zip_in_place(descriptor_path(zip.get()), files);
  return Blob::of(zip);
}

}  // namespace gavel
