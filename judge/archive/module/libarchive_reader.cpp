#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <memory>

#include "judge/archive/module/utf8_locale.hpp"
#include "judge/archive/zip_reader.hpp"

namespace gavel {
namespace {

ZipEntry::Kind kind_of(archive_entry* entry) {
  if (archive_entry_filetype(entry) == AE_IFDIR) return ZipEntry::Kind::folder;
  if (archive_entry_filetype(entry) == AE_IFLNK) return ZipEntry::Kind::link;
  return (archive_entry_perm(entry) & S_IXUSR) != 0 ? ZipEntry::Kind::program : ZipEntry::Kind::file;
}

class LibarchiveReader : public ZipReader {
 public:
  LibarchiveReader(std::string_view bytes, Place place) : place_(std::move(place)) {
    // Only the central directory has sizes, links and permissions.
    archive_read_support_format_zip_seekable(zip_.get());
    if (archive_read_open_memory(zip_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) fail();
  }

  std::optional<ZipEntry> next() override {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(zip_.get(), &entry);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (status < ARCHIVE_WARN) fail();
    const auto text = [](const char* value) { return value == nullptr ? "" : value; };
    return ZipEntry{text(archive_entry_pathname(entry)), kind_of(entry),
                    Bytes{static_cast<std::uint64_t>(archive_entry_size(entry))},
                    text(archive_entry_symlink(entry)), archive_entry_is_encrypted(entry) != 0};
  }

  std::string_view read() override {
    const la_ssize_t size = archive_read_data(zip_.get(), buffer_.data(), buffer_.size());
    if (size < 0) throw UserError(place_, cause());
    return {buffer_.data(), static_cast<std::size_t>(size)};
  }

 private:
  std::string cause() const {
    const char* said = archive_error_string(zip_.get());
    const std::string text = said == nullptr ? "no cause is given" : said;
    return text.substr(0, text.find('\n'));
  }

  [[noreturn]] void fail() const {
    throw UserError(place_, "this is not a zip, or it is damaged (" + cause() + ")");
  }

  Utf8Locale locale_;
  Place place_;
  std::unique_ptr<archive, int (*)(archive*)> zip_{archive_read_new(), archive_read_free};
  std::array<char, 1 << 16> buffer_;
};

}  // namespace

ZipReader* gavel_read_zip(std::string_view bytes, const Place& place) {
  return new LibarchiveReader(bytes, place);
}

}  // namespace gavel
