#include "judge/run/supervisor/proc.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>

#include "judge/system/descriptor.hpp"

namespace gavel::supervisor::proc {

std::string folder_of(pid_t pid) { return "/proc/" + std::to_string(pid); }

std::string read(const std::string& file) {
  const Descriptor opened(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
  // Without a descriptor the program would go unmeasured.
  if (!opened && (errno == EMFILE || errno == ENFILE)) checked(-1, "measuring a program");
  std::string text;
  std::array<char, 4096> buffer;
  for (ssize_t got = 0; opened && (got = ::read(opened.get(), buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), got);
  }
  return text;
}

std::vector<std::string> entries(const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code gone;
  for (std::filesystem::directory_iterator entry(folder, gone), end; entry != end; entry.increment(gone))
    paths.push_back(entry->path());
  return paths;
}

std::vector<pid_t> descendants() {
  std::vector<pid_t> found{::getpid()};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const std::string& thread : threads_of(found[i])) {
      const std::string list = read(thread + "/children");
      for (std::string_view rest = list; !rest.empty();)
        found.push_back(static_cast<pid_t>(number(take(rest, ' '))));
    }
  }
  found.erase(found.begin());
  return found;
}

std::string_view take(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

std::uint64_t number(std::string_view text, int base) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  std::uint64_t value = 0;
  std::from_chars(text.begin(), text.end(), value, base);
  return value;
}

std::uint64_t field(std::string_view status, std::string_view name) {
  const std::size_t at = status.find(name);
  return at == std::string_view::npos ? 0 : number(status.substr(at + name.size()));
}

std::string_view stat_from(std::string_view stat, int index) {
  // The second field is the name, in brackets, and may hold any character.
  stat.remove_prefix(stat.rfind(')') + 1);
  for (int at = 2; at < index; ++at) take(stat, ' ');
  return stat;
}

}  // namespace gavel::supervisor::proc
