#include "judge/workflows/contest/class_layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "checkers/word_list.hpp"
#include "judge/problem/problem_folder.hpp"
#include "judge/system/files.hpp"
#include "judge/workflows/contest/course_sites.hpp"
#include "judge/workflows/hand_in_rules.hpp"

namespace gavel {
namespace {

/// A file, a folder or a zip that lies where students' hand-ins do.
struct ClassEntry {
  StudentFile upload;
  std::optional<SiteUpload> site;
  bool is_container = false;  ///< It is a folder or a zip.
  std::string stem;
  NameMatch match;                 ///< What its own name says.
  std::vector<StudentFile> files;  ///< Their names start inside it, if it is a container.
  std::vector<std::size_t> named;  ///< The problems that those are named for.

  /// Whether it is named for one problem and for nothing else, and holds no other's.
  bool is_one_problems() const {
    return !site && match && match.rest.empty() &&
           std::ranges::count(named, match.problem()) == std::ssize(named);
  }
};

/// Where a list of entries comes from.
struct ClassFolder {
  fs::path shown;
  std::string name;  ///< That of the student, if all the entries prove to be one student's.
  std::optional<std::size_t> problem;
  int zips_left = kMostNestedZips;
};

class ClassGatherer {
 public:
  ClassGatherer(Cache& cache, const ProblemNames& names, const Words& extensions)
      : cache_(cache), names_(names), extensions_(extensions) {}

  GatheredClass gather(const std::vector<fs::path>& arguments) {
    expects_class_ = arguments.size() == 1;
    std::map<fs::path, std::vector<StudentFile>> loose;
    for (const fs::path& argument : arguments) {
      ProblemFolder({}).existing(argument, {});
      const fs::path whole = (fs::absolute(argument) / "").lexically_normal().parent_path();
      const StudentFile upload{whole.filename(), argument, fs::canonical(argument)};
      const bool is_container = fs::is_directory(argument) || is_zip(argument);
      if (!is_container || read_site_uploads({whole})[0] || is_one_program(upload)) {
        loose[whole.parent_path()].push_back(upload);
        continue;
      }
      add_container(upload, {.name = stem_of_folder(whole)});
      students_.next_argument();
    }
    for (const auto& [folder, uploads] : loose) {
      add_entries(describe(uploads), {uploads[0].shown.parent_path(), folder.filename()});
      students_.next_argument();
    }
    class_.students = students_.take_students();
    return std::move(class_);
  }

 private:
  bool is_source(const StudentFile& file) const { return has_extension(file.name, extensions_); }

  std::vector<ClassEntry> describe(const std::vector<StudentFile>& uploads) {
    std::vector<fs::path> paths;
    paths.reserve(uploads.size());
    for (const StudentFile& upload : uploads) paths.push_back(upload.real.parent_path() / upload.name);
    const std::vector<std::optional<SiteUpload>> sites = read_site_uploads(paths);
    std::vector<ClassEntry> entries;
    for (std::size_t index = 0; index < uploads.size(); ++index) {
      const StudentFile& upload = uploads[index];
      ClassEntry& entry = entries.emplace_back(ClassEntry{upload, sites[index]});
      entry.is_container =
          fs::is_directory(fs::symlink_status(upload.real)) || has_extension(upload.name, {".zip"});
      entry.stem = entry.is_container ? stem_of_folder(upload.name) : stem_of_file(upload.name);
      if (entry.site && entry.site->is_receipt) continue;
      const fs::path name = entry.site ? fs::path(entry.site->name) : entry.is_container ? "" : upload.name;
      entry.files = files_in_upload(cache_, {name, upload.shown, upload.real});
      if (entry.site) continue;
      entry.match = names_.by_either(entry.stem);
      if (entry.is_container) entry.named = problems_named_in(entry.files, names_, extensions_);
    }
    return entries;
  }

  /// Whether a folder that is named for a problem holds one program, and not one from each student.
  bool holds_one_program(const ClassEntry& entry) const {
    const auto starts_program = [&](const StudentFile& file) {
      const std::string stem = stem_of_file(file.name);
      const NameMatch match = names_.by_name(stem);
      const std::string top = *file.name.begin();
      return is_source(file) && (name_key(stem) == "main" || (match && match.rest.empty())) &&
             (top == file.name || top == "src" || name_key(top) == name_key(entry.stem));
    };
    return std::ranges::any_of(entry.files, starts_program);
  }

  bool is_one_program(const StudentFile& upload) {
    const NameMatch match = names_.by_either(stem_of_folder(upload.name));
    if (!match || !match.rest.empty()) return false;
    const ClassEntry entry = describe({upload})[0];
    return entry.is_one_problems() && holds_one_program(entry);
  }

  void add_container(const StudentFile& upload, ClassFolder folder) {
    folder.shown = upload.shown;
    const bool zipped = is_zip(upload.real);
    const fs::path real = zipped ? unpack_zip(cache_, upload.real, kBatchZip) : upload.real;
    folder.zips_left -= zipped ? 1 : 0;
    std::vector<StudentFile> uploads;
    for (const fs::path& entry : entries_without_litter(real)) {
      const fs::path name = entry.filename();
      const StudentFile inner{name, (upload.shown / name).lexically_normal(), entry};
      if (!name.native().starts_with('.')) {
        if (name != kFindingsFolder && !is_clutter(name / "file")) uploads.push_back(inner);
      } else if (!problems_named_in(files_in_upload(cache_, inner), names_, extensions_).empty()) {
        class_.warnings.push_back({{inner.shown}, "this is hidden, and is not judged"});
      }
    }
    if (uploads.empty() && expects_class_ && !folder.problem && folder.name == stem_of_folder(upload.name))
      throw UserError({upload.shown}, "there are no submissions in it");
    const NameMatch own = names_.by_either(stem_of_folder(upload.name));
    const std::vector<ClassEntry> entries = describe(uploads);
    if (own && own.rest.empty() && names_.size() > 1 && is_mostly_for(own.problem(), entries))
      folder.problem = own.problem();
    add_entries(entries, folder);
    cache_.require_whole(real);
  }

  /// A folder or a zip may only happen to be named as a problem is, as that of the class B is.
  bool is_mostly_for(std::size_t problem, const std::vector<ClassEntry>& entries) const {
    const auto names_another = [&](const ClassEntry& entry) {
      const std::vector<std::size_t> named = problems_named_in(entry.files, names_, extensions_, false);
      return std::ranges::count(named, problem) < std::ssize(named);
    };
    return 4 * std::ranges::count_if(entries, names_another) < std::ssize(entries);
  }

  static bool can_be_opened(const ClassEntry& entry, const ClassFolder& folder) {
    const auto is_whole_fault = [&](const StudentFile& file) { return file.real == entry.upload.real; };
    return entry.is_container && !entry.site && folder.zips_left > 0 && !fs::is_symlink(entry.upload.real) &&
           !entry.files.empty() && std::ranges::none_of(entry.files, is_whole_fault);
  }

  void add_entries(const std::vector<ClassEntry>& entries, const ClassFolder& folder) {
    const auto is_for_one_problem = [&](const ClassEntry& entry) {
      return entry.is_container && entry.is_one_problems();
    };
    const std::ptrdiff_t most_in_one_program = expects_class_ ? 1 : 4;
    const auto is_problems_class = [&](const ClassEntry& entry) {
      return is_for_one_problem(entry) && can_be_opened(entry, folder) && !holds_one_program(entry) &&
             std::ranges::count_if(entry.files, [&](const StudentFile& file) { return is_source(file); }) >
                 most_in_one_program;
    };
    const bool is_by_problem = !folder.problem && std::ranges::any_of(entries, is_problems_class) &&
                               std::ranges::none_of(entries, [&](const ClassEntry& entry) {
                                 return !is_for_one_problem(entry) && !entry.named.empty();
                               });
    if (is_by_problem) return add_by_problem(entries, folder);
    if (!folder.problem && unwrap(entries, folder)) return;
    if (!folder.problem && !are_several_students(entries)) {
      SiteUpload upload = read_student_folder_name(folder.name);
      upload.identity = case_folded(upload.student);
      StudentAttempt& attempt = students_.attempt_of(upload, {});
      for (const ClassEntry& entry : entries) add_files(attempt, entry, true);
      return;
    }
    add_students(entries, folder);
  }

  void add_by_problem(const std::vector<ClassEntry>& entries, const ClassFolder& folder) {
    for (const ClassEntry& entry : entries) {
      if (entry.is_one_problems() && can_be_opened(entry, folder)) {
        add_container(entry.upload,
                      {.name = folder.name, .problem = entry.match.problem(), .zips_left = folder.zips_left});
      } else if (!entry.files.empty()) {
        class_.warnings.push_back(
            {{entry.upload.shown}, "this is not judged, since it is no folder of one problem's hand-ins"});
      }
    }
  }

  /// Goes into the only folder or zip, if there is nothing beside it but lists and notes.
  bool unwrap(const std::vector<ClassEntry>& entries, const ClassFolder& folder) {
    const auto counts = [](const ClassEntry& entry) { return !is_teachers_file(entry); };
    if (std::ranges::count_if(entries, counts) != 1) return false;
    const ClassEntry& only = *std::ranges::find_if(entries, counts);
    if (!can_be_opened(only, folder) || only.is_one_problems()) return false;
    const bool is_no_name =
        names_.is_contest_name(only.stem) || is_one_of(name_key(only.stem), {"src", "code", "solutions"});
    add_container(only.upload, {.name = is_no_name || !expects_class_ ? folder.name : only.stem,
                                .zips_left = folder.zips_left});
    return true;
  }

  static bool is_teachers_file(const ClassEntry& entry) {
    return !entry.site && !entry.is_container && entry.match.problems.empty() &&
           has_extension(entry.upload.name, {".csv", ".tsv", ".xls", ".xlsx", ".ods", ".html", ".md", ".txt",
                                             ".json", ".yml", ".yaml"});
  }

  /// Tells a class from the folder of one student, who has named files and folders for the problems.
  bool are_several_students(const std::vector<ClassEntry>& entries) const {
    std::size_t own_files = 0;
    std::size_t own_loose_files = 0;
    std::size_t folders = 0;
    std::size_t folders_with_programs = 0;
    std::size_t loose_sources = 0;
    std::map<std::size_t, std::set<std::string>> authors_by_problem;
    std::set<std::string> authors;
    for (const ClassEntry& entry : entries) {
      if (entry.site) return true;
      if (!entry.is_container && !is_source(entry.upload)) continue;
      if (entry.is_one_problems() || name_key(entry.stem) == "main") {
        ++own_files;
        own_loose_files += entry.is_container ? 0 : 1;
        continue;
      }
      ++(entry.is_container ? folders : loose_sources);
      folders_with_programs += entry.named.empty() ? 0 : 1;
      if (!entry.match) continue;
      authors.insert(case_folded(entry.match.rest));
      authors_by_problem[entry.match.problem()].insert(case_folded(entry.match.rest));
    }
    // A folder that is named as a problem may be that of a student called Max.
    if (folders_with_programs > (expects_class_ && own_loose_files == 0 ? 0U : 1U)) return true;
    if (std::ranges::any_of(authors_by_problem,
                            [&](const auto& one) { return one.second.size() > 1 + own_files; }))
      return true;
    if (own_files > 0) return false;
    if (names_.size() == 1) return expects_class_ || folders > 1;
    return expects_class_ && (folders > 0 || authors.size() > 1 || loose_sources > names_.size());
  }

  void add_students(const std::vector<ClassEntry>& entries, const ClassFolder& folder) {
    expects_class_ = true;
    std::map<std::string, std::size_t> authors;
    std::map<std::string, std::set<std::string>> spellings;
    for (const ClassEntry& entry : entries) {
      if (entry.match) ++authors[case_folded(entry.match.rest)];
      if (entry.is_container) spellings[case_folded(entry.stem)].insert(entry.stem);
    }
    for (const ClassEntry& entry : entries) {
      if (entry.site) {
        add_files(students_.attempt_of(*entry.site, folder.problem), entry, false);
        continue;
      }
      if (is_teachers_file(entry) && !is_source(entry.upload)) {
        class_.warnings.push_back({{entry.upload.shown}, "this is no student's hand-in, and is left out"});
        continue;
      }
      // "ann_sum" is Ann's. But a student may be called Max, and a problem too.
      const NameMatch match = entry.is_container || folder.problem ? names_.by_name(entry.stem) : entry.match;
      bool names_problem = match && folder.problem.value_or(match.problem()) == match.problem();
      if (names_problem && entry.is_container)
        names_problem =
            !match.rest.empty() && ((entry.named.empty() && entry.stem.find(' ') == std::string::npos) ||
                                    authors[case_folded(match.rest)] > 1);
      const std::string name = !names_problem ? entry.stem : match.rest.empty() ? folder.name : match.rest;
      SiteUpload upload = entry.is_container ? read_student_folder_name(name) : SiteUpload{.student = name};
      // Two folders whose names differ only in case are two students'.
      const bool has_twin = entry.is_container && spellings[case_folded(upload.student)].size() > 1;
      upload.identity = has_twin ? upload.student : case_folded(upload.student);
      add_files(students_.attempt_of(upload, folder.problem), entry, names_problem);
    }
  }

  static void add_files(StudentAttempt& attempt, const ClassEntry& entry, bool under_own_name) {
    for (StudentFile file : entry.files) {
      if (under_own_name && entry.is_container && file.real != entry.upload.real)
        file.name = entry.upload.name / file.name;
      attempt.files.push_back(std::move(file));
    }
  }

  Cache& cache_;
  const ProblemNames& names_;
  const Words& extensions_;
  /// There is one argument, or an earlier one was a class. Otherwise each is most likely a student's.
  bool expects_class_ = true;
  StudentRegister students_;
  GatheredClass class_;
};

}  // namespace

GatheredClass gather_class(Cache& cache, const ProblemNames& names, const Words& extensions,
                           const std::vector<fs::path>& arguments) {
  return ClassGatherer(cache, names, extensions).gather(arguments);
}

std::vector<std::size_t> problems_named_in(const std::vector<StudentFile>& files, const ProblemNames& names,
                                           const Words& extensions, bool takes_letters) {
  std::set<std::size_t> problems;
  for (const StudentFile& file : files) {
    if (!has_extension(file.name, extensions)) continue;
    for (const fs::path& part : file.name.parent_path() / stem_of_file(file.name)) {
      const NameMatch named = names.by_name(stem_of_folder(part));
      const NameMatch lettered = names.by_letter(stem_of_folder(part));
      problems.insert(named.problems.begin(), named.problems.end());
      if (takes_letters && named.problems.empty() && lettered && lettered.rest.empty())
        problems.insert(lettered.problem());
    }
  }
  return {problems.begin(), problems.end()};
}

}  // namespace gavel
