#include "judge/toolchain/source.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "judge/system/files.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostFiles = 2000;

bool has_extension(const fs::path& file, const Words& extensions) {
  return std::ranges::find(extensions, file.extension().string()) != extensions.end();
}

bool is_header(const fs::path& file) {
  return has_extension(file, {".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc"});
}

/// A folder's files, without links that lead out of it.
std::vector<fs::path> own_files(const fs::path& folder) {
  const fs::path real = fs::canonical(folder);
  std::vector<fs::path> files = files_below(folder);
  std::erase_if(files, [&](const fs::path& file) { return !is_within(fs::canonical(file), real); });
  return files;
}

fs::path absolute_name(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

class Gatherer {
 public:
  Gatherer(const Source& source, const Language& language) : source_(source), language_(language) {}

  SourceFiles gather() {
    std::vector<fs::path> sources;
    if (fs::is_directory(source_.path)) {
      for (const fs::path& file : own_files(source_.path)) add(absolute_name(file));
      for (const fs::path& file : files_in(source_, language_.extensions)) {
        if (!included_.contains(absolute_name(file))) sources.push_back(absolute_name(file));
      }
      put_main_first(sources);
    } else {
      sources.push_back(absolute_name(source_.path));
      add(sources.front());
    }
    return name_files(sources);
  }

 private:
  void add(const fs::path& file) {
    if (files_.contains(file)) return;
    const bool code =
        is_header(file) || has_extension(file, language_.extensions) || file == absolute_name(source_.path);
    Blob bytes = read_file(file);
    size_ += bytes.size();
    if (size_ > kLargestSource.count || files_.size() == kMostFiles) {
      throw UserError({source_.path}, "a program may have at most " + counted(kMostFiles, "file") + " and " +
                                          to_text(kLargestSource));
    }
    const Blob& text = files_[file] =
        code ? as_clean_text(std::move(bytes), file.filename()) : std::move(bytes);
    if (!code) return;
    for (const Import& import : find_imports(text.view(), language_.imports))
      follow(import, file.parent_path());
  }

  void follow(const Import& import, const fs::path& from) {
    const fs::path target = (from / import.name).lexically_normal();
    std::error_code unreachable;
    if (!import.local || fs::path(import.name).is_absolute() || !fs::is_regular_file(target, unreachable)) {
      system_headers_.push_back(import.name);
      return;
    }
    if (target.stem() != "__init__") included_.insert(target);
    const bool allowed_kind =
        is_header(target) || (source_.includes_sources && has_extension(target, language_.extensions));
    if (allowed_kind && !source_.reach.empty() &&
        is_within(fs::canonical(target), fs::canonical(source_.reach))) {
      add(target);
    }
  }

  void put_main_first(std::vector<fs::path>& sources) const {
    std::vector<fs::path> starts = sources;
    const auto narrow = [&](auto keep) {
      if (std::ranges::any_of(starts, keep)) std::erase_if(starts, std::not_fn(keep));
    };
    if (language_.entry.empty()) {
      narrow([](const fs::path& file) { return file.stem() == "main" || file.stem() == "__main__"; });
      narrow([](const fs::path& file) { return file.stem() != "__init__"; });
    } else if (starts.size() > 1) {
      narrow([&](const fs::path& file) {
        return matches(files_.at(file).view(), language_.entry, language_.place);
      });
    }
    if (starts.empty())
      throw UserError({source_.path}, "no " + language_.name + " file here starts a program");
    if (starts.size() > 1) {
      throw UserError({source_.path},
                      "both " + starts[0].filename().string() + " and " + starts[1].filename().string() +
                          " could be the program",
                      "keep only one");
    }
    std::iter_swap(sources.begin(), std::ranges::find(sources, starts.front()));
  }

  SourceFiles name_files(const std::vector<fs::path>& sources) const {
    fs::path top = sources.front().parent_path();
    for (const auto& file : files_) {
      while (!is_within(file.first, top)) top = top.parent_path();
    }
    SourceFiles result;
    result.system_headers = system_headers_;
    for (const auto& [file, bytes] : files_) {
      fs::path name = file.lexically_relative(top);
      const bool is_main = file == sources.front();
      const bool is_source = std::ranges::find(sources, file) != sources.end();
      if (is_main && !language_.main_name.empty()) name.replace_filename(language_.main_name);
      if (is_main && !has_extension(name, language_.extensions)) name += language_.extensions.front();
      if (is_source && language_.imports == Imports::java) {
        const JavaClasses classes = find_java_classes(bytes.view());
        if (!classes.file_stem.empty()) name.replace_filename(classes.file_stem + ".java");
        if (is_main) result.main_class = classes.main;
      }
      // As an argument such a name would be taken for an option, or for a file of options.
      if (name.native().starts_with('-') || name.native().starts_with('@')) name = "." / name;
      // The compiler's own product has this name.
      if (name == "program") continue;
      if (is_main) result.main = name;
      if (is_source) result.sources.push_back(name);
      result.files.push_back({name, bytes});
    }
    return result;
  }

  const Source& source_;
  const Language& language_;
  std::map<fs::path, Blob> files_;
  std::set<fs::path> included_;
  Words system_headers_;
  std::size_t size_ = 0;
};

}  // namespace

std::vector<fs::path> files_in(const Source& source, const Words& extensions) {
  std::vector<fs::path> files =
      fs::is_directory(source.path) ? own_files(source.path) : std::vector{source.path};
  std::erase_if(files, [&](const fs::path& file) { return !has_extension(file, extensions); });
  return files;
}

SourceFiles gather(const Source& source, const Language& language) {
  return Gatherer(source, language).gather();
}

}  // namespace gavel
