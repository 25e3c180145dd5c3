#include "judge/toolchain/libraries.hpp"

#include <algorithm>
#include <deque>
#include <iterator>
#include <map>
#include <set>

#include "judge/system/files.hpp"
#include "judge/toolchain/project.hpp"

namespace gavel {
namespace {

/// The optional imports of a large library lead to most of what is installed. So past this many files, the
/// modules that a program uses only indirectly are not listed, and only their installation or removal is
/// seen.
constexpr std::size_t kMostIndirectFiles = 3000;

/// The pieces of `text` between the characters that `separates` picks.
template <typename Separates>
std::vector<std::string_view> pieces_of(std::string_view text, Separates separates) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t length = std::ranges::find_if(text, separates) - text.begin();
    if (length > 0) pieces.push_back(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return pieces;
}

std::vector<std::string_view> lines_in(std::string_view text) {
  return pieces_of(text, [](char c) { return c == '\n'; });
}

/// The names in a line of a rule for `make`.
Words names_in_rule(std::string_view line) {
  Words names(1);
  for (std::size_t at = 0; at < line.size(); ++at) {
    const std::string_view pair = line.substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      names.back() += line[++at];
    } else if (line[at] == ' ') {
      names.emplace_back();
    } else {
      names.back() += line[at];
    }
  }
  return names;
}

/// A compiler prints rules for `make`. A linker prints one name to a line, with no escapes, and perhaps with
/// a member of the archive in parentheses.
std::set<std::string> files_reported(std::string_view reported) {
  std::set<std::string> files;
  for (std::string_view line : lines_in(reported)) {
    if (line.starts_with('/')) files.emplace(line.ends_with(')') ? line.substr(0, line.rfind('(')) : line);
    for (std::string& name : names_in_rule(line)) {
      if (!name.ends_with(')')) files.insert(std::move(name));
    }
  }
  std::erase_if(files, [](const std::string& file) {
    std::error_code unreachable;
    return !file.starts_with('/') || !fs::is_regular_file(file, unreachable);
  });
  return files;
}

/// The absolute paths in the language's settings, as in "-I/opt/lib" or "CLASSPATH=/opt/a.jar:/opt/more/*".
std::vector<fs::path> paths_in_settings(const BuildPlan& plan) {
  const Language& language = *plan.language;
  std::vector<fs::path> paths;
  for (const Words* words : {&language.flags, &language.link_flags, &language.compile, &language.run,
                             &plan.settings.environment}) {
    for (const std::string& word : *words) {
      for (std::string_view piece :
           pieces_of(word, [](char c) { return c == ':' || c == '=' || c == ','; })) {
        if (piece.starts_with('-')) piece.remove_prefix(std::min(piece.find('/'), piece.size()));
        if (!piece.starts_with('/') || piece.starts_with("/dev/") || piece.starts_with("/proc/")) continue;
        paths.emplace_back(piece.substr(0, piece.find("/*")));
        if (piece.ends_with('*')) std::ranges::move(glob("", std::string(piece)), std::back_inserter(paths));
      }
    }
  }
  return paths;
}

/// The places where a new header would hide one that was `used`, or would satisfy a `__has_include`.
void add_header_places(const BuildPlan& plan, const std::vector<fs::path>& folders,
                       std::set<std::string>& used) {
  std::set<std::string> relative;
  for (const std::string& file : used) {
    for (const fs::path& folder : folders) {
      const std::size_t start = folder.native().size() + 1;
      if (file.starts_with(folder.native() + "/") && file.rfind('/') > start)
        relative.insert(file.substr(start, file.rfind('/') - start));
    }
  }
  for (const NamedBlob& file : plan.files.files) {
    const std::string_view text = file.bytes.view();
    for (std::size_t at = 0; (at = text.find("__has_include", at)) != std::string_view::npos; ++at) {
      const std::string_view test = text.substr(at, 300);
      const auto parts = pieces_of(test, [](char c) { return c == '<' || c == '>' || c == '"'; });
      if (parts.size() > 1 && parts[1].find("..") == std::string_view::npos && !parts[1].starts_with('/'))
        relative.emplace(parts[1]);
    }
  }
  for (const fs::path& folder : folders) {
    for (const std::string& name : relative) used.insert(folder / name);
  }
}

/// Finds the installed modules that a program imports. Naming too many does no harm, so every word on a line
/// that imports something is taken for the name of a module, which works for all the usual languages.
class ModuleSearch {
 public:
  ModuleSearch(const std::vector<fs::path>& folders, const Language& language) : language_(language) {
    for (const fs::path& folder : folders) {
      std::error_code no_folder;
      for (const fs::path& module : fs::directory_iterator(folder, no_folder)) {
        const std::string name = module.filename();
        unused_[name.substr(0, name.find('.'))].push_back(module);
      }
    }
  }

  void add_files_for(const SourceFiles& program, std::set<std::string>& files) {
    if (unused_.empty()) return;
    for (const auto* group : {&program.files, &program.libraries}) {
      for (const NamedBlob& file : *group) queue_imports(file.bytes.view());
    }
    const std::size_t direct = queue_.size();
    for (std::size_t at = 0; at < queue_.size() && (at < direct || files.size() < kMostIndirectFiles); ++at)
      add_module(queue_[at], files);
  }

 private:
  void queue_imports(std::string_view text) {
    const auto ends_name = [](char c) {
      return std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '_' && c != '-' && c != '@';
    };
    for (const std::string_view line : lines_in(text)) {
      const auto has = [&](const char* part) { return line.find(part) != std::string_view::npos; };
      if (!has("import") && !has("require") && !has("from '") && !has("from \"") && !line.starts_with("use"))
        continue;
      for (const std::string_view word : pieces_of(line, ends_name)) {
        if (auto found = unused_.extract(std::string(word)))
          std::ranges::move(found.mapped(), std::back_inserter(queue_));
      }
    }
  }

  void add_module(const fs::path& module, std::set<std::string>& files) {
    add_file(module, files);
    std::error_code stopped;
    for (fs::recursive_directory_iterator entry(module, stopped), end; !stopped && entry != end;
         entry.increment(stopped)) {
      if (entry->path().filename() == "__pycache__") {
        entry.disable_recursion_pending();
      } else {
        add_file(*entry, files);
      }
    }
  }

  void add_file(const fs::path& file, std::set<std::string>& files) {
    files.insert(file);
    if (files.size() >= kMostIndirectFiles || !has_extension(file, language_.extensions)) return;
    try {
      queue_imports(read_file(file).view());
    } catch (const UserError&) {
      // What Gavel cannot read, the program cannot import.
    }
  }

  const Language& language_;
  std::map<std::string, std::vector<fs::path>>
      unused_;  ///< The modules that nothing has imported yet, by name.
  std::deque<fs::path> queue_;
};

}  // namespace

Words library_files(const BuildPlan& plan, std::string_view reported) {
  std::vector<fs::path> folders = paths_in_settings(plan);
  folders.insert(folders.end(), plan.tools->libraries.begin(), plan.tools->libraries.end());
  folders.insert(folders.end(), plan.folders.begin(), plan.folders.end());
  std::set<std::string> files = files_reported(reported);
  if (plan.language->dependency_flags.empty()) {
    ModuleSearch(folders, *plan.language).add_files_for(plan.files, files);
    // A program of a compiled language may use a class or a unit without a word that names its file.
    if (!plan.language->keep_sources) {
      for (const std::string& folder : plan.folders) {
        if (fs::is_directory(folder))
          std::ranges::move(files_below(folder), std::inserter(files, files.end()));
      }
    }
  } else {
    add_header_places(plan, folders, files);
  }
  // A folder changes when something is installed in it.
  files.insert(folders.begin(), folders.end());
  return {files.begin(), files.end()};
}

}  // namespace gavel
