#include "judge/workflows/contest/single_problem.hpp"

#include <algorithm>
#include <map>

#include "judge/formats/open.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/workflows/contest/course_sites.hpp"
#include "judge/workflows/contest/program_choice.hpp"
#include "judge/workflows/contest/roll_call.hpp"
#include "judge/workflows/contest/student_sources.hpp"

namespace gavel {
namespace {

/// The students, and for each the places of their results.
struct Authors {
  std::vector<Student> students;
  std::vector<std::vector<std::size_t>> results;
};

/// Only a course's site shows that two hand-ins are one student's.
Authors authors_of(const std::vector<SubmissionResult>& results, const Words& extensions) {
  std::vector<fs::path> paths;
  paths.reserve(results.size());
  for (const SubmissionResult& result : results) {
    // A Blackboard attempt with several uploads goes by the name of its receipt, without the extension.
    paths.push_back(result.path.has_extension() || result.path.native().find("_attempt_") == std::string::npos
                        ? result.path
                        : fs::path(result.path.native() + ".txt"));
  }
  const std::vector<std::optional<SiteUpload>> sites = read_site_uploads(paths);
  Authors authors;
  std::map<std::string, std::size_t> known;
  for (std::size_t index = 0; index < results.size(); ++index) {
    const fs::path& path = results[index].path;
    const std::optional<SiteUpload>& site = sites[index];
    const std::size_t place = site ? known.try_emplace(site->identity, authors.students.size()).first->second
                                   : authors.students.size();
    if (place == authors.students.size()) {
      authors.students.push_back(
          site ? Student{site->student, site->id}
               : Student{has_extension(path, extensions) ? stem_of_file(path) : stem_of_folder(path)});
      authors.results.emplace_back();
    }
    authors.results[place].push_back(index);
  }
  return authors;
}

SubmissionResult result_without_hand_in(const RollEntry& entry, const PreparedProblem& prepared) {
  std::string name = entry.name;
  std::ranges::replace(name, '/', '_');
  SubmissionResult result{.path = name, .verdict = Verdict::SKIP, .message = entry.note};
  for (const Test& test : prepared.tests()) result.tests.push_back({test.name()});
  for (const Group& group : prepared.problem.scoring.groups)
    result.groups.push_back({group.name, group.points, 0, Verdict::SKIP});
  return result;
}

}  // namespace

HandInsResult judge_for_teacher(const PreparedProblem& prepared, const JudgeOptions& options,
                                const TeacherOptions& teacher) {
  HandInsResult result{judge_submissions(prepared, options)};
  std::vector<SubmissionResult>& results = result.judged.submissions;
  if (results.empty() || (!teacher.roster && !teacher.feedback)) return result;
  const Authors authors = authors_of(results, prepared.builder.extensions());
  std::optional<FeedbackFilter> filter;
  if (teacher.feedback) filter.emplace(prepared, *teacher.feedback);
  for (const RollEntry& entry : call_roll(teacher.roster, authors.students, prepared.progress)) {
    if (!entry.student) {
      results.push_back(result_without_hand_in(entry, prepared));
      if (options.wants_context) result.judged.context.sources.emplace_back();
    }
    if (!filter) continue;
    StudentFeedback& page =
        result.feedback.emplace_back(StudentFeedback{prepared.problem.name, entry.name, entry.id});
    if (!entry.note.empty()) page.notes.push_back(entry.note);
    if (!entry.student) continue;
    for (const std::size_t index : authors.results[*entry.student])
      page.problems.push_back(filter->feedback_on(&results[index]));
  }
  return result;
}

std::optional<HandIn> program_named_for_problem(const PreparedProblem& prepared, const fs::path& folder,
                                                const fs::path& shown) {
  const fs::path own = (fs::absolute(prepared.problem.folder) / "").lexically_normal().parent_path();
  const Contest contest{.folder = "/", .problems = {{.name = own.filename()}}};
  const ProblemNames names(contest);
  StudentAttempt attempt{.files =
                             files_in_upload(prepared.runtime.cache, {{}, shown, fs::canonical(folder)})};
  const StudentSources sources(attempt.files, prepared.builder.languages());
  StudentSources::Files all;
  for (const StudentFile& file : attempt.files) {
    if (sources.language_of(file) != nullptr) all.push_back(&file);
  }
  const auto is_named = [&](const StudentFile* file) {
    return !problems_named_in({*file}, names, prepared.builder.extensions(), false).empty();
  };
  if (std::ranges::none_of(all, is_named) || std::ranges::all_of(all, is_named)) return std::nullopt;
  const auto is_for_neighbour = [&](const StudentFile* file) {
    return !is_named(file) && describes_problem(own.parent_path() / stem_of_file(file->name));
  };
  const StudentSources::Files programs = sources.programs_among(all, has_grader(prepared));
  const bool is_one_of_several =
      !has_grader(prepared) && programs.size() > 1 && std::ranges::any_of(programs, is_named);
  if (!is_one_of_several && std::ranges::none_of(all, is_for_neighbour)) return std::nullopt;
  // A program that imports the named one would make that look like its library.
  StudentAttempt without_neighbours;
  for (const StudentFile& file : attempt.files) {
    if (std::ranges::count(programs, &file) == 0 || is_named(&file)) without_neighbours.files.push_back(file);
  }
  const std::optional<ProgramChoice> choice =
      sort_attempt(without_neighbours, "", names, {&prepared}).programs[0];
  if (!choice || !choice->hand_in) return std::nullopt;
  const auto other = std::ranges::find_if(
      programs, [&](const StudentFile* file) { return !is_named(file) && !is_for_neighbour(file); });
  if (other != programs.end())
    prepared.progress.warn({{shown},
                            choice->file +
                                " was taken for the program, since it is named for the problem, and not " +
                                (*other)->name.string()});
  return choice->hand_in;
}

}  // namespace gavel
