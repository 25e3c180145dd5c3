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

/// SOL.CPP as SOL.cpp. One letter stays as it is, since ".C" and ".c" are two languages.
fs::path in_usual_case(fs::path file) {
  std::string extension = file.extension();
  if (extension.size() <= 2) return file;
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return file.replace_extension(extension);
}

bool is_header(const fs::path& file) {
  return has_extension(file, {".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc"});
}

bool is_named_main(const fs::path& file) { return file.stem() == "main" || file.stem() == "__main__"; }

/// A folder's files, without links that lead out of it.
std::vector<fs::path> own_files(const fs::path& folder) {
  const fs::path real = fs::canonical(folder);
  std::vector<fs::path> files = files_below(folder);
  std::erase_if(files, [&](const fs::path& file) { return !is_within(fs::canonical(file), real); });
  return files;
}

fs::path absolute_name(const fs::path& path) {
  const fs::path name = fs::absolute(path).lexically_normal();
  return name.has_filename() ? name : name.parent_path();
}

class Gatherer {
 public:
  Gatherer(const Source& source, const Language& language, const Additions& additions)
      : source_(source), language_(language), additions_(additions) {}

  SourceFiles gather() {
    const bool is_folder = fs::is_directory(source_.path);
    const fs::path self = absolute_name(source_.path);
    home_ = is_folder ? self : self.parent_path();
    std::vector<fs::path> added = add_from_problem();
    std::vector<fs::path> sources;
    if (is_folder) {
      for (const fs::path& file : own_files(source_.path)) add(absolute_name(file), file);
      for (const fs::path& file : files_in(source_, language_.extensions))
        sources.push_back(absolute_name(file));
    } else {
      const bool renamed = additions_.graders && !source_.tool && language_.imports != Imports::java;
      sources.push_back(renamed ? home_ / ("solution" + language_.extensions.front()) : self);
      add(sources.front(), self, true);
    }
    const fs::path driver = driver_among(added);
    std::erase_if(added, [&](const fs::path& file) { return std::ranges::count(sources, file) > 0; });
    sources.insert(sources.end(), added.begin(), added.end());
    const fs::path lone = is_folder ? fs::path() : sources.front();
    const fs::path start = !driver.empty() ? driver : !source_.entry.empty() ? entry_among(sources) : lone;
    std::erase_if(sources, [&](const fs::path& file) { return file != start && included_.contains(file); });
    if (language_.extensions.empty()) return name_files({});
    std::iter_swap(sources.begin(), std::ranges::find(sources, start.empty() ? guess_main(sources) : start));
    return name_files(sources);
  }

 private:
  /// They come first, so that they win over the program's own files. Returns the sources among them.
  std::vector<fs::path> add_from_problem() {
    std::vector<Additions::File> files;
    if (!source_.tool) files = additions_.files_for(language_);
    for (const fs::path& file : source_.companions) files.push_back({file.filename(), file});
    std::vector<fs::path> sources;
    for (const auto& file : files) origins_[home_ / file.name] = file.path;
    for (const auto& [name, path] : files) {
      add(home_ / name, path);
      if (!has_extension(name, language_.extensions)) continue;
      sources.push_back(home_ / name);
      forks_ |= files_.at(home_ / name).view().find("fork(") != std::string_view::npos;
    }
    if (additions_.graders && !source_.tool && sources.empty())
      throw UserError({source_.path}, "this problem has no grader for " + language_.name);
    return sources;
  }

  fs::path driver_among(const std::vector<fs::path>& added) const {
    if (source_.tool) return {};
    const auto found = std::ranges::find_if(added, [&](const fs::path& file) {
      if (!language_.entry.empty()) return matches(files_.at(file).view(), language_.entry, language_.place);
      return is_named_main(file) || (additions_.graders && (added.size() == 1 || file.stem() == "grader"));
    });
    return found == added.end() ? fs::path() : *found;
  }

  fs::path entry_among(const std::vector<fs::path>& sources) const {
    const auto found = std::ranges::find_if(sources, [&](const fs::path& file) {
      return file == home_ / source_.entry || file.stem() == source_.entry;
    });
    if (found == sources.end())
      throw UserError({source_.path}, "its entry point '" + source_.entry + "' is not one of its sources");
    return *found;
  }

  /// Takes in the file `origin` as `file`.
  void add(const fs::path& file, const fs::path& origin, bool is_program = false) {
    if (files_.contains(file)) return;
    const bool code =
        is_program || is_header(file) || has_extension(in_usual_case(file), language_.extensions);
    const auto replacement = origins_.find(file);
    Blob bytes = read_file(replacement == origins_.end() ? origin : replacement->second);
    size_ += bytes.size();
    if (size_ > kLargestSource.count || files_.size() == kMostFiles) {
      throw UserError({source_.path}, "a program may have at most " + counted(kMostFiles, "file") + " and " +
                                          to_text(kLargestSource));
    }
    if (code) bytes = as_clean_text(std::move(bytes), file.filename());
    if (!additions_.constants.empty())
      bytes = Blob(with_constants(std::string(bytes.view()), additions_.constants));
    const Blob& text = files_[file] = std::move(bytes);
    if (!code) return;
    for (const Import& import : find_imports(text.view(), language_.imports))
      follow(import, file.parent_path());
  }

  void follow(const Import& import, const fs::path& from) {
    const fs::path target = (from / import.name).lexically_normal();
    std::error_code unreachable;
    if (import.local && origins_.contains(target)) {
      included_.insert(target);
      return;
    }
    if (!import.local || fs::path(import.name).is_absolute() || !fs::is_regular_file(target, unreachable)) {
      system_headers_.push_back(import.name);
      return;
    }
    if (target.stem() != "__init__") included_.insert(target);
    const bool allowed_kind =
        is_header(target) || (source_.includes_sources && has_extension(target, language_.extensions));
    if (allowed_kind && !source_.reach.empty() &&
        is_within(fs::canonical(target), fs::canonical(source_.reach))) {
      add(target, target);
    }
  }

  fs::path guess_main(std::vector<fs::path> starts) const {
    const auto narrow = [&](auto keep) {
      if (std::ranges::any_of(starts, keep)) std::erase_if(starts, std::not_fn(keep));
    };
    if (language_.entry.empty()) {
      narrow(is_named_main);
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
    return starts.front();
  }

  SourceFiles name_files(const std::vector<fs::path>& sources) const {
    fs::path top = sources.empty() ? home_ : sources.front().parent_path();
    for (const auto& file : files_) {
      while (!is_within(file.first, top)) top = top.parent_path();
    }
    SourceFiles result;
    result.system_headers = system_headers_;
    result.forks = forks_;
    for (const auto& [file, bytes] : files_) {
      fs::path name = file.lexically_relative(top);
      const bool is_main = !sources.empty() && file == sources.front();
      const bool is_source = std::ranges::find(sources, file) != sources.end();
      if (is_main && !language_.main_name.empty()) name.replace_filename(language_.main_name);
      if (is_source) name = in_usual_case(name);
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
  const Additions& additions_;
  fs::path home_;                         ///< The folder where the program lies.
  std::map<fs::path, fs::path> origins_;  ///< Where the files that are added to it really are.
  bool forks_ = false;
  std::map<fs::path, Blob> files_;
  std::set<fs::path> included_;
  Words system_headers_;
  std::size_t size_ = 0;
};

}  // namespace

std::vector<fs::path> files_in(const Source& source, const Words& extensions) {
  std::vector<fs::path> files =
      fs::is_directory(source.path) ? own_files(source.path) : std::vector{source.path};
  std::erase_if(files, [&](const fs::path& file) { return !has_extension(in_usual_case(file), extensions); });
  return files;
}

const std::vector<Additions::File>& Additions::files_for(const Language& language) const {
  static const std::vector<File> none;
  auto found = files.find(language.id);
  if (found == files.end()) found = files.find("");
  return found == files.end() ? none : found->second;
}

std::string with_constants(std::string text, const std::map<std::string, std::string>& constants) {
  for (const auto& [name, value] : constants) {
    const std::string mark = "{{" + name + "}}";
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += value.size()) {
      if (text.size() > kLargestSource.count) throw UserError({}, "the constants make a file too large");
      text.replace(at, mark.size(), value);
    }
  }
  return text;
}

SourceFiles gather(const Source& source, const Language& language, const Additions& additions) {
  return Gatherer(source, language, additions).gather();
}

}  // namespace gavel
