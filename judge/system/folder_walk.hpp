#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "judge/system/descriptor.hpp"

namespace gavel {

/// Opens what a program left in a folder, without following a link. The result is empty if the program has
/// removed, replaced or locked the entry. Any other failure is the machine's, and throws.
inline Descriptor open_entry(int folder, const char* name, int flags) {
  const int opened = ::openat(folder, name, flags | O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (opened < 0 && (errno == EACCES || errno == ENOENT || errno == ELOOP || errno == ENOTDIR)) return {};
  return Descriptor(checked(opened, "reading a working folder"));
}

/// Calls `visit` with the name of each entry of a folder, until it returns false.
inline void list_folder(int folder, const std::function<bool(const char*)>& visit) {
  const Descriptor opened = open_entry(folder, ".", O_DIRECTORY);
  if (!opened) return;
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(::fdopendir(::fcntl(opened.get(), F_DUPFD_CLOEXEC, 0)),
                                                    ::closedir);
  checked(listing ? 0 : -1, "listing a working folder");
  while (const dirent* entry = ::readdir(listing.get())) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != ".." && !visit(entry->d_name)) return;
  }
}

struct FolderEntry {
  int parent;        ///< The descriptor of the folder that holds it.
  const char* name;  ///< Within `parent`.
  std::string path;  ///< From the folder where the walk began.
  struct stat status;
};

/// How deeply a program may nest folders, wherever Gavel has to look into them.
constexpr int kDeepestFolder = 64;

/// Visits all that is below a folder that an untrusted program wrote, or is still writing. It follows no
/// links and builds no long paths. Returns false if folders are nested more than `depth` deep.
inline bool walk_folder(int folder, const std::function<void(const FolderEntry&)>& visit,
                        int depth = kDeepestFolder, const std::string& prefix = "") {
  // The listing is closed before the walk goes deeper, so that each level costs only one descriptor.
  std::vector<std::string> names;
  list_folder(folder, [&](const char* name) {
    names.emplace_back(name);
    return true;
  });
  for (const std::string& name : names) {
    FolderEntry entry{folder, name.c_str(), prefix + name, {}};
    if (::fstatat(folder, entry.name, &entry.status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    visit(entry);
    if (!S_ISDIR(entry.status.st_mode)) continue;
    if (depth == 0) return false;
    const Descriptor inner = open_entry(folder, entry.name, O_DIRECTORY);
    if (inner && !walk_folder(inner.get(), visit, depth - 1, entry.path + "/")) return false;
  }
  return true;
}

}  // namespace gavel
