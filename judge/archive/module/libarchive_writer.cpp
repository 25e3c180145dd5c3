#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <system_error>

#include "judge/archive/module/utf8_locale.hpp"
#include "judge/archive/zip_writer.hpp"

namespace gavel {

void gavel_write_zip(const char* zip, const NewFiles& files) {
  const Utf8Locale locale;
  const std::unique_ptr<archive, int (*)(archive*)> out(archive_write_new(), archive_write_free);
  const auto check = [&](la_ssize_t status) {
    if (status < ARCHIVE_OK) throw std::system_error(archive_errno(out.get()), std::generic_category());
  };
  check(archive_write_set_format_zip(out.get()));
  check(archive_write_open_filename(out.get(), zip));
  for (const auto& [name, file] : files) {
    const Blob bytes = file.bytes();
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (file.executable ? 0755 : 0644));
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(bytes.size()));
    check(archive_write_header(out.get(), entry.get()));
    for (std::string_view rest = bytes.view(); !rest.empty();) {
      const la_ssize_t written = archive_write_data(out.get(), rest.data(), rest.size());
      check(written);
      rest.remove_prefix(written);
    }
  }
  check(archive_write_close(out.get()));
}

}  // namespace gavel
