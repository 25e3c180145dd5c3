#include "judge/archive/zip.hpp"

#include <strings.h>

#include <algorithm>
#include <map>

#include "judge/archive/entry_names.hpp"
#include "judge/archive/zip_reader.hpp"
#include "judge/system/file_names.hpp"
#include "judge/system/files.hpp"
#include "judge/system/module.hpp"

namespace gavel {
namespace {

using Kind = ZipEntry::Kind;

/// This file is put beside the unpacked folder once that has its links and permissions.
constexpr const char* kFinished = ".gavel-unpacked";

/// An entry that cannot be unpacked becomes a link whose target is this, followed by the reason. Litter is
/// never unpacked, so the link leads nowhere.
constexpr std::string_view kNowhere = "__MACOSX/";

bool leaves(const fs::path& normal) {
  return normal.empty() || normal.is_absolute() || *normal.begin() == "..";
}

bool has_bytes(const ZipEntry& entry) { return entry.kind == Kind::file || entry.kind == Kind::program; }

/// `path` if it can be made. Otherwise as much of it as can, under a last name that no other entry has.
fs::path shortened_path(const fs::path& path, std::size_t depth) {
  fs::path kept;
  for (const fs::path& part : path) {
    if (--depth == 0 || !is_usable_name(kept / part))
      return kept / (part.native().substr(0, 60) + "..." + hash_of(path.native()).substr(0, 6) +
                     path.extension().native().substr(0, 10));
    kept /= part;
  }
  return kept;
}

std::unique_ptr<ZipReader> reader_of(const Blob& zip, const Place& place) {
  return std::unique_ptr<ZipReader>(
      module_function<decltype(gavel_read_zip)>("zip", "gavel_read_zip")(zip.view(), place));
}

class Unpacker {
 public:
  Unpacker(const Blob& zip, Place place, const ZipRules& rules)
      : zip_(zip), place_(std::move(place)), rules_(rules) {
    list();
    check_folders_above();
  }

  /// The files, named below `top`. Their bytes wait in the file `spool`, not in memory.
  std::vector<NamedBlob> files(const fs::path& top, const Descriptor& spool) {
    struct Spooled {
      fs::path name;
      std::uint64_t start = 0;
      Bytes size;
    };
    std::vector<Spooled> spooled;
    std::unique_ptr<ZipReader> reader = open();
    for (std::size_t index = 0; index < paths_.size(); ++index) {
      const std::optional<ZipEntry> entry = reader->next();
      const auto listed = entries_.find(paths_[index]);
      if (!entry || !has_bytes(*entry) || listed == entries_.end() || !has_bytes(listed->second)) continue;
      const std::uint64_t start = spool_size_;
      if (const std::string flaw = copy(*reader, *entry, spool); flaw.empty()) {
        spooled.push_back({top / paths_[index], start, entry->size});
      } else {
        set_aside(paths_[index], flaw);
        reader = open();
        for (std::size_t passed = 0; passed <= index; ++passed) reader->next();
      }
    }
    contents_ = Blob::of(spool);
    std::vector<NamedBlob> files;
    files.reserve(spooled.size());
    for (const auto& [name, start, size] : spooled)
      files.push_back({name, Blob::borrowed(contents_.view().substr(start, size.count))});
    return files;
  }

  bool keeps_backslashes() const {
    return std::ranges::any_of(
        paths_, [](const fs::path& path) { return path.native().find('\\') != std::string::npos; });
  }

  /// Adds what the cache does not store by itself. Another process may be doing the same.
  void finish(const fs::path& top) const {
    fs::create_directories(top);
    for (const auto& [path, entry] : entries_) {
      if (entry.kind == Kind::file) fs::permissions(top / path, fs::perms(0644));
      if (has_bytes(entry)) continue;
      fs::create_directories(top / (entry.kind == Kind::link ? path.parent_path() : path));
      if (entry.kind == Kind::link && ::symlink(entry.target.c_str(), (top / path).c_str()) != 0)
        checked(errno == EEXIST ? 0 : -1, (top / path).native());
    }
  }

 private:
  std::unique_ptr<ZipReader> open() const { return reader_of(zip_, place_); }

  [[noreturn]] void refuse(const std::string& name, const std::string& why) const {
    throw UserError(place_, "the entry '" + name.substr(0, 200) + "' " + why);
  }

  /// Puts a link that gives the reason in the place of an entry that cannot be unpacked, if the rules allow.
  void set_aside(const fs::path& path, const std::string& flaw) {
    if (!rules_.lenient) refuse(path, flaw);
    entries_[shortened_path(path, rules_.depth + 1)] = {path, Kind::link, {}, std::string(kNowhere) + flaw};
  }

  /// Reads only the headers, so a zip past a limit is refused at once.
  void list() {
    std::vector<ZipEntry> all;
    std::vector<std::string> names;
    for (const auto reader = open(); auto entry = reader->next();) {
      names.push_back(entry->name.empty() ? "unnamed entry " + std::to_string(all.size() + 1) : entry->name);
      all.push_back(std::move(*entry));
    }
    const auto is_open = [](const ZipEntry& entry) { return has_bytes(entry) && !entry.encrypted; };
    if (std::ranges::any_of(all, &ZipEntry::encrypted) && std::ranges::none_of(all, is_open))
      throw UserError(place_, "the zip is encrypted", "make it again without a password");
    paths_ = paths_of_entries(names);
    Bytes size;
    std::size_t count = 0;
    for (std::size_t index = 0; index < all.size(); ++index) {
      if (rules_.leaves_out != nullptr && rules_.leaves_out(paths_[index])) continue;
      size = size + std::min(all[index].size, rules_.size + Bytes{1});
      if (size > rules_.size || ++count > rules_.entries) {
        throw UserError(place_, "a zip may hold at most " + to_text(rules_.size) + " in " +
                                    counted(rules_.entries, "file"));
      }
      add(paths_[index], std::move(all[index]));
    }
  }

  void add(const fs::path& path, ZipEntry entry) {
    if (leaves(path)) refuse(entry.name, "leads out of the zip");
    if (path == "." || std::any_of(path.begin(), path.end(), is_litter)) return;
    // In normal form a target climbs first, through real folders, and then only descends. So no chain of
    // links leads out if none does alone.
    entry.target = fs::path(entry.target).lexically_normal();
    if (const std::string flaw = flaw_of(path, entry); !flaw.empty()) return set_aside(path, flaw);
    entries_.emplace(path, std::move(entry));
  }

  std::string flaw_of(const fs::path& path, const ZipEntry& entry) const {
    if (entry.name.empty()) return "has a name that cannot be read";
    if (entry.encrypted) return "is encrypted";
    if (static_cast<std::size_t>(std::distance(path.begin(), path.end())) > rules_.depth)
      return "lies more than " + counted(rules_.depth, "folder") + " deep";
    if (!is_usable_name(path) || !is_usable_name(entry.target)) return "has too long a name";
    if (entry.kind == Kind::link &&
        (entry.target.empty() || leaves((path.parent_path() / entry.target).lexically_normal())))
      return "is a link that leads out of the zip, and is not followed";
    const auto twin = entries_.find(path);
    if (twin != entries_.end() && (entry.kind != Kind::folder || has_bytes(twin->second)))
      return "is in the zip twice";
    return {};
  }

  /// The map is in order of path, so whatever lies below an entry comes right after it.
  void check_folders_above() {
    for (auto above = entries_.begin(); above != entries_.end(); ++above) {
      if (above->second.kind == Kind::folder) continue;
      for (auto next = std::next(above); next != entries_.end() && is_within(next->first, above->first);) {
        if (!rules_.lenient) refuse(next->first, "lies below a file or a link");
        set_aside(above->first, "is in the zip twice, as a file and as a folder");
        next = entries_.erase(next);
      }
    }
  }

  /// Returns what is wrong with the entry's bytes, or nothing if they are whole.
  std::string copy(ZipReader& reader, const ZipEntry& entry, const Descriptor& spool) {
    const std::uint64_t end = spool_size_ + entry.size.count;
    try {
      for (std::string_view part; spool_size_ <= end && !(part = reader.read()).empty();) {
        spool.write_all(part, "cannot write to the cache");
        spool_size_ += part.size();
      }
    } catch (const UserError& error) {
      return "is damaged, or packed in a way that cannot be read (" + error.diagnostic().message + ")";
    }
    return spool_size_ == end ? "" : "is not of the size that the zip states";
  }

  const Blob& zip_;
  Place place_;
  const ZipRules& rules_;
  std::map<fs::path, ZipEntry> entries_;
  std::vector<fs::path> paths_;  ///< Of all the entries, in the reader's order.
  std::uint64_t spool_size_ = 0;
  Blob contents_;
};

}  // namespace

bool is_zip(const fs::path& path) {
  std::error_code none;
  // The Kattis format has a name of its own for a zipped package.
  return (::strcasecmp(path.extension().c_str(), ".zip") == 0 || path.extension() == ".kpp") &&
         fs::is_regular_file(path, none);
}

std::vector<std::string> names_in_zip(const fs::path& zip) {
  const Blob bytes = read_file(zip);
  const std::unique_ptr<ZipReader> reader = reader_of(bytes, {zip});
  std::vector<std::string> names;
  for (std::optional<ZipEntry> entry; names.size() < ZipRules().entries && (entry = reader->next());)
    names.push_back(std::move(entry->name));
  return names;
}

bool is_litter(const fs::path& name) {
  return name == "__MACOSX" || name == ".DS_Store" || name == "Thumbs.db" || name == "desktop.ini" ||
         name.native().starts_with("._");
}

std::optional<std::string> why_not_unpacked(const fs::path& link) {
  const std::string target = fs::read_symlink(link);
  return target.starts_with(kNowhere) ? std::optional(target.substr(kNowhere.size())) : std::nullopt;
}

fs::path unpack_zip(Cache& cache, const fs::path& zip, const ZipRules& rules) {
  const Blob bytes = read_file(zip);
  // Messages add ".zip" to this name, unless it has another ending of its own.
  const fs::path name = zip.stem().native().starts_with('.') ? "zip"
                        : zip.extension() == ".kpp"          ? zip.filename()
                                                             : zip.stem();
  Key key("zip");
  key.add(hash_of(bytes.view())).add(name.native()).add(rules.size.count).add(rules.lenient ? 1 : 0);
  key.add(rules.leaves_out != nullptr ? 1 : 0);
  // A farm knows a batch by the paths of its files, so the usual key never changes. The cache may hold a
  // folder under it in which every backslash was taken for a separator, and such a folder has an empty mark.
  const Hash key_with_backslashes = Key(key).add("backslashes").hash();
  for (const Hash& hash : {key_with_backslashes, key.hash()}) {
    const auto known = cache.find_folder(hash);
    if (known && fs::exists(*known / kFinished) && !fs::is_empty(*known / kFinished)) return *known / name;
  }

  Unpacker unpacker(bytes, {zip}, rules);
  const fs::path entry = cache.put_folder(unpacker.keeps_backslashes() ? key_with_backslashes : key.hash(),
                                          unpacker.files(name, cache.scratch_file()));
  unpacker.finish(entry / name);
  write_file(entry / kFinished, "whole\n");
  return entry / name;
}

fs::path as_in_zip(const fs::path& path) {
  std::error_code unreachable;
  for (fs::path top = path; top.is_absolute() && top.has_relative_path(); top = top.parent_path()) {
    if (fs::exists(top.parent_path() / kFinished, unreachable))
      return top.filename().native() + (top.extension() == ".kpp" ? "" : ".zip") +
             path.native().substr(top.native().size());
  }
  return path;
}

Diagnostic as_in_zip(Diagnostic diagnostic) {
  diagnostic.place.file = as_in_zip(diagnostic.place.file);
  return diagnostic;
}

}  // namespace gavel
