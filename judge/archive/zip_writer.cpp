#include "judge/archive/zip_writer.hpp"

#include "judge/system/files.hpp"
#include "judge/system/module.hpp"

namespace gavel {

void write_zip(const fs::path& zip, const NewFiles& files) {
  write_together(zip.has_parent_path() ? zip.parent_path() : ".", [&](const fs::path& draft) {
    module_function<decltype(gavel_write_zip)>("zip_writer", "gavel_write_zip")(
        (draft / zip.filename()).c_str(), files);
  });
}

}  // namespace gavel
