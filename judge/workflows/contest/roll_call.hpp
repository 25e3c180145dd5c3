#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/grading/progress.hpp"
#include "judge/workflows/contest/class_layout.hpp"
#include "judge/workflows/contest/class_list.hpp"

namespace gavel {

/// A student who is on the class list, or handed something in, or both.
struct RollEntry {
  std::string name;
  std::string id;
  std::optional<std::size_t> student;  ///< The place among those who handed something in.
  std::string note;                    ///< Why the list and the hand-ins do not agree here.
  bool is_absent = false;              ///< No hand-in can be theirs.
};

/// Pairs the `students` with the lines of the list, where only one pairing is possible. Gives an entry for
/// each line, and then one for each student who is left. With no list, that is all of them.
std::vector<RollEntry> call_roll(const std::optional<ClassList>& roster, const std::vector<Student>& students,
                                 Progress& progress);

}  // namespace gavel
