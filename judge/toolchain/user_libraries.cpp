#include "judge/toolchain/user_libraries.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel {
namespace {

bool folder_holds(const fs::path& folder, const fs::path& path) {
  std::error_code unreachable;
  return is_within(fs::weakly_canonical(fs::absolute(path), unreachable), folder);
}

bool holds_hidden(const fs::path& folder, const std::vector<fs::path>& hidden) {
  const auto home = environment("HOME");
  return (home && folder_holds(folder, *home)) ||
         std::ranges::any_of(hidden, [&](const fs::path& path) { return folder_holds(folder, path); });
}

/// A header such as <atcoder/all> has no extension. Neither have some tests, so it must look like code.
bool is_bare_header(const fs::path& file) {
  return !file.has_extension() && !file.filename().native().starts_with('.') &&
         matches(
             read_file(file).view(),
             R"(^ *# *(include|pragma|ifndef|define)|^(inline|template|namespace|struct|class|using|const|static|typedef)\b.*[{;<])",
             {});
}

/// A folder from which a program may have copies.
struct CopiedFolder {
  fs::path path;
  bool gives_sources = false;  ///< Besides headers.

  bool gives(const fs::path& file, const Language& language) const {
    std::error_code unreachable;
    if (!fs::is_regular_file(file, unreachable) || fs::file_size(file) > kLargestSource.count) return false;
    const fs::path real = fs::canonical(file);
    if (has_extension(real, language.extensions)) return gives_sources;
    return language.imports == Imports::c && (is_header(real) || is_bare_header(real));
  }
};

std::vector<CopiedFolder> copied_folders(const Source& source, const Language& language,
                                         const std::vector<fs::path>& hidden) {
  // One of a class's hand-ins gets nothing from a folder that may hold the others, or the solutions.
  const bool named_alone = source.tool || !source.include_root.empty();
  std::vector<CopiedFolder> folders;
  if (named_alone) {
    for (const std::string& folder : language.added.include) {
      if (folder_holds(folder, source.path)) folders.push_back({folder, true});
    }
    for (const std::string& folder : language.added.unshown) folders.push_back({folder, true});
  }
  for (const std::string& variable : language.include_variables) {
    std::istringstream list(environment(variable.c_str()).value_or(""));
    for (std::string name; std::getline(list, name, ':');) {
      std::error_code missing;
      const fs::path folder = fs::canonical(name, missing);
      if (missing) continue;
      const bool only_library = !holds_hidden(folder, hidden) && !folder_holds(folder, source.path);
      if (only_library || named_alone) folders.push_back({folder, only_library});
    }
  }
  return folders;
}

/// Follows includes or imports through the folders.
class LibraryCopier {
 public:
  LibraryCopier(std::vector<CopiedFolder> folders, const Language& language)
      : folders_(std::move(folders)), language_(language) {}

  /// Copies what `text` needs. Names in it may be relative to `beside`, its folder within a library.
  void follow(std::string_view text, const fs::path& beside) {
    for (const Import& import : find_imports(text, language_.imports)) {
      if (import.local && !beside.empty()) wanted_.push_back((beside / import.name).lexically_normal());
      wanted_.push_back(fs::path(import.name).lexically_normal());
    }
  }

  std::vector<NamedBlob> take_copies() {
    while (!wanted_.empty()) {
      const fs::path name = std::move(wanted_.back());
      wanted_.pop_back();
      if (!name.empty() && name.is_relative() && *name.begin() != ".." && seen_.insert(name).second)
        copy(name);
    }
    return std::move(copies_);
  }

 private:
  void copy(const fs::path& name) {
    const auto folder = std::ranges::find_if(
        folders_, [&](const CopiedFolder& one) { return one.gives(one.path / name, language_); });
    if (folder == folders_.end()) return;
    const Blob text = read_text(folder->path / name);
    copies_.push_back({name, text});
    follow(text.view(), name.parent_path());
    if (language_.imports != Imports::python) return;
    for (fs::path package = name.parent_path(); !package.empty(); package = package.parent_path())
      wanted_.push_back(package / "__init__.py");
  }

  std::vector<CopiedFolder> folders_;
  const Language& language_;
  std::vector<fs::path> wanted_;
  std::set<fs::path> seen_;
  std::vector<NamedBlob> copies_;
};

}  // namespace

void unshow_folders(AddedSettings& added, const std::vector<fs::path>& hidden) {
  Words shown;
  for (std::string& folder : added.include)
    (holds_hidden(folder, hidden) ? added.unshown : shown).push_back(std::move(folder));
  added.include = std::move(shown);
}

Words shown_folders(const Language& language, const fs::path& path) {
  Words folders = language.added.include;
  std::erase_if(folders, [&](const std::string& folder) { return folder_holds(folder, path); });
  return folders;
}

bool is_in_added_folder(const fs::path& file, const Source& source, const Language& language) {
  const auto gives = [&](const std::string& folder) {
    return folder_holds(folder, file) && CopiedFolder{folder, true}.gives(file, language);
  };
  if (source.include_root.empty()) return std::ranges::any_of(shown_folders(language, source.path), gives);
  return std::ranges::any_of(language.added.include, gives) ||
         std::ranges::any_of(language.added.unshown, gives);
}

std::vector<NamedBlob> copied_libraries(const SourceFiles& program, const Source& source,
                                        const Language& language, const std::vector<fs::path>& hidden) {
  if (language.imports != Imports::c && language.imports != Imports::python) return {};
  std::vector<CopiedFolder> folders = copied_folders(source, language, hidden);
  if (folders.empty()) return {};
  LibraryCopier copier(std::move(folders), language);
  for (const NamedBlob& file : program.files) copier.follow(file.bytes.view(), {});
  std::vector<NamedBlob> copies = copier.take_copies();
  // Python looks beside the main file first.
  const fs::path place =
      language.imports == Imports::c ? kCopiedHeaders : fs::path(program.main).parent_path();
  for (NamedBlob& copy : copies) copy.name = place / copy.name;
  std::erase_if(copies, [&](const NamedBlob& copy) {
    return std::ranges::count(program.files, copy.name, &NamedBlob::name) > 0;
  });
  return copies;
}

}  // namespace gavel
