#include "judge/toolchain/source.hpp"

#include <strings.h>

#include <algorithm>
#include <map>
#include <set>

#include "checkers/text.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/file_naming.hpp"
#include "judge/toolchain/process_calls.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/toolchain/scan.hpp"
#include "judge/toolchain/user_libraries.hpp"
#include "judge/toolchain/windows_source.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostFiles = 2000;
constexpr std::string_view kUnbufferedOutput =
    "#include <stdio.h>\n"
    "__attribute__((constructor)) static void gavel_unbuffer(void) { setvbuf(stdout, 0, _IONBF, 0); }\n";

bool is_named_main(const fs::path& file) { return file.stem() == "main" || file.stem() == "__main__"; }

fs::path absolute_name(const fs::path& path) {
  const fs::path name = fs::absolute(path).lexically_normal();
  return name.has_filename() ? name : name.parent_path();
}

/// Whether it is one of a package's own programs. An example submission is one even if it is named by its
/// path.
bool is_packages_own(const Source& source) {
  if (source.tool || source.includes_sources) return true;
  const fs::path verdict_folder = absolute_name(source.path).parent_path();
  const fs::path submissions = verdict_folder.parent_path();
  std::error_code unreachable;
  return submissions.filename() == "submissions" &&
         fs::exists(submissions.parent_path() / "problem.yaml", unreachable);
}

/// Collects a program's files, under the absolute names that they have or would have on disk.
class Gatherer {
 public:
  Gatherer(const Source& source, const Language& language, const Additions& additions)
      : source_(source),
        language_(language),
        additions_(additions),
        amendments_(source.tool || source.amendments != Amendments() ? source.amendments
                                                                     : additions.amendments) {}

  SourceFiles gather(const std::vector<fs::path>& listed) {
    const bool is_folder = source_.is_folder();
    const fs::path self = absolute_name(source_.path);
    folder_ = is_folder ? self : self.parent_path();
    if (!is_folder && !source_.tool) renamed_ = name_for_graders();
    std::vector<fs::path> added = add_from_problem();
    std::vector<fs::path> sources;
    if (is_folder) {
      sources = add_folder(listed);
    } else {
      sources.push_back(renamed_.empty() ? self : renamed_);
      add(sources.front(), self, true);
    }
    const fs::path grader_main = grader_main_among(added);
    std::erase_if(added, [&](const fs::path& file) { return std::ranges::count(sources, file) > 0; });
    sources.insert(sources.end(), added.begin(), added.end());
    grader_starts_ = !grader_main.empty();
    const fs::path lone = is_folder ? fs::path() : sources.front();
    const fs::path start = !grader_main.empty()     ? grader_main
                           : !source_.entry.empty() ? entry_among(sources)
                                                    : lone;
    std::erase_if(sources, [&](const fs::path& file) { return file != start && included_.contains(file); });
    if (language_.extensions.empty()) return result_for({});
    std::iter_swap(sources.begin(), std::ranges::find(sources, start.empty() ? guess_main(sources) : start));
    if (amendments_.unbuffered && language_.imports == Imports::c) {
      sources.push_back(folder_ / ("gavel_unbuffered" + language_.extensions.front()));
      files_[sources.back()] = Blob(std::string(kUnbufferedOutput));
    }
    return result_for(sources);
  }

 private:
  /// Where a grader looks for a solution of one file; empty if the solution keeps its own name.
  fs::path name_for_graders() const {
    if (language_.extensions.empty() || language_.imports == Imports::java) return {};
    const std::string& extension = language_.extensions.front();
    const auto named = additions_.solution_names.find(extension);
    if (named != additions_.solution_names.end()) return folder_ / (named->second + extension);
    return additions_.graders ? folder_ / ("solution" + extension) : fs::path();
  }

  /// Adds the problem's files, and returns the sources among them. They are added first, so that they replace
  /// the program's own files of the same names.
  std::vector<fs::path> add_from_problem() {
    std::vector<Additions::File> files;
    if (!source_.tool) files = additions_.files_for(language_);
    for (const fs::path& file : source_.companions) files.push_back({file.filename(), file});
    std::vector<fs::path> sources;
    for (const auto& file : files) added_files_[folder_ / file.name] = file.path;
    for (const auto& [name, path] : files) {
      add(folder_ / name, path);
      if (!has_extension(name, language_.extensions)) continue;
      sources.push_back(folder_ / name);
      forks_ |= mentions_process_call(files_.at(folder_ / name).view());
    }
    if (additions_.graders && !source_.tool && sources.empty())
      throw UserError({source_.path}, "this problem has no grader for " + language_.name);
    return sources;
  }

  /// Adds the files of a program that is a folder, and returns the sources among them.
  std::vector<fs::path> add_folder(const std::vector<fs::path>& files) {
    std::vector<fs::path> sources = sources_among(files, source_.path, language_.extensions);
    std::vector<fs::path> tests;
    if (!source_.tool && source_.entry.empty()) tests = unit_tests_among(sources, source_.path, language_);
    const auto is_test = [&](const fs::path& file) { return std::ranges::binary_search(tests, file); };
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

  /// The added file that starts the program, as a function grader does; empty if there is none.
  fs::path grader_main_among(const std::vector<fs::path>& added) const {
    if (source_.tool) return {};
    const auto found = std::ranges::find_if(added, [&](const fs::path& file) {
      // A program in Pascal need not begin with the word `program`.
      if (!renamed_.empty() && language_.syntax == Syntax::pascal &&
          (file.stem() == "grader" || file.stem() == "stub"))
        return true;
      if (!language_.entry.empty()) return has_entry(files_.at(file).view(), language_);
      return is_named_main(file) || (additions_.graders && added.size() == 1) ||
             ((additions_.graders || !renamed_.empty()) && file.stem() == "grader");
    });
    return found == added.end() ? fs::path() : *found;
  }

  /// The entry point, if it is the name of a Java class.
  std::string entry_class() const {
    return language_.imports == Imports::java && !source_.entry.ends_with(".java") ? source_.entry : "";
  }

  fs::path entry_among(const std::vector<fs::path>& sources) const {
    const std::string name = entry_class().substr(entry_class().rfind('.') + 1);
    auto found = std::ranges::find_if(sources, [&](const fs::path& file) {
      const std::string stem = file.stem();
      return file == folder_ / source_.entry || stem == source_.entry || stem == name ||
             (file.extension() == ".kt" &&
              ::strcasecmp((stem + "Kt").c_str(), fs::path("x." + source_.entry).extension().c_str() + 1) ==
                  0);
    });
    if (found == sources.end() && !name.empty()) {
      found = std::ranges::find_if(sources, [&](const fs::path& file) {
        return has_entry(files_.at(file).view(), language_) &&
               mentions(files_.at(file).view(), name.substr(0, name.find('$')));
      });
    }
    if (found == sources.end())
      throw UserError({source_.path}, "its entry point '" + source_.entry + "' is not one of its sources");
    return *found;
  }

  /// Reads `origin` into the program under the name `file`, and then whatever it includes.
  void add(const fs::path& file, const fs::path& origin, bool is_program = false) {
    if (files_.contains(file)) return;
    const bool code = is_program || is_header(file) || (included_.contains(file) && !file.has_extension()) ||
                      has_extension(file, language_.extensions);
    const auto replacement = added_files_.find(file);
    const fs::path& real = replacement == added_files_.end() ? origin : replacement->second;
    const bool is_own = replacement == added_files_.end();
    const bool in_memory = is_program && is_own && source_.text;
    std::error_code unreadable;
    const std::uint64_t size = in_memory                               ? source_.text->size()
                               : fs::is_regular_file(real, unreadable) ? fs::file_size(real)
                                                                       : 0;
    size_ += size;
    if (is_own) own_size_.count += size;
    if (size_ > kLargestSource.count || files_.size() == kMostFiles) {
      throw UserError({source_.path}, "a program may have at most " + counted(kMostFiles, "file") + " and " +
                                          to_text(kLargestSource));
    }
    Blob bytes = in_memory ? *source_.text : read_file(real);
    const bool script = source_.tool && without_bom(bytes.view()).starts_with("#!");
    if (code || script) bytes = as_clean_text(std::move(bytes), file.filename());
    // In a contestant's source, {{n}} is code such as a nested initializer.
    if (!additions_.constants.empty() && (!is_own || is_packages_own(source_)))
      bytes = Blob(with_constants(std::string(bytes.view()), additions_.constants));
    if (code && amendments_ != Amendments()) bytes = Blob(amended(std::string(bytes.view()), file, is_own));
    const Blob& text = files_[file] = std::move(bytes);
    if (!code) return;
    for (const Import& import : find_imports(text.view(), language_.imports)) follow(import, file);
  }

  std::string amended(std::string text, const fs::path& file, bool is_own) const {
    if (language_.syntax == Syntax::pascal && !is_header(file)) return amendments_.pascal_defines + text;
    if (language_.imports != Imports::c) return text;
    if (amendments_.windows_integers && file.filename() != "testlib.h")
      text = with_standard_integers(std::move(text));
    for (const Import& import :
         amendments_.angle_includes ? find_imports(text, Imports::c) : std::vector<Import>()) {
      const std::string angled = "<" + import.name + ">";
      if (import.local || !added_files_.contains(folder_ / import.name)) continue;
      for (std::size_t at = 0; (at = text.find(angled, at)) != std::string::npos;)
        text[at] = text[at + angled.size() - 1] = '"';
    }
    const std::string lines = amendments_.defines + (is_own ? amendments_.preamble : "");
    return lines.empty() || is_header(file) ? text : lines + "#line 1\n" + text;
  }

  void follow(const Import& import, const fs::path& from) {
    const fs::path target = (from.parent_path() / import.name).lexically_normal();
    if (target == from) return;
    // A file on disk that has the name which the solution goes by is someone else's solution.
    if (import.local && (added_files_.contains(target) || target == renamed_)) {
      included_.insert(target);
      return;
    }
    if (import.local && add_judges_header(import.name, target)) return;
    std::error_code unreachable;
    const bool sees_disk = !source_.text || !source_.include_root.empty();
    if (!import.local || !sees_disk || fs::path(import.name).is_absolute() ||
        !fs::is_regular_file(target, unreachable)) {
      if (import.local && forward_to_own_header(target)) return;
      system_headers_.push_back(import.name);
    } else {
      if (target.stem() != "__init__") included_.insert(target);
      if (may_include(target)) return add(target, target);
    }
    if (import.local && language_.imports == Imports::c) missing_includes_.insert(import.name);
  }

  /// Returns whether the amendments have the header that is wanted at `target`, and adds it. One from
  /// elsewhere is put where it is first wanted, and is included from there by any other place.
  bool add_judges_header(const std::string& name, const fs::path& target) {
    if (const auto written = amendments_.written_headers.find(target);
        written != amendments_.written_headers.end()) {
      files_[target] = Blob(written->second);
      return true;
    }
    const auto found = std::ranges::find(amendments_.headers, fs::path(name), &fs::path::filename);
    if (std::error_code none; found == amendments_.headers.end() || fs::exists(target, none)) return false;
    const fs::path& first = placed_headers_.try_emplace(name, target).first->second;
    if (first == target) {
      add(target, *found);
    } else {
      files_[target] = Blob("#include \"" + first.lexically_relative(target.parent_path()).string() + "\"\n");
    }
    return true;
  }

  bool may_include(const fs::path& file) const {
    const bool allowed_kind =
        is_header(file) || (source_.includes_sources && has_extension(file, language_.extensions));
    return (allowed_kind && !source_.include_root.empty() &&
            is_within(fs::canonical(file), fs::canonical(source_.include_root))) ||
           is_in_added_folder(file, source_, language_);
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
    if (found.size() != 1 || !is_within(target, folder_) || fs::exists(target, none) || none) return false;
    files_[target] =
        Blob("#include \"" + found[0].lexically_relative(target.parent_path()).string() + "\"\n");
    return true;
  }

  std::string what_it_may_include() const {
    if (source_.is_folder()) return "a folder's program sees only its own files";
    if (source_.include_root.empty())
      return "a file among submissions stands alone, so give a program of several files a folder or a zip";
    return source_.includes_sources
               ? "it sees only the headers and sources in the problem's folder or, with no problem, the "
                 "current one"
               : "a submission sees only the headers below its own folder or, if it is the only one, below "
                 "the current folder";
  }

  fs::path guess_main(std::vector<fs::path> starts) const {
    if (language_.entry.empty()) {
      narrow(starts, is_named_main);
      narrow(starts,
             [](const fs::path& file) { return file.stem() != "__init__" && file.stem() != "setup"; });
    } else if (starts.size() > 1) {
      narrow(starts, [&](const fs::path& file) { return has_entry(files_.at(file).view(), language_); });
      // In a problem's own programs, other systems start the one of this name.
      if (source_.includes_sources)
        narrow(starts, [](const fs::path& file) { return file.filename() == "Main.java"; });
    }
    if (starts.empty())
      throw UserError({source_.path}, "no " + language_.name + " file here starts a program");
    if (starts.size() > 1) throw two_programs(source_, starts[0], starts[1]);
    return starts.front();
  }

  SourceFiles result_for(const std::vector<fs::path>& sources) const {
    SourceFiles result = name_files(files_, sources, folder_, language_, {source_.path});
    result.system_headers = system_headers_;
    if (const std::string wanted = entry_class(); !wanted.empty() && !grader_starts_) {
      if (!("." + result.main_class).ends_with("." + wanted)) result.main_class = wanted;
      result.cannot_start.clear();
    }
    result.tool = source_.tool;
    result.forks = forks_;
    result.function = source_.function;
    result.unbuffered = amendments_.unbuffered;
    result.own_size = own_size_;
    for (const std::string& name : missing_includes_)
      result.missing_includes.push_back(
          {{name}, "it is not among this program's files", what_it_may_include()});
    return result;
  }

  const Source& source_;
  const Language& language_;
  const Additions& additions_;
  const Amendments& amendments_;
  std::map<std::string, fs::path> placed_headers_;  ///< Where each of the amendments' headers was put.
  fs::path folder_;                                 ///< The folder where the program lies.
  std::map<fs::path, fs::path> added_files_;        ///< Where the files that are added to it really are.
  fs::path renamed_;  ///< The name that the solution goes by, if that is not its own.
  bool forks_ = false;
  bool grader_starts_ = false;
  std::map<fs::path, Blob> files_;
  std::set<fs::path> included_;
  std::vector<fs::path> own_headers_;  ///< Those of a folder.
  std::set<std::string> missing_includes_;
  Words system_headers_;
  std::size_t size_ = 0;
  Bytes own_size_;
};

}  // namespace

Words Amendments::identity() const {
  Words parts{defines,
              preamble,
              unbuffered ? "unbuffered" : "",
              pascal_defines,
              windows_integers ? "windows" : "",
              angle_includes ? "angle" : ""};
  parts.insert(parts.end(), headers.begin(), headers.end());
  for (const auto& [path, text] : written_headers) parts.insert(parts.end(), {path, text});
  return parts;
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
  return gather(source, own_files(source), language, additions);
}

SourceFiles gather(const Source& source, const std::vector<fs::path>& listed, const Language& language,
                   const Additions& additions) {
  return Gatherer(source, language, additions).gather(listed);
}

}  // namespace gavel
