#include "judge/system/installation.hpp"

#include <cstdlib>

namespace gavel {

namespace fs = std::filesystem;

fs::path installed(const fs::path& relative) {
  static const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  return prefix / relative;
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::optional<fs::path> user_folder(const char* variable, const char* fallback) {
  if (const auto folder = environment(variable)) return fs::path(*folder) / "gavel";
  if (const auto home = environment("HOME")) return fs::path(*home) / fallback / "gavel";
  return std::nullopt;
}

}  // namespace gavel
