#include "judge/archive/zip.hpp"

#include <fcntl.h>
#include <strings.h>

#include <algorithm>
#include <map>

#include "judge/archive/zip_reader.hpp"
#include "judge/system/file_names.hpp"
#include "judge/system/files.hpp"
#include "judge/system/module.hpp"

namespace gavel {
namespace {

using Kind = ZipEntry::Kind;

/// Lies beside the unpacked folder once that has its links and permissions.
constexpr const char* kFinished = ".gavel-unpacked";

/// Begins the target of a link that stands in for an entry, and the reason follows. Litter is never unpacked,
/// so nothing has this name.
constexpr std::string_view kNowhere = "__MACOSX/";

/// The entry's place below the zip's top; "." for the top itself.
fs::path path_of(const ZipEntry& entry) {
  std::string name = entry.name;
  std::ranges::replace(name, '\\', '/');
  const fs::path path = fs::path(name).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

bool leaves(const fs::path& normal) {
  return normal.empty() || normal.is_absolute() || *normal.begin() == "..";
}

bool has_bytes(const ZipEntry& entry) { return entry.kind == Kind::file || entry.kind == Kind::program; }

/// As much of `path` as can be made, under a last name that no real entry is likely to have.
fs::path shortened_path(const fs::path& path, std::size_t depth) {
  fs::path kept;
  for (const fs::path& part : path) {
    if (--depth == 0 || !is_usable_name(kept / part)) return kept / (part.native().substr(0, 60) + "...");
    kept /= part;
  }
  return kept;
}

class Unpacker {
 public:
  Unpacker(const Blob& zip, Place place, const ZipRules& rules)
      : zip_(zip), place_(std::move(place)), rules_(rules) {
    list();
    for (const auto& [path, entry] : entries_) check_folders_above(path);
  }

  /// The files, named below `top`. Their bytes wait in a nameless file in `scratch`, not in memory.
  std::vector<NamedBlob> files(const fs::path& top, const fs::path& scratch) {
    const Descriptor spool = nameless_file(scratch);
    std::vector<std::pair<fs::path, Bytes>> spooled;
    const auto reader = open();
    while (const auto entry = reader->next()) {
      const auto listed = entries_.find(path_of(*entry));
      if (!has_bytes(*entry) || listed == entries_.end() || !has_bytes(listed->second)) continue;
      copy(*reader, *entry, spool);
      spooled.emplace_back(top / path_of(*entry), entry->size);
    }
    contents_ = Blob::of(spool);
    std::string_view rest = contents_.view();
    std::vector<NamedBlob> files;
    for (const auto& [path, size] : spooled) {
      files.push_back({path, Blob::borrowed(rest.substr(0, size.count))});
      rest.remove_prefix(size.count);
    }
    return files;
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
  static Descriptor nameless_file(const fs::path& folder) {
    std::string name = folder / "unzip-XXXXXX";
    Descriptor file(checked(::mkostemp(name.data(), O_CLOEXEC), "cannot write to the cache"));
    fs::remove(name);
    return file;
  }

  std::unique_ptr<ZipReader> open() const {
    return std::unique_ptr<ZipReader>(
        module_function<decltype(gavel_read_zip)>("zip", "gavel_read_zip")(zip_.view(), place_));
  }

  [[noreturn]] void refuse(const std::string& name, const std::string& why) const {
    throw UserError(place_, "the entry '" + name.substr(0, 200) + "' " + why);
  }

  /// Reads only the headers, so a zip past a limit is refused at once.
  void list() {
    Bytes size;
    std::size_t count = 0;
    const auto reader = open();
    while (auto entry = reader->next()) {
      if (rules_.leaves_out != nullptr && rules_.leaves_out(path_of(*entry))) continue;
      size = size + std::min(entry->size, rules_.size + Bytes{1});
      if (size > rules_.size || ++count > rules_.entries) {
        throw UserError(place_, "a zip may hold at most " + to_text(rules_.size) + " in " +
                                    counted(rules_.entries, "file"));
      }
      add(std::move(*entry));
    }
  }

  void add(ZipEntry entry) {
    const fs::path path = path_of(entry);
    if (leaves(path)) refuse(entry.name, "leads out of the zip");
    if (path == "." || std::any_of(path.begin(), path.end(), is_litter)) return;
    // In normal form a target climbs first, through real folders, and then only descends. So no chain of
    // links leads out if none does alone.
    entry.target = fs::path(entry.target).lexically_normal();
    const std::string flaw = flaw_of(path, entry);
    if (flaw.empty()) {
      entries_.emplace(path, std::move(entry));
    } else if (rules_.lenient) {
      entries_[shortened_path(path, rules_.depth + 1)] = {
          entry.name, Kind::link, {}, std::string(kNowhere) + flaw};
    } else {
      refuse(entry.name, flaw);
    }
  }

  std::string flaw_of(const fs::path& path, const ZipEntry& entry) const {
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

  void check_folders_above(const fs::path& path) const {
    for (fs::path above = path.parent_path(); !above.empty(); above = above.parent_path()) {
      const auto found = entries_.find(above);
      if (found != entries_.end() && found->second.kind != Kind::folder)
        refuse(path, "lies below a file or a link");
    }
  }

  void copy(ZipReader& reader, const ZipEntry& entry, const Descriptor& spool) const {
    std::uint64_t size = 0;
    for (std::string_view part; size <= entry.size.count && !(part = reader.read()).empty();) {
      size += part.size();
      spool.write_all(part, "cannot write to the cache");
    }
    if (size != entry.size.count) refuse(entry.name, "is not of the size that the zip states");
  }

  const Blob& zip_;
  Place place_;
  const ZipRules& rules_;
  std::map<fs::path, ZipEntry> entries_;
  Blob contents_;
};

}  // namespace

bool is_zip(const fs::path& path) {
  std::error_code none;
  return ::strcasecmp(path.extension().c_str(), ".zip") == 0 && fs::is_regular_file(path, none);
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
  const fs::path name = zip.stem().native().starts_with('.') ? "zip" : zip.stem();
  Key key("zip");
  key.add(hash_of(bytes.view())).add(name.native()).add(rules.size.count).add(rules.lenient ? 1 : 0);
  key.add(rules.leaves_out != nullptr ? 1 : 0);
  if (const auto known = cache.find_folder(key.hash()); known && fs::exists(*known / kFinished))
    return *known / name;

  Unpacker unpacker(bytes, {zip}, rules);
  const fs::path entry = cache.put_folder(key.hash(), unpacker.files(name, cache.root()));
  unpacker.finish(entry / name);
  write_file(entry / kFinished, "");
  return entry / name;
}

fs::path as_in_zip(const fs::path& path) {
  std::error_code unreachable;
  for (fs::path top = path; top.is_absolute() && top.has_relative_path(); top = top.parent_path()) {
    if (fs::exists(top.parent_path() / kFinished, unreachable))
      return top.filename().native() + ".zip" + path.native().substr(top.native().size());
  }
  return path;
}

Diagnostic as_in_zip(Diagnostic diagnostic) {
  diagnostic.place.file = as_in_zip(diagnostic.place.file);
  return diagnostic;
}

}  // namespace gavel
