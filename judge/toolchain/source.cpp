#include "judge/toolchain/source.hpp"

#include <strings.h>

#include <algorithm>
#include <map>
#include <set>

#include "checkers/text.hpp"
#include "judge/system/file_names.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostFiles = 2000;

bool is_header(const fs::path& file) {
  return has_extension(file, {".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc"});
}

bool is_named_main(const fs::path& file) { return file.stem() == "main" || file.stem() == "__main__"; }

fs::path absolute_name(const fs::path& path) {
  const fs::path name = fs::absolute(path).lexically_normal();
  return name.has_filename() ? name : name.parent_path();
}

/// Class names and includes give files their names, so those may be ones that no folder can hold.
void check_names(const std::vector<NamedBlob>& files, const Place& place) {
  std::vector<fs::path> names;
  names.reserve(files.size());
  for (const NamedBlob& file : files) names.push_back(fs::path(file.name).lexically_normal());
  std::ranges::sort(names);
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string& name = names[index].native();
    if (!is_usable_name(name))
      throw UserError(place, "no file can have the name '" + printable(name, 60) + "'");
    if (index + 1 < names.size() && is_within(names[index + 1], names[index]))
      throw UserError(place, "two of its files would have the name " + name, "keep only one");
  }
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
      sources = add_folder();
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

  /// Returns its sources.
  std::vector<fs::path> add_folder() {
    std::vector<fs::path> sources = sources_in(source_, language_.extensions);
    std::vector<fs::path> tests;
    if (!source_.tool && source_.entry.empty()) tests = unit_tests_among(sources, source_.path, language_);
    const auto is_test = [&](const fs::path& file) { return std::ranges::binary_search(tests, file); };
    const std::vector<fs::path> files = own_files(source_);
    for (const fs::path& file : files) {
      if (is_header(file)) own_headers_.push_back(absolute_name(file));
    }
    for (const fs::path& file : files) {
      if (!is_test(file)) add(absolute_name(file), file);
    }
    std::erase_if(sources, is_test);
    std::ranges::transform(sources, sources.begin(), absolute_name);
    return sources;
  }

  fs::path driver_among(const std::vector<fs::path>& added) const {
    if (source_.tool) return {};
    const auto found = std::ranges::find_if(added, [&](const fs::path& file) {
      if (!language_.entry.empty()) return has_entry(files_.at(file).view(), language_);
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
    const bool code = is_program || is_header(file) || has_extension(file, language_.extensions);
    const auto replacement = origins_.find(file);
    const fs::path& real = replacement == origins_.end() ? origin : replacement->second;
    if (std::error_code unreadable; fs::is_regular_file(real, unreadable)) size_ += fs::file_size(real);
    if (size_ > kLargestSource.count || files_.size() == kMostFiles) {
      throw UserError({source_.path}, "a program may have at most " + counted(kMostFiles, "file") + " and " +
                                          to_text(kLargestSource));
    }
    Blob bytes = read_file(real);
    const bool script = source_.tool && without_bom(bytes.view()).starts_with("#!");
    if (code || script) bytes = as_clean_text(std::move(bytes), file.filename());
    if (!additions_.constants.empty())
      bytes = Blob(with_constants(std::string(bytes.view()), additions_.constants));
    const Blob& text = files_[file] = std::move(bytes);
    if (!code) return;
    for (const Import& import : find_imports(text.view(), language_.imports)) follow(import, file);
  }

  void follow(const Import& import, const fs::path& from) {
    const fs::path target = (from.parent_path() / import.name).lexically_normal();
    if (target == from) return;
    if (import.local && origins_.contains(target)) {
      included_.insert(target);
      return;
    }
    std::error_code unreachable;
    if (!import.local || fs::path(import.name).is_absolute() || !fs::is_regular_file(target, unreachable)) {
      if (import.local && forward_to_own_header(target)) return;
      system_headers_.push_back(import.name);
    } else {
      if (target.stem() != "__init__") included_.insert(target);
      if (is_in_reach(target)) return add(target, target);
    }
    if (import.local && language_.imports == Imports::c) unreached_.insert(import.name);
  }

  bool is_in_reach(const fs::path& file) const {
    const bool allowed_kind =
        is_header(file) || (source_.includes_sources && has_extension(file, language_.extensions));
    return allowed_kind && !source_.reach.empty() &&
           is_within(fs::canonical(file), fs::canonical(source_.reach));
  }

  /// On its author's machine, a project finds its headers in any case of letters and in any of its folders.
  /// If just one has the name that is wanted at `target`, a header is put there that includes it.
  bool forward_to_own_header(const fs::path& target) {
    const std::string wanted = target.native().substr(target.native().find_last_of("/\\") + 1);
    std::vector<fs::path> found = own_headers_;
    std::erase_if(found, [&](const fs::path& header) {
      return ::strcasecmp(header.filename().c_str(), wanted.c_str()) != 0;
    });
    std::error_code none;
    if (found.size() != 1 || !is_within(target, home_) || fs::exists(target, none) || none) return false;
    files_[target] =
        Blob("#include \"" + found[0].lexically_relative(target.parent_path()).string() + "\"\n");
    return true;
  }

  std::string reach_in_words() const {
    if (fs::is_directory(source_.path)) return "a folder's program sees only its own files";
    if (source_.reach.empty())
      return "a file among submissions stands alone, so give a program of several files a folder or a zip";
    return source_.includes_sources
               ? "it sees only the headers and sources in the problem's folder or, with no problem, the "
                 "current one"
               : "a submission sees only the headers in its folder and below; to use more, put all in a "
                 "subfolder of a folder of submissions";
  }

  fs::path guess_main(std::vector<fs::path> starts) const {
    if (language_.entry.empty()) {
      narrow(starts, is_named_main);
      narrow(starts,
             [](const fs::path& file) { return file.stem() != "__init__" && file.stem() != "setup"; });
    } else if (starts.size() > 1) {
      narrow(starts, [&](const fs::path& file) { return has_entry(files_.at(file).view(), language_); });
    }
    if (starts.empty())
      throw UserError({source_.path}, "no " + language_.name + " file here starts a program");
    if (starts.size() > 1) throw two_programs(source_, starts[0], starts[1]);
    return starts.front();
  }

  SourceFiles name_files(const std::vector<fs::path>& sources) const {
    fs::path top = sources.empty() ? home_ : sources.front().parent_path();
    for (const auto& file : files_) {
      while (!is_within(file.first, top)) top = top.parent_path();
    }
    SourceFiles result;
    result.system_headers = system_headers_;
    result.tool = source_.tool;
    result.forks = forks_;
    for (const std::string& name : unreached_)
      result.unreached.push_back({{name}, "it is not among this program's files", reach_in_words()});
    for (const auto& [file, bytes] : files_) {
      fs::path name = file.lexically_relative(top);
      const bool is_main = !sources.empty() && file == sources.front();
      const bool is_source = std::ranges::find(sources, file) != sources.end();
      if (is_main && !language_.main_name.empty()) name.replace_filename(language_.main_name);
      if (is_source) name = usual_name(name);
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
      if (!language_.keep_sources && *name.begin() == "program") name = "_" + name.native();
      if (is_main) result.main = name;
      if (is_source) result.sources.push_back(name);
      result.files.push_back({name, bytes});
    }
    check_names(result.files, {source_.path});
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
  std::vector<fs::path> own_headers_;  ///< Those of a folder.
  std::set<std::string> unreached_;
  Words system_headers_;
  std::size_t size_ = 0;
};

}  // namespace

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
