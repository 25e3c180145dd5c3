#include "judge/toolchain/project.hpp"

#include <algorithm>

#include "checkers/word_list.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel {
namespace {

/// Links to folders can form a loop, so only this many are followed in one program.
constexpr std::size_t kMostLinkedFolders = 16;

bool lies_in(const fs::path& relative, const Words& folders) {
  const fs::path above = relative.parent_path();
  return std::any_of(above.begin(), above.end(),
                     [&](const fs::path& part) { return is_one_of(part.native(), folders); });
}

fs::path with_lower_case_extension(fs::path file) {
  std::string extension = file.extension();
  if (extension.size() <= 2) return file;
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return file.replace_extension(extension);
}

bool is_hidden(const fs::path& name) { return name.native().starts_with('.'); }

/// Whether a build system or a package manager makes folders of this name.
bool is_tool_folder(const fs::path& name) {
  return is_one_of(name.native(), {"CMakeFiles", "__pycache__", "node_modules", "site-packages", "venv"});
}

}  // namespace

bool is_named_as_test(const fs::path& relative) {
  const std::string stem = relative.stem();
  return lies_in(relative, {"test", "tests"}) || matches(stem, "^test_|_tests?$|.Tests?$|^conftest$", {});
}

bool is_clutter(const fs::path& relative) {
  static const Words stems{"activate_this", "tempCodeRunnerFile"};
  static const Words extensions{".class", ".exe", ".gch", ".idb", ".ilk", ".ipch", ".o",
                                ".obj",   ".pch", ".pdb", ".pyc", ".doc", ".docx", ".jpeg",
                                ".jpg",   ".mov", ".mp4", ".pdf", ".png"};
  const fs::path above = relative.parent_path();
  return std::any_of(above.begin(), above.end(), is_hidden) ||
         std::any_of(above.begin(), above.end(), is_tool_folder) ||
         is_one_of(relative.stem().native(), stems) || has_extension(relative, extensions);
}

std::vector<fs::path> own_files(const Source& source, std::vector<fs::path>* stray_links) {
  if (!source.is_folder()) return {source.path};
  // One of a problem's own programs may link to any of the problem's files and folders.
  const bool is_trusted = source.includes_sources && !source.include_root.empty();
  const fs::path real = fs::canonical(source.path);
  const fs::path bound = is_trusted && is_within(real, fs::canonical(source.include_root))
                             ? fs::canonical(source.include_root)
                             : real;
  std::vector<fs::path> files;
  std::size_t linked_folders = 0;
  for (fs::recursive_directory_iterator entry(source.path, fs::directory_options::follow_directory_symlink),
       end;
       entry != end; ++entry) {
    const fs::path name = entry->path().filename();
    std::error_code unreadable;
    if (is_hidden(name) || (!source.tool && is_tool_folder(name) && !entry->is_regular_file(unreadable))) {
      entry.disable_recursion_pending();
      continue;
    }
    const fs::path target = entry->is_symlink() ? fs::canonical(*entry, unreadable) : fs::path();
    if (entry->is_symlink() &&
        (!is_within(target, bound) || is_within(target, real) || is_within(real, target) ||
         !fs::is_directory(target, unreadable) || ++linked_folders > kMostLinkedFolders))
      entry.disable_recursion_pending();
    if (!source.tool && is_clutter(name)) continue;
    if (entry->is_symlink() && !is_within(target, bound)) {
      if (stray_links != nullptr) stray_links->push_back(*entry);
    } else if (entry->is_regular_file()) {
      files.push_back(*entry);
    }
  }
  std::ranges::sort(files);
  return files;
}

fs::path usual_name(fs::path file) {
  file = with_lower_case_extension(file);
  if (file.extension() != ".txt" || !file.stem().has_extension()) return file;
  return with_lower_case_extension(file.replace_extension());
}

bool has_extension(const fs::path& file, const Words& extensions) {
  return is_one_of(usual_name(file).extension().native(), extensions);
}

bool is_header(const fs::path& file) {
  return has_extension(file, {".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc"});
}

std::vector<fs::path> sources_among(std::vector<fs::path> files, const fs::path& folder,
                                    const Words& extensions) {
  std::erase_if(files, [&](const fs::path& file) { return !has_extension(file, extensions); });
  narrow(files, [&](const fs::path& file) {
    return file.extension() != ".js" ||
           !lies_in(file.lexically_relative(folder), {"doc", "docs", "html", "htmlcov", "javadoc"});
  });
  narrow(files, [](const fs::path& file) { return with_lower_case_extension(file).extension() != ".txt"; });
  return files;
}

std::vector<fs::path> unit_tests_among(const std::vector<fs::path>& sources, const fs::path& folder,
                                       const Language& language) {
  std::vector<fs::path> tests;
  std::ranges::copy_if(sources, std::back_inserter(tests), [&](const fs::path& file) {
    return is_named_as_test(file.lexically_relative(folder));
  });
  if (tests.empty()) return {};
  std::vector<Blob> others;
  for (const fs::path& file : sources) {
    if (std::ranges::count(tests, file) == 0 && file.stem() != "__init__") others.push_back(read_file(file));
  }
  const auto starts = [&](const Blob& text) { return has_entry(text.view(), language); };
  if (std::ranges::none_of(others, starts)) return {};
  std::erase_if(tests, [&](const fs::path& test) {
    return std::ranges::any_of(others, [&](const Blob& text) { return mentions(text.view(), test.stem()); });
  });
  return tests;
}

Words unused_sources(const SourceFiles& program, const Language& language) {
  if (is_one_of("{sources}", language.compile)) return {};
  Words unused = program.sources;
  std::erase_if(unused, [&](const std::string& source) {
    const std::string stem = fs::path(source).stem();
    if (source == program.main || is_one_of(stem, {"__init__", "setup", "mod", "index"})) return true;
    // Where imports are followed, a file that is imported is not among the sources.
    return language.imports == Imports::none &&
           std::ranges::any_of(program.files, [&](const NamedBlob& file) {
             const std::string_view text = file.bytes.view();
             if (file.name == source) return false;
             return language.entry.empty() ? text.find("/" + stem) != std::string_view::npos
                                           : mentions(text, stem);
           });
  });
  return unused;
}

TwoPrograms two_programs(const Source& folder, const fs::path& one, const fs::path& other) {
  const auto name = [&](const fs::path& file) {
    return fs::absolute(file).lexically_normal().lexically_proximate(
        fs::absolute(folder.path).lexically_normal());
  };
  return {{folder.path},
          "both " + name(one).string() + " and " + name(other).string() + " could be the program",
          "keep only one"};
}

}  // namespace gavel
