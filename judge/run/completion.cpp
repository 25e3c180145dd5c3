#include "judge/run/completion.hpp"

#include <algorithm>
#include <filesystem>

#include "judge/run/machine_faults.hpp"
#include "judge/run/supervisor_link.hpp"
#include "judge/system/file_names.hpp"
#include "judge/system/folder_walk.hpp"

namespace gavel {
namespace {

/// Takes from the working folder the files that the request asks for. Returns the size of the largest there.
Bytes collect_files(const RunRequest& request, int folder, RunResult& result) {
  Bytes largest;
  // Sparse files take no room in the folder, but their copies would.
  Bytes room = request.limits.writable();
  for (const NamedBlob& given : request.files) room = room + Bytes{given.bytes.size()};
  bool fits = true;
  const std::string output_file = std::filesystem::path(request.output_file).lexically_normal();
  const bool shallow = walk_folder(folder, [&](const FolderEntry& entry) {
    if (!S_ISREG(entry.status.st_mode)) return;
    const Bytes size{static_cast<std::uint64_t>(entry.status.st_size)};
    largest = std::max(largest, size);
    const auto bytes = [&] {
      const Descriptor file = open_entry(entry.parent, entry.name, 0);
      return file ? Blob::of(file) : Blob();
    };
    if (entry.path == output_file) result.output = bytes();
    const bool hidden = entry.path.starts_with('.') || entry.path.find("/.") != std::string::npos;
    if (!request.keep_files || (hidden && !request.keep_hidden_files)) return;
    fits &= size <= room && is_usable_name(entry.path);
    room = room.beyond(size);
    if (fits) result.files.push_back({entry.path, bytes()});
  });
  std::ranges::sort(result.files, {}, [](const NamedBlob& file) { return std::filesystem::path(file.name); });

  if (result.ending == Ending::stopped) return largest;
  if (!fits || !shallow) result.ending = Ending::folder_full;
  if (result.output.size() > request.limits.output.count) result.ending = Ending::too_much_output;
  return largest;
}

std::string stray_file(const RunRequest& request, int folder) {
  std::string stray;
  list_folder(folder, [&](const char* name) {
    if (name != request.output_file && std::ranges::count(request.files, name, &NamedBlob::name) == 0)
      stray = name;
    return stray.empty();
  });
  return stray;
}

void erase_all(std::string& text, const std::string& part) {
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos;) text.erase(at, part.size());
}

/// Python and Java exit with status 0 when a thread other than the first dies, and deep recursion puts whole
/// solutions in such a thread.
bool died_in_thread(const RunResult& result) {
  return result.succeeded() && result.output.size() == 0 &&
         result.errors.find("Exception in thread ") != std::string::npos;
}

bool reports(const RunResult& result, const std::string& text) {
  return ("\n" + result.errors).find(text) != std::string::npos;
}

bool reports_lack_of_memory(const RunRequest& request, const RunResult& result) {
  return std::ranges::any_of(request.out_of_memory,
                             [&](const std::string& text) { return reports(result, text); });
}

std::string hint_for(const Command& command, const RunResult& result) {
  const auto found =
      std::ranges::find_if(command.hints, [&](const auto& hint) { return reports(result, hint.first); });
  return found == command.hints.end() ? "" : found->second;
}

}  // namespace

void complete(const RunRequest& request, const SupervisorLink& link, RunResult& result) {
  Bytes largest_file{result.output.size()};
  if (link.symptoms().wrote_files) {
    largest_file = std::max(largest_file, collect_files(request, link.folder().get(), result));
    if (result.output.size() == 0) result.stray_file = stray_file(request, link.folder().get());
  }
  if (!request.command.folder.empty()) erase_all(result.errors, request.command.folder + "/");
  if (died_in_thread(result)) result.ending = Ending::thread_died;
  if (result.crashed() && reports_lack_of_memory(request, result)) result.ending = Ending::out_of_memory;
  if (result.crashed()) result.hint = hint_for(request.command, result);
  blame_machine(request, link.symptoms(), largest_file, result);
}

bool needs_leaner_run(const RunRequest& request, const RunResult& result) {
  return !request.command.leaner.empty() &&
         (result.ending == Ending::out_of_memory || reports_lack_of_memory(request, result));
}

}  // namespace gavel
