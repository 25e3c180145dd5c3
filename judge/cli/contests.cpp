#include "judge/cli/contests.hpp"

#include <unistd.h>

#include "judge/archive/zip.hpp"
#include "judge/formats/open_contest.hpp"
#include "judge/system/files.hpp"

namespace gavel::cli {
namespace {

void check_feedback_folder(const fs::path& folder, const Words& hand_ins) {
  const auto refuse = [&](const std::string& why) {
    throw UserError({"--feedback"}, "'" + folder.string() + "' " + why,
                    "name a folder of its own for the pages");
  };
  std::error_code unseen;
  const fs::path whole = fs::weakly_canonical(fs::absolute(folder, unseen), unseen);
  fs::path existing = whole;
  while (!existing.empty() && !fs::exists(existing, unseen)) existing = existing.parent_path();
  if (!fs::is_directory(existing, unseen)) refuse("is not a folder");
  if (::access(existing.c_str(), W_OK) != 0) refuse("cannot be written");
  for (const std::string& hand_in : hand_ins) {
    if (fs::is_directory(hand_in, unseen) && is_within(whole, fs::canonical(hand_in)))
      refuse("lies among the hand-ins");
  }
}

}  // namespace

Contest take_contest(const fs::path& path) {
  Contest contest = read_contest(path);
  for (const Diagnostic& caveat : contest.caveats) report::complain("warning: ", as_in_zip(caveat).text());
  return contest;
}

std::vector<Problem> open_problems_of(const Contest& contest, const Arguments& arguments) {
  const ProblemOverrides overrides = overrides_of(arguments);
  std::vector<Problem> problems;
  problems.reserve(contest.problems.size());
  for (const ContestProblem& listed : contest.problems)
    problems.push_back(open_contest_problem(listed, overrides));
  return problems;
}

TeacherOptions teacher_options_of(const Arguments& arguments, const Words& hand_ins) {
  TeacherOptions teacher;
  if (const auto file = arguments.text("roster")) {
    for (const char* option : {"csv", "junit", "report"}) {
      if (std::error_code none; fs::equivalent(*file, arguments.text(option).value_or(""), none))
        throw UserError({std::string("--") + option}, "the class list would be overwritten",
                        "name another file");
    }
    teacher.roster = read_class_list(*file);
  }
  const auto folder = arguments.text("feedback");
  if (!folder && arguments.has("reveal")) wrong_usage(arguments, "--reveal needs --feedback");
  if (!folder) return teacher;
  check_feedback_folder(*folder, hand_ins);
  teacher.feedback = arguments.has("reveal") ? ShownTests::all : ShownTests::samples;
  if (arguments.has("no-sandbox") && !arguments.has("reveal"))
    report::complain("warning: ",
                     "with no sandbox a program can read the hidden tests, so the feedback shows nothing "
                     "that programs or compilers wrote");
  return teacher;
}

}  // namespace gavel::cli
