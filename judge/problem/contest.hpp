#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "checkers/diagnostic.hpp"
#include "judge/system/units.hpp"

namespace gavel {

/// A moment on the clock of a course's site. It has no time zone.
using LocalTime = std::chrono::local_seconds;

/// One of a contest's problems, as the contest lists it. `open_problem(folder)` reads the problem itself.
struct ContestProblem {
  std::string name;  ///< That of its folder.
  std::filesystem::path folder;
  std::string letter;
  double weight = 1;                 ///< Its score is multiplied by this in a student's total.
  std::vector<std::string> aliases;  ///< Further names that students may give their files.
  std::string color;                 ///< Of its balloon; usually empty.
  /// What the contest's list says, for a package that leaves its limit to be derived.
  std::optional<Duration> time_limit;
};

/// A folder of problems: a contest or an assignment.
struct Contest {
  std::string title;  ///< The folder's name, unless one is stated.
  std::filesystem::path folder;
  std::vector<ContestProblem> problems;  ///< In order. There is at least one.
  bool has_list = false;              ///< That order is stated, and is not just that of the folders' names.
  std::optional<LocalTime> deadline;  ///< The last second that is on time.
  double late_credit = 1;             ///< The share of its score that a late hand-in earns.
  /// For a contest system, as they were written. Each may be empty.
  std::string start_time;
  std::string duration;
  std::string freeze_duration;
  std::string penalty_time;

  std::vector<Diagnostic> caveats;  ///< What Gavel leaves out. Every command shows these.
};

/// The file that describes a contest.
constexpr const char* kContestFile = "contest.yaml";

/// The letter of the problem at `index`: A to Z, then AA.
std::string letter_at(std::size_t index);

/// Reads the year, month, day, hour, minute and second of a text such as "2026-10-01 23:59:00". The last
/// three may be left out, and are then the latest possible. Gives nullopt for any other text, or an
/// impossible date.
std::optional<LocalTime> parse_local_time(const std::string& text);

/// Such as "2026-10-01 23:59:00".
std::string to_text(LocalTime time);

}  // namespace gavel
