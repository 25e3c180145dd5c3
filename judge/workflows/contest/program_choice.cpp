#include "judge/workflows/contest/program_choice.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "judge/grading/output_only.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/workflows/contest/student_sources.hpp"

namespace gavel {
namespace {

using StudentFiles = StudentSources::Files;

/// "a, b and c", or the first few of a long list.
std::string file_list_text(const StudentFiles& files) {
  constexpr std::size_t kMostNamed = 6;
  Words names;
  for (const StudentFile* file : files) {
    if (names.size() < kMostNamed) names.push_back(file->name);
  }
  if (files.size() > kMostNamed) names.push_back(counted(files.size() - kMostNamed, "other file"));
  std::string text;
  for (const std::string& name : names)
    text += (text.empty() ? "" : &name == &names.back() ? " and " : ", ") + name;
  return text;
}

fs::path folder_shared_by(const StudentFiles& files) {
  fs::path top = files[0]->name.parent_path();
  for (const StudentFile* file : files) {
    while (!top.empty() && !is_within(file->name, top)) top = top.parent_path();
  }
  return top;
}

/// Such a file beside a program is no second program, whatever its name.
bool is_data_or_document(const fs::path& name) {
  return is_clutter(name.filename()) || is_header(name) ||
         has_extension(name, {".in", ".out", ".ans", ".txt", ".md", ".log"});
}

/// Why a file is taken to be for a problem.
struct FileClaim {
  NameMatch match;
  bool is_by_letter = false;
  bool is_by_own_name = false;
  std::optional<fs::path> folder;  ///< The folder around it that is for the same problem.
};

class AttemptSorter {
 public:
  AttemptSorter(const StudentAttempt& attempt, const std::string& student, const ProblemNames& names,
                const std::vector<const PreparedProblem*>& problems)
      : attempt_(attempt),
        student_(student),
        names_(names),
        problems_(problems),
        sources_(attempt.files, problems[0]->builder.languages()) {}

  SortedAttempt sort() {
    std::set<std::size_t> with_folders;
    for (const StudentFile& file : attempt_.files) {
      if (const NameMatch match = is_source(&file) ? claim_by_folder(file).match : NameMatch())
        with_folders.insert(match.problem());
    }
    std::vector<StudentFiles> claimed(problems_.size());
    for (const StudentFile& file : attempt_.files) {
      const FileClaim& claim = claims_[&file] = claim_of(file, with_folders);
      if (claim.match) claimed[claim.match.problem()].push_back(&file);
    }
    if (attempt_.problem || problems_.size() == 1) claim_all_for(attempt_.problem.value_or(0), claimed);
    SortedAttempt sorted;
    for (std::size_t problem = 0; problem < problems_.size(); ++problem)
      sorted.programs.push_back(choose(problem, claimed[problem]));
    sorted.notes = notes_on_unused_files(sorted);
    sorted.has_stray_program = std::ranges::any_of(attempt_.files, [&](const StudentFile& file) {
      return !used_.contains(&file) && !claims_[&file].match &&
             (is_source(&file) || !file.fault.empty() ||
              has_extension(file.name, {".rar", ".7z", ".tar", ".gz", ".tgz", ".xz"}));
    });
    return sorted;
  }

 private:
  bool is_source(const StudentFile* file) const { return sources_.language_of(*file) != nullptr; }

  /// By the nearest folder that names a problem, or else by the nearest that has its letter.
  FileClaim claim_by_folder(const StudentFile& file) const {
    FileClaim by_folder;
    for (const bool by_letter : {false, true}) {
      for (fs::path folder = file.name.parent_path(); !folder.empty() && !by_folder.match;
           folder = folder.parent_path()) {
        const std::string name = stem_of_folder(folder);
        // The student's own name may hold that of a problem.
        if (name_key(name) == name_key(student_) && !names_.by_name(name).rest.empty()) continue;
        by_folder = {by_letter ? names_.by_letter(name) : names_.by_name(name, student_), by_letter, false,
                     folder};
      }
    }
    return by_folder;
  }

  /// A name counts for more than a letter, and B/a.cpp is for the problem B. Beside a folder sum/, max/sum.c
  /// is a copy that has kept its name.
  FileClaim claim_of(const StudentFile& file, const std::set<std::size_t>& with_folders) const {
    const std::string stem = stem_of_file(file.name);
    FileClaim by_folder = claim_by_folder(file);
    if (by_folder.match && !is_source(&file)) return by_folder;
    const NameMatch own = names_.by_name(stem, student_);
    if (own && by_folder.match && own.problem() == by_folder.match.problem())
      return {own, false, true, by_folder.folder};
    if (by_folder.match && (!own || with_folders.contains(own.problem()))) return by_folder;
    if (!own.problems.empty()) return {own, false, true};
    return is_source(&file) || !file.fault.empty() ? FileClaim{names_.by_letter(stem), true, true}
                                                   : FileClaim();
  }

  /// There is only one problem that the files can be for, so they need no name unless that is to choose among
  /// them.
  void claim_all_for(std::size_t problem, std::vector<StudentFiles>& claimed) {
    StudentFiles named = claimed[problem];
    std::erase_if(named,
                  [&](const StudentFile* file) { return !is_source(file) || claims_[file].is_by_letter; });
    StudentFiles all;
    for (const StudentFile& file : attempt_.files) {
      if (is_source(&file)) all.push_back(&file);
    }
    const auto is_named = [&](const StudentFile* file) { return std::ranges::count(named, file) > 0; };
    const auto is_for_another = [&](const StudentFile* file) {
      return claims_[file].match && !claims_[file].is_by_letter && !is_named(file);
    };
    // The file that is named for the problem may be a library of main.py.
    const bool goes_by_name =
        !named.empty() &&
        (std::ranges::any_of(sources_.programs_among(all, has_grader(*problems_[problem])), is_named) ||
         std::ranges::any_of(all, is_for_another));
    const StudentFiles kept = claimed[problem];
    claimed.assign(claimed.size(), {});
    for (const StudentFile& file : attempt_.files) {
      if (!goes_by_name) claims_[&file] = {.match = {{problem}}, .folder = fs::path()};
      if (!goes_by_name || std::ranges::count(kept, &file) > 0) claimed[problem].push_back(&file);
    }
  }

  std::optional<ProgramChoice> choose(std::size_t problem, const StudentFiles& files) {
    const PreparedProblem& prepared = *problems_[problem];
    if (auto outputs = prepared.problem.output_only() ? choose_outputs(prepared, files) : std::nullopt)
      return outputs;
    StudentFiles candidates = files;
    std::erase_if(candidates, [&](const StudentFile* file) { return !is_source(file); });
    if (candidates.empty()) return choose_non_program(files);
    narrow(candidates, [&](const StudentFile* file) { return !claims_[file].is_by_letter; });
    candidates = sources_.programs_among(candidates, has_grader(prepared));
    if (std::ranges::none_of(candidates,
                             [&](const StudentFile* file) { return claims_[file].is_by_own_name; })) {
      narrow(candidates, [&](const StudentFile* file) {
        return sources_.language_of(*file)->entry.empty() && name_key(stem_of_file(file->name)) == "main";
      });
    }
    if (candidates.size() > 1) {
      used_.insert(files.begin(), files.end());
      return ProgramChoice{.notes = {file_list_text(candidates) + " could each be the program for " +
                                     names_.name_of(problem) + ", so none was judged"}};
    }
    const StudentFile& main = *candidates[0];
    const FileClaim& claim = claims_[&main];
    StudentFiles beside = files;
    std::erase_if(beside, [&](const StudentFile* file) {
      return !claim.folder || claims_[file].folder != claim.folder;
    });
    const StudentFiles program = sources_.program_of(main, has_grader(prepared) ? StudentFiles() : beside);
    used_.insert(program.begin(), program.end());
    ProgramChoice choice{hand_in_of(prepared, program), main.name};
    if (claim.match.is_guess)
      choice.notes.push_back(choice.file + " was taken to be for " + names_.name_of(problem));
    return choice;
  }

  static HandIn hand_in_of(const PreparedProblem& prepared, const StudentFiles& program) {
    const StudentFile& main = *program[0];
    HandIn hand_in{main.shown};
    try {
      const fs::path top = folder_shared_by(program);
      const fs::path entry = top.empty() ? main.name : main.name.lexically_relative(top);
      if (program.size() == 1 && main.fault.empty() && main.real.filename() == entry)
        return {main.shown, {main.real}};
      const fs::path folder = folder_of_files(prepared.runtime.cache, program, top);
      // A grader needs a solution of one file, which it calls by a name of its own.
      const bool is_one_file =
          program.size() == 1 || (has_grader(prepared) &&
                                  std::all_of(program.begin() + 1, program.end(),
                                              [](const StudentFile* file) { return is_header(file->name); }));
      hand_in.source = is_one_file ? Source{folder / entry, folder} : Source{.path = folder, .entry = entry};
    } catch (const UserError& error) {
      hand_in.fault = Diagnostic{{}, error.diagnostic().message, error.diagnostic().hint}.text();
    }
    return hand_in;
  }

  std::optional<ProgramChoice> choose_outputs(const PreparedProblem& prepared, StudentFiles files) {
    std::erase_if(files, [](const StudentFile* file) {
      return !file->fault.empty() || !has_extension(file->name, {".out", ".ans", ".txt"});
    });
    if (files.empty()) return std::nullopt;
    const fs::path top = folder_shared_by(files);
    const fs::path shown = files.size() == 1 ? files[0]->shown : files[0]->shown.parent_path();
    HandIn hand_in{shown};
    try {
      hand_in.source = {folder_of_files(prepared.runtime.cache, files, top)};
      if (!holds_outputs(prepared.problem, hand_in.source.path)) return std::nullopt;
    } catch (const UserError& error) {
      hand_in.fault = error.diagnostic().message;
    }
    used_.insert(files.begin(), files.end());
    return ProgramChoice{hand_in, file_list_text(files)};
  }

  /// A file in an unknown language or a damaged zip is judged all the same, so that its verdict gives the
  /// reason.
  std::optional<ProgramChoice> choose_non_program(StudentFiles files) {
    std::erase_if(files, [](const StudentFile* file) { return is_clutter(file->name.filename()); });
    if (files.empty()) return std::nullopt;
    narrow(files, [](const StudentFile* file) { return !file->fault.empty(); });
    const StudentFile& file = *files[0];
    used_.insert(&file);
    if (!file.fault.empty())
      return ProgramChoice{HandIn{file.shown, {}, file.name.string() + " " + file.fault}, file.name};
    return ProgramChoice{HandIn{file.shown, {file.real}}, file.name};
  }

  Words notes_on_unused_files(const SortedAttempt& sorted) {
    Words notes;
    StudentFiles unmatched;
    StudentFiles passed_over;
    for (const StudentFile& file : attempt_.files) {
      if (used_.contains(&file)) continue;
      const FileClaim& claim = claims_[&file];
      const std::vector<std::size_t>& named = claim.match.problems;
      if (!file.fault.empty()) {
        notes.push_back(file.name.string() + " " + file.fault);
      } else if (named.size() > 1) {
        notes.push_back(file.name.string() + " names both " + names_.name_of(named[0]) + " and " +
                        names_.name_of(named[1]) + ", and was not judged");
      } else if (named.empty()) {
        unmatched.push_back(&file);
      } else if (is_source(&file) || !sorted.programs[named[0]] ||
                 (claim.is_by_own_name && !is_data_or_document(file.name))) {
        passed_over.push_back(&file);
      }
    }
    if (!unmatched.empty())
      notes.push_back(file_list_text(unmatched) + (unmatched.size() == 1 ? " matches" : " match") +
                      " no problem");
    if (!passed_over.empty())
      notes.push_back(file_list_text(passed_over) + (passed_over.size() == 1 ? " was" : " were") +
                      " not judged");
    return notes;
  }

  const StudentAttempt& attempt_;
  const std::string& student_;
  const ProblemNames& names_;
  const std::vector<const PreparedProblem*>& problems_;
  StudentSources sources_;
  std::map<const StudentFile*, FileClaim> claims_;
  std::set<const StudentFile*> used_;
};

}  // namespace

bool has_grader(const PreparedProblem& prepared) {
  return !prepared.problem.languages.additions.files.empty();
}

SortedAttempt sort_attempt(const StudentAttempt& attempt, const std::string& student,
                           const ProblemNames& names, const std::vector<const PreparedProblem*>& problems) {
  return AttemptSorter(attempt, student, names, problems).sort();
}

}  // namespace gavel
