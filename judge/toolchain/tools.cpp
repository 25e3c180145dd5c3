#include "judge/toolchain/tools.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "judge/run/process.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"

namespace gavel {
namespace {

/// The folders of a prefix such as /usr that hold tools. The others, such as src and share, may hold
/// problems.
constexpr std::array kToolFolders{"bin", "lib", "lib64", "libexec", "include"};
constexpr std::array kSharedPrefixes{"/", "/usr", "/usr/local"};
constexpr const char* kVirtualEnvironment = "pyvenv.cfg";

/// A version manager puts a script, or one program under many names, in the tool's place.
bool is_shim(const fs::path& tool) {
  return fs::canonical(tool).filename() == "rustup" || tool.parent_path().filename() == "shims" ||
         fs::canonical(tool).filename() == "volta-shim" || fs::canonical(tool).filename() == "snap";
}

/// The tool in its real folder, under its own name if it has that there: clang++ is a link to clang.
fs::path real_place(const fs::path& tool) {
  const fs::path real = fs::canonical(tool);
  const fs::path named = real.parent_path() / tool.filename();
  return fs::exists(named) && fs::equivalent(named, real) ? named : real;
}

/// Whether other things than one toolchain live under `prefix`.
bool is_shared(const fs::path& prefix) {
  if (std::ranges::find(kSharedPrefixes, prefix) != kSharedPrefixes.end()) return true;
  if (prefix.filename() == ".local" || is_within(fs::current_path(), prefix)) return true;
  const auto home = environment("HOME");
  return home && is_within(fs::weakly_canonical(*home), prefix);
}

void add_tool_folders(const fs::path& prefix, Words& readable) {
  for (const char* folder : kToolFolders) readable.push_back(prefix / folder);
}

void add_toolchain(const fs::path& tool, Words& readable) {
  const fs::path folder = tool.parent_path();
  if (folder.filename() != "bin") {
    readable.push_back(is_shared(folder) ? tool : folder);
  } else if (is_shared(folder.parent_path())) {
    add_tool_folders(folder.parent_path(), readable);
  } else {
    readable.push_back(folder.parent_path());
  }
}

/// A virtual environment of Python has a link to an interpreter, or a copy of one, which finds the
/// environment's modules only if it is started under that name.
bool is_in_virtual_environment(const fs::path& tool) {
  return fs::exists(tool.parent_path().parent_path() / kVirtualEnvironment) &&
         (tool.filename().native().starts_with("python") || tool.filename().native().starts_with("pypy"));
}

void add_virtual_environment(fs::path tool, Words& readable) {
  const fs::path prefix = tool.parent_path().parent_path();
  // The environment may be a project's own folder, so the rest of that stays hidden.
  add_tool_folders(prefix, readable);
  readable.push_back(prefix / kVirtualEnvironment);
  std::ifstream settings(prefix / kVirtualEnvironment);
  constexpr std::string_view kHome = "home = ";
  for (std::string line; std::getline(settings, line);) {
    if (line.starts_with(kHome))
      add_toolchain(fs::path(line.substr(kHome.size())) / tool.filename(), readable);
  }
  while (fs::is_symlink(tool)) {
    tool = (tool.parent_path() / fs::read_symlink(tool)).lexically_normal();
    if (!is_within(tool, prefix)) add_toolchain(tool, readable);
  }
}

/// The first of `names` that is installed, or an empty path.
fs::path locate(const Words& names, const Language& language, Words& readable) {
  for (const std::string& name : names) {
    auto tool = find_on_path(name, environment("PATH").value_or("/usr/bin:/bin"));
    if (tool && is_shim(*tool) && !language.locate.empty()) {
      tool = ask_tool(*tool, language.locate);
      if (tool && fs::is_directory(*tool)) *tool /= "bin" / fs::path(name).filename();
    }
    if (!tool || !fs::exists(*tool)) continue;
    if (is_in_virtual_environment(*tool)) {
      add_virtual_environment(*tool, readable);
      return *tool;
    }
    fs::path real = real_place(*tool);
    add_toolchain(real, readable);
    // conda links its bin/java to a JDK that needs the libraries beside that link.
    if (tool->parent_path().filename() == "bin" && is_within(real, tool->parent_path().parent_path())) {
      add_toolchain(*tool, readable);
    }
    return real;
  }
  return {};
}

/// Sorts, and drops what does not exist or comes with a folder above it.
void sort_and_prune(Words& paths) {
  std::vector<fs::path> sorted(paths.begin(), paths.end());
  std::ranges::sort(sorted);
  paths.clear();
  for (const fs::path& path : sorted) {
    std::error_code unreachable;
    if ((paths.empty() || !is_within(path, paths.back())) && fs::exists(path, unreachable))
      paths.push_back(path);
  }
}

}  // namespace

std::optional<fs::path> find_on_path(const std::string& name, const std::string& path) {
  for (std::size_t start = 0; start <= path.size();) {
    const std::size_t end = std::min(path.find(':', start), path.size());
    // An absolute name replaces the folder. Relative folders are passed over: they could be a submission's.
    const fs::path tool = fs::path(path.substr(start, end - start)) / name;
    start = end + 1;
    if (!tool.is_absolute() || ::access(tool.c_str(), X_OK) != 0 || fs::is_directory(tool)) continue;
    // ccache would need its own cache and settings inside the sandbox.
    if (fs::canonical(tool).filename() != "ccache") return tool;
  }
  return std::nullopt;
}

Tools find_tools(const Language& language) {
  Tools tools;
  tools.readable = {"/etc/alternatives", "/etc/ld.so.cache"};
  for (const char* prefix : kSharedPrefixes) add_tool_folders(prefix, tools.readable);
  for (const std::string& pattern : language.readable) {
    for (const fs::path& path : glob("", pattern)) tools.readable.push_back(path);
  }
  Key identity("tools");
  for (const auto& [names, tool] :
       {std::pair{&language.compiler, &tools.compiler}, {&language.runtime, &tools.runtime}}) {
    if (names->empty()) continue;
    *tool = locate(*names, language, tools.readable);
    if (tool->empty()) {
      tools.missing =
          language.name + " is not installed: there is no working '" + names->front() + "' on PATH";
      return tools;
    }
    identity.add_identity(*tool);
    tools.path += tool->parent_path().string() + ":";
    const fs::path prefix = tool->parent_path().parent_path();
    if (tools.environment.empty() && fs::exists(prefix / "conda-meta"))
      tools.environment.push_back("CONDA_PREFIX=" + prefix.string());
  }
  tools.path += "/usr/bin:/bin";
  const fs::path& tool = tools.runtime.empty() ? tools.compiler : tools.runtime;
  Placeholders prefix{{"prefix", {tool.parent_path().parent_path()}}, {"folder", {tool.parent_path()}}};
  if (is_in_virtual_environment(tool))
    prefix["prefix"].push_back(fs::canonical(tool).parent_path().parent_path());
  for (const std::string& pattern : expand(language.needs, prefix, language.place)) {
    const std::vector<fs::path> parts = glob("", pattern);
    if (parts.empty()) tools.missing = language.name + " is not installed: there is no " + pattern;
    for (const fs::path& part : parts) identity.add_identity(part);
  }
  for (const Words* folders : {&language.added.include, &language.added.unshown}) {
    for (const std::string& folder : *folders) {
      if (::access(folder.c_str(), R_OK) != 0)
        tools.missing = Diagnostic{language.added.place, "the include folder " + folder + " cannot be read",
                                   std::strerror(errno)}
                            .text();
    }
  }
  for (const std::string& pattern : expand(language.libraries, prefix, language.place)) {
    for (const fs::path& folder : glob("", pattern)) tools.libraries.push_back(folder);
  }
  tools.identity = identity.add(tools.libraries).hash();
  sort_and_prune(tools.readable);
  return tools;
}

}  // namespace gavel
