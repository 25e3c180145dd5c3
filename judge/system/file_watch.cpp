#include "judge/system/file_watch.hpp"

#include <poll.h>
#include <sys/inotify.h>

#include <algorithm>
#include <array>

#include "judge/system/files.hpp"

namespace gavel {

FileWatch::FileWatch(const std::vector<fs::path>& paths, std::vector<fs::path> ignored)
    : events_(checked(::inotify_init1(IN_CLOEXEC), "watching files")), ignored_(std::move(ignored)) {
  for (fs::path& path : ignored_) path = fs::weakly_canonical(fs::absolute(path));
  for (const fs::path& given : paths) {
    const fs::path path = fs::weakly_canonical(fs::absolute(given));
    if (!fs::is_directory(path)) {
      add(path.parent_path());
      continue;
    }
    add(path);
    for (fs::recursive_directory_iterator entry(path, fs::directory_options::skip_permission_denied), end;
         entry != end; ++entry) {
      if (!counts(*entry)) {
        entry.disable_recursion_pending();
      } else if (entry->is_directory()) {
        add(*entry);
      }
    }
  }
}

void FileWatch::add(const fs::path& folder) {
  const int watch =
      ::inotify_add_watch(events_.get(), folder.c_str(), IN_CLOSE_WRITE | IN_MOVE | IN_DELETE | IN_CREATE);
  folders_[checked(watch, "watching " + folder.string())] = folder;
}

bool FileWatch::counts(const fs::path& path) const {
  const std::string name = path.filename();
  return !name.starts_with('.') && !name.starts_with('#') && !name.ends_with('~') &&
         std::ranges::none_of(ignored_, [&](const fs::path& ignored) { return is_within(path, ignored); });
}

bool FileWatch::read_changes() {
  alignas(inotify_event) std::array<char, 65536> buffer;
  const auto size = checked(
      uninterrupted([&] { return ::read(events_.get(), buffer.data(), buffer.size()); }), "watching files");
  bool changed = false;
  for (const char* at = buffer.data(); at < buffer.data() + size;) {
    const auto* event = reinterpret_cast<const inotify_event*>(at);
    // A new folder counts at once, so that the next watch covers it. A new file counts once it is written.
    changed |= event->len > 0 && event->mask != IN_CREATE && counts(folders_[event->wd] / event->name);
    at += sizeof(inotify_event) + event->len;
  }
  return changed;
}

void FileWatch::wait() {
  while (!read_changes()) {
  }
  constexpr int kPauseMs = 60;
  for (pollfd more{events_.get(), POLLIN, 0}; ::poll(&more, 1, kPauseMs) > 0;) read_changes();
}

}  // namespace gavel
