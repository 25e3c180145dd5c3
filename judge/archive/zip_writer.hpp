#pragma once

#include "judge/system/new_files.hpp"

namespace gavel {

/// Makes the file `zip`, whole or not at all. The same files give the same bytes.
void write_zip(const std::filesystem::path& zip, const NewFiles& files);

/// The bytes of such a zip.
Blob zip_of(const NewFiles& files);

/// What the module "zip_writer" exports. Throws std::system_error.
extern "C" void gavel_write_zip(const char* zip, const NewFiles& files);

}  // namespace gavel
