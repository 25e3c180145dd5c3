#include "judge/run/supervisor/view.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "judge/system/folder_walk.hpp"

namespace gavel::supervisor {
namespace {

void add_handle(std::vector<Descriptor>& handles, const char* path) {
  Descriptor handle{::open(path, O_PATH | O_CLOEXEC)};
  // A path may be missing, but one left out for want of descriptors would make a sound program fail.
  if (!handle && (errno == EMFILE || errno == ENFILE || errno == ENOMEM))
    checked(-1, "building the sandbox; is 'ulimit -n' too low?");
  if (handle) handles.push_back(std::move(handle));
}

/// Zeros for a path that does not exist.
std::pair<dev_t, ino_t> identity_of(const std::string& path) {
  struct stat status {};
  ::stat(path.c_str(), &status);
  return {status.st_dev, status.st_ino};
}

std::vector<std::pair<dev_t, ino_t>> identities_of(const std::vector<std::string>& paths) {
  std::vector<std::pair<dev_t, ino_t>> identities;
  std::ranges::transform(paths, std::back_inserter(identities), identity_of);
  return identities;
}

std::size_t count_files(const std::string& folder) {
  std::size_t count = 0;
  if (const Descriptor opened = open_entry(AT_FDCWD, (folder + "/.").c_str(), O_DIRECTORY))
    walk_folder(opened.get(),
                [&](const FolderEntry& entry) { count += S_ISREG(entry.status.st_mode) ? 1 : 0; });
  return count;
}

bool is_system_path(std::string_view path) {
  return std::ranges::any_of(std::array{"/usr/", "/etc/", "/bin", "/lib"},
                             [&](const char* prefix) { return path.starts_with(prefix); });
}

}  // namespace

View::View(std::vector<std::string> readable, std::string own_folder, const Layers& layers)
    : readable_(std::move(readable)),
      identities_(identities_of(readable_)),
      own_folder_(std::move(own_folder)),
      own_files_(own_folder_.empty() ? 0 : count_files(own_folder_)),
      jail_(layers.namespaces ? std::make_optional<Jail>(readable_) : std::nullopt),
      work_(jail_ ? std::optional(jail_->work()) : std::nullopt, layers) {
  if (jail_) {
    add_handle(read_handles_, root());
  } else {
    for (const std::string& path : readable_) add_handle(read_handles_, path.c_str());
  }
  for (const char* device : kDevices) add_handle(device_handles_, device);
}

bool View::outdated(bool thorough) const {
  for (std::size_t i = 0; i < readable_.size(); ++i) {
    if ((thorough || !is_system_path(readable_[i])) && identity_of(readable_[i]) != identities_[i])
      return true;
  }
  return false;
}

bool View::lacks_own_files(const std::vector<std::string>& arguments) const {
  if (own_folder_.empty()) return false;
  // Files may have gone before they were counted. An argument without an extension need not name a file.
  const auto names_missing_file = [&](const std::string& argument) {
    return argument.starts_with(own_folder_ + "/") && std::filesystem::path(argument).has_extension() &&
           identity_of(argument) == FileId();
  };
  return count_files(own_folder_) < std::max<std::size_t>(own_files_, 1) ||
         std::ranges::any_of(arguments, names_missing_file);
}

}  // namespace gavel::supervisor
