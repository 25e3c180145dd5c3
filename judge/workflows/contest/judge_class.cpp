#include "judge/workflows/contest/judge_class.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "judge/formats/open.hpp"
#include "judge/formats/open_contest.hpp"
#include "judge/system/files.hpp"
#include "judge/workflows/contest/program_choice.hpp"
#include "judge/workflows/contest/roll_call.hpp"

namespace gavel {
namespace {

bool is_late_attempt(const StudentAttempt& attempt, const Contest& contest) {
  return attempt.marked_late.value_or(attempt.time && contest.deadline && *attempt.time > *contest.deadline);
}

void add_note_once(Words& notes, const std::string& note) {
  if (std::ranges::count(notes, note) == 0) notes.push_back(note);
}

/// Fills in a gradebook's rows with all but the scores, and lists what is to be judged.
class RowMaker {
 public:
  RowMaker(const Contest& contest, const ProblemNames& names,
           const std::vector<const PreparedProblem*>& problems)
      : hand_ins(problems.size()), contest_(contest), names_(names), problems_(problems) {}

  void add_work_of(const Student& student, Gradebook::Row& row) {
    std::vector<SortedAttempt> sorted;
    sorted.reserve(student.attempts.size());
    for (const StudentAttempt& attempt : student.attempts)
      sorted.push_back(sort_attempt(attempt, student.name, names_, problems_));
    for (std::size_t problem = 0; problem < problems_.size(); ++problem)
      fill_cell(student, sorted, problem, row);
    for (const SortedAttempt& attempt : sorted) {
      row.has_stray_program |= attempt.has_stray_program;
      for (const std::string& note : attempt.notes) add_note_once(row.notes, note);
    }
    if (std::ranges::all_of(student.attempts,
                            [](const StudentAttempt& attempt) { return attempt.files.empty(); }))
      row.notes.emplace_back("the hand-in has no files");
  }

  std::vector<std::vector<HandIn>> hand_ins;  ///< For each problem.

 private:
  /// The last attempt at the problem that was on time counts, or else the last of all.
  void fill_cell(const Student& student, const std::vector<SortedAttempt>& sorted, std::size_t problem,
                 Gradebook::Row& row) {
    std::vector<std::size_t> tries;
    for (std::size_t index = 0; index < sorted.size(); ++index) {
      if (sorted[index].programs[problem]) tries.push_back(index);
    }
    if (tries.empty()) return;
    const auto is_late = [&](std::size_t index) {
      return is_late_attempt(student.attempts[index], contest_);
    };
    const auto on_time = std::find_if_not(tries.rbegin(), tries.rend(), is_late);
    const std::size_t counted_try = on_time == tries.rend() ? tries.back() : *on_time;
    const ProgramChoice& choice = *sorted[counted_try].programs[problem];
    Gradebook::Cell& cell = row.cells[problem];
    cell.late = is_late(counted_try);
    cell.ambiguous = !choice.hand_in;
    if (choice.hand_in) {
      cell.submission = hand_ins[problem].size();
      hand_ins[problem].push_back(*choice.hand_in);
    }
    for (const std::string& note : choice.notes) add_note_once(row.notes, note);
    const std::string& name = names_.name_of(problem);
    const std::optional<LocalTime>& time = student.attempts[counted_try].time;
    const std::string when = time ? " (" + to_text(*time) + ")" : "";
    if (tries.size() > 1) {
      const bool passes_over_late = !cell.late && std::ranges::any_of(tries, is_late);
      row.notes.push_back(fmt::format("{} was handed in {} times, and the last{} counts{}", name,
                                      tries.size(), passes_over_late ? " on time" : "", when));
    }
    if (cell.late)
      row.notes.push_back(
          fmt::format("{} was late{}, and earns {:g}% of its score", name, when, 100 * contest_.late_credit));
  }

  const Contest& contest_;
  const ProblemNames& names_;
  const std::vector<const PreparedProblem*>& problems_;
};

void warn_if_deadline_is_blind(const Contest& contest, const std::vector<Student>& students,
                               Progress& progress) {
  const auto lacks_time = [](const Student& student) {
    return std::ranges::any_of(student.attempts, [](const StudentAttempt& attempt) {
      return !attempt.time && !attempt.marked_late;
    });
  };
  const std::size_t count = std::ranges::count_if(students, lacks_time);
  if (!contest.deadline || count == 0) return;
  progress.warn({{contest.folder / kContestFile},
                 "nothing says when " + counted(count, "student") + " handed in, so they count as on time",
                 "only Blackboard and Canvas say that; name a late student's folder like ann_late"});
}

Gradebook empty_gradebook(const Contest& contest, const std::vector<const PreparedProblem*>& problems) {
  Gradebook book{contest.title};
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const Problem& problem = problems[index]->problem;
    if (problem.scoring.less_is_better && contest.problems[index].weight > 0)
      throw UserError({problem.folder}, "a lower score is better here, so it cannot be added to a total",
                      std::string("give this problem 'weight: 0' in ") + kContestFile);
    book.columns.push_back({contest.problems[index], problem.name, problem.scoring.best_score()});
  }
  return book;
}

void add_up_scores(const Contest& contest, Gradebook& book) {
  for (Gradebook::Row& row : book.rows) {
    for (std::size_t column = 0; column < book.columns.size(); ++column) {
      Gradebook::Cell& cell = row.cells[column];
      if (const SubmissionResult* result = book.result(row, column))
        cell.score = result->score * (cell.late ? contest.late_credit : 1);
      row.total += cell.score * book.columns[column].problem.weight;
    }
  }
}

std::vector<StudentFeedback> feedback_for_rows(const Gradebook& book,
                                               const std::vector<FeedbackFilter>& filters) {
  std::vector<StudentFeedback> pages;
  for (const Gradebook::Row& row : book.rows) {
    StudentFeedback& page = pages.emplace_back(
        StudentFeedback{book.title, row.name, row.id, row.total, book.best_total(), row.notes});
    for (std::size_t column = 0; column < filters.size(); ++column) {
      ProblemFeedback& part =
          page.problems.emplace_back(filters[column].feedback_on(book.result(row, column)));
      part.score = row.cells[column].score;
      part.weight = book.columns[column].problem.weight;
      part.is_settled = book.is_settled(row, column);
    }
  }
  return pages;
}

}  // namespace

ClassResult judge_class(const Contest& contest, const std::vector<const PreparedProblem*>& problems,
                        const JudgeOptions& options, const TeacherOptions& teacher) {
  const PreparedProblem& first = *problems.front();
  ClassResult result{empty_gradebook(contest, problems)};
  Gradebook& book = result.gradebook;
  Words titles;
  titles.reserve(problems.size());
  for (const Gradebook::Column& column : book.columns) titles.push_back(column.title);
  const ProblemNames names(contest, titles);
  const GatheredClass gathered =
      gather_class(first.runtime.cache, names, first.builder.extensions(), options.submissions);
  for (const Diagnostic& warning : gathered.warnings) first.progress.warn(warning);
  if (gathered.students.empty()) throw UserError({options.submissions[0]}, "there are no submissions in it");
  warn_if_deadline_is_blind(contest, gathered.students, first.progress);

  RowMaker maker(contest, names, problems);
  for (const RollEntry& entry : call_roll(teacher.roster, gathered.students, first.progress)) {
    Gradebook::Row& row = book.rows.emplace_back(Gradebook::Row{entry.name, entry.id, !entry.is_absent});
    row.cells.resize(problems.size());
    if (!entry.note.empty()) row.notes.push_back(entry.note);
    if (entry.student) maker.add_work_of(gathered.students[*entry.student], row);
    for (Gradebook::Cell& cell : row.cells) cell.ambiguous |= !entry.student && !entry.is_absent;
  }
  if (std::ranges::all_of(maker.hand_ins, &std::vector<HandIn>::empty))
    first.progress.warn(
        {{options.submissions[0]},
         "no file is named for a problem, as " + names.name_of(0) + ".cpp would be",
         std::string("list the names that students used under 'aliases' in ") + kContestFile});

  std::vector<FeedbackFilter> filters;
  for (const PreparedProblem* prepared : problems) {
    prepared->compile_ahead(tools_of(prepared->problem));
    prepared->tests();
    if (teacher.feedback) filters.emplace_back(*prepared, *teacher.feedback);
  }
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const PreparedProblem& prepared = *problems[index];
    JudgeResult& judged = book.columns[index].judged;
    JudgeOptions own = options;
    if (own.farm) own.farm->origin.folder = prepared.problem.folder;
    if (!maker.hand_ins[index].empty()) {
      judged = judge_hand_ins(prepared, maker.hand_ins[index], own);
      if (own.farm && own.farm->detach) result.batches.push_back(judged.batch);
    } else if (options.wants_context) {
      judged.context = report_context_of(prepared, prepared.tests());
    }
  }
  if (!result.batches.empty()) return {.batches = result.batches};
  add_up_scores(contest, book);
  if (teacher.feedback) result.feedback = feedback_for_rows(book, filters);
  return result;
}

bool hand_ins_show_contest(const fs::path& folder, const std::vector<fs::path>& hand_ins) {
  const auto is_collection = [](const fs::path& path) { return names_problem(path); };
  if (std::ranges::none_of(hand_ins, is_collection) || !may_be_contest_of_bare_tests(folder)) return false;
  try {
    const Contest contest = read_contest(folder);
    const ProblemNames names(contest);
    Words extensions;
    for (const Language& language : load_languages())
      std::ranges::copy(language.extensions, std::back_inserter(extensions));
    Cache cache = Cache::for_user();
    for (const Student& student : gather_class(cache, names, extensions, hand_ins).students) {
      std::set<std::size_t> named;
      for (const StudentAttempt& attempt : student.attempts) {
        for (const std::size_t problem : problems_named_in(attempt.files, names, extensions, false))
          named.insert(problem);
        if (attempt.problem) named.insert(*attempt.problem);
      }
      if (named.size() > 1) return true;
    }
  } catch (const UserError&) {
    // It is judged as one problem, which reports whatever is wrong with that.
  }
  return false;
}

}  // namespace gavel
