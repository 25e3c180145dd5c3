#include "judge/system/new_files.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>

#include "judge/system/files.hpp"
#include "judge/system/parallel.hpp"

namespace gavel {
namespace {

/// Files are written here first. If Gavel is killed the folder stays, and the next write removes it.
constexpr const char* kDraftFolder = ".gavel-draft";

void move_contents(const fs::path& from, const fs::path& to) {
  for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(from), {})) {
    const fs::path target = to / entry.filename();
    if (fs::is_directory(entry) && fs::is_directory(target)) {
      move_contents(entry, target);
    } else {
      fs::rename(entry, target);
    }
  }
}

}  // namespace

bool is_vacant(const fs::path& path) {
  if (!fs::is_directory(path)) return !fs::exists(fs::symlink_status(path));
  return std::ranges::all_of(fs::directory_iterator(path),
                             [](const fs::path& entry) { return entry.filename() == kDraftFolder; });
}

void write_together(const fs::path& folder, const std::function<void(const fs::path&)>& write) {
  const fs::path draft = folder / kDraftFolder;
  bool is_new = false;
  Descriptor lock;
  const auto clear_up = [&] {
    std::error_code ignored;
    if (lock) fs::remove_all(draft, ignored);
    if (is_new) fs::remove(folder, ignored);
  };
  try {
    is_new = fs::create_directories(folder);
    lock = Descriptor(checked(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), "open"));
    // Another Gavel may be writing here. Some network file systems have no locks, which is no reason to stop.
    ::flock(lock.get(), LOCK_EX);
    fs::remove_all(draft);
    fs::create_directory(draft);
    write(draft);
  } catch (const std::system_error& error) {
    clear_up();
    throw std::system_error(error.code(), "cannot write to " + folder.string() + ", which is left as it was");
  } catch (...) {
    clear_up();
    throw;
  }
  move_contents(draft, folder);
  fs::remove_all(draft);
}

void write_files(const fs::path& folder, const NewFiles& files, std::size_t jobs) {
  std::vector<const NewFiles::value_type*> listed;
  for (const auto& file : files) listed.push_back(&file);
  write_together(folder, [&](const fs::path& draft) {
    parallel_for(listed.size(), jobs, [&](std::size_t index) {
      const auto& [name, file] = *listed[index];
      write_file(draft / name, file.bytes().view());
      if (file.executable) fs::permissions(draft / name, fs::perms(0111), fs::perm_options::add);
    });
  });
}

}  // namespace gavel
