#include "judge/workflows/contest/roll_call.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "checkers/number.hpp"

namespace gavel {
namespace {

/// "Ann Smith" and "Smith, Ann" both give "annsmith" and "smithann", which is how Canvas writes her.
Words name_orders(const std::string& name) {
  std::vector<NameWord> words = words_of_name(name);
  Words keys;
  for (std::size_t turn = 0; turn < words.size(); ++turn) {
    keys.push_back(joined_words(words));
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  return keys;
}

/// A hand-in may be named for the part of an address before the '@'. Moodle writes "Participant 7" for 7.
Words id_forms(const Words& ids) {
  Words keys;
  for (const std::string& id : ids) {
    const std::string key = name_key(id);
    keys.push_back(key.starts_with("participant") ? key.substr(sizeof "participant" - 1) : key);
    keys.push_back(name_key(id.substr(0, id.find('@'))));
  }
  return keys;
}

Words each_with_each(const Words& firsts, const Words& seconds) {
  Words keys;
  for (const std::string& first : firsts) {
    for (const std::string& second : seconds) keys.push_back(first + "/" + second);
  }
  return keys;
}

class RollCall {
 public:
  using Line = ClassList::Line;

  RollCall(const ClassList& list, const std::vector<Student>& students)
      : list_(list),
        students_(students),
        student_of_(list.lines.size()),
        is_paired_(students.size()),
        is_line_in_doubt_(list.lines.size()),
        is_student_in_doubt_(students.size()) {
    // The surest evidence goes first. A site's number alone may be anyone's in a list that has other numbers.
    const auto own_name = [](const Student& one) { return Words{name_key(one.name)}; };
    const auto ids = [](const Line& line) { return id_forms(line.ids); };
    const auto names_with_ids = [&](const Line& line) {
      return each_with_each(name_orders(line.name), ids(line));
    };
    pair_by(names_with_ids,
            [&](const Student& one) { return each_with_each(own_name(one), {name_key(one.id)}); });
    pair_by([](const Line& line) { return line.ids; }, [](const Student& one) { return Words{one.name}; });
    pair_by(ids, [](const Student& one) {
      return Words{name_key(one.name), std::ranges::all_of(one.id, detail::is_digit) ? "" : name_key(one.id)};
    });
    pair_by([](const Line& line) { return Words{line.name}; },
            [](const Student& one) { return Words{one.name}; });
    pair_by([](const Line& line) { return name_orders(line.name); }, own_name);
    pair_by([&](const Line& line) { return line.name.empty() ? ids(line) : Words(); },
            [](const Student& one) { return Words{name_key(one.id)}; });
    pair_by_other_columns();
    paired_by_whole_name_ = is_paired_;
    pair_by(telling_keys, parts_of_name);
  }

  std::vector<RollEntry> entries() const {
    std::vector<RollEntry> entries;
    for (std::size_t index = 0; index < list_.lines.size(); ++index) {
      const Line& line = list_.lines[index];
      RollEntry& entry =
          entries.emplace_back(RollEntry{line.name, line.ids.empty() ? "" : line.ids[0], student_of_[index]});
      if (entry.name.empty()) entry.name = entry.id;
      if (entry.student && entry.id.empty()) entry.id = students_[*entry.student].id;
      if (entry.student && !paired_by_whole_name_[*entry.student])
        entry.note = "handed in as " + students_[*entry.student].name;
      if (entry.student) continue;
      entry.is_absent = !is_line_in_doubt_[index];
      entry.note = entry.is_absent ? "nothing was handed in"
                                   : "it is not clear which hand-in, if any, is this student's";
    }
    for (std::size_t index = 0; index < students_.size(); ++index) {
      if (is_paired_[index]) continue;
      entries.push_back({students_[index].name, students_[index].id, index,
                         is_student_in_doubt_[index]
                             ? "it is not clear which line of the class list is this student's"
                             : "not on the class list"});
    }
    return entries;
  }

 private:
  /// Those that are too long to turn up in another's hand-in by chance.
  static Words telling_keys(const Line& line) {
    Words keys = id_forms(line.ids);
    std::erase_if(keys, [](const std::string& key) { return key.size() < 5; });
    if (const Words orders = name_orders(line.name); orders.size() > 1)
      keys.insert(keys.end(), orders.begin(), orders.end());
    return keys;
  }

  /// For hand-ins such as "hw1-asmith" or "12345 Ann Smith".
  static Words parts_of_name(const Student& student) {
    Words keys;
    for (const WordRun& run : word_runs(student.name)) keys.push_back(run.key);
    return keys;
  }

  using Fits = std::map<std::size_t, std::set<std::size_t>>;

  /// For each student who is left, the lines that are left and share a key with them.
  Fits fits_by(const std::function<Words(const Line&)>& line_keys,
               const std::function<Words(const Student&)>& student_keys) const {
    std::map<std::string, std::set<std::size_t>> lines;
    for (std::size_t line = 0; line < list_.lines.size(); ++line) {
      for (const std::string& key : student_of_[line] ? Words() : line_keys(list_.lines[line]))
        lines[key].insert(line);
    }
    lines.erase("");
    Fits fits;
    for (std::size_t student = 0; student < students_.size(); ++student) {
      for (const std::string& key : is_paired_[student] ? Words() : student_keys(students_[student])) {
        if (const auto found = lines.find(key); found != lines.end())
          fits[student].insert(found->second.begin(), found->second.end());
      }
    }
    return fits;
  }

  void pair_up(const Fits& fits) {
    std::map<std::size_t, std::size_t> claims;
    for (const auto& [student, lines] : fits) {
      for (const std::size_t line : lines) ++claims[line];
    }
    for (const auto& [student, lines] : fits) {
      if (lines.size() == 1 && claims[*lines.begin()] == 1) {
        student_of_[*lines.begin()] = student;
        is_paired_[student] = true;
        continue;
      }
      is_student_in_doubt_[student] = true;
      for (const std::size_t line : lines) is_line_in_doubt_[line] = true;
    }
  }

  void pair_by(const std::function<Words(const Line&)>& line_keys,
               const std::function<Words(const Student&)>& student_keys) {
    pair_up(fits_by(line_keys, student_keys));
  }

  /// A column under an unknown heading holds the names of the hand-ins if it has those of half the class.
  void pair_by_other_columns() {
    std::size_t width = 0;
    for (const Line& line : list_.lines) width = std::max(width, line.cells.size());
    for (std::size_t column = 0; column < width && std::ranges::count(is_paired_, false) > 0; ++column) {
      const Fits fits = fits_by(
          [&](const Line& line) {
            return column < line.cells.size() ? name_orders(line.cells[column]) : Words();
          },
          [](const Student& one) { return Words{name_key(one.name)}; });
      if (2 * fits.size() >= students_.size()) pair_up(fits);
    }
  }

  const ClassList& list_;
  const std::vector<Student>& students_;
  std::vector<std::optional<std::size_t>> student_of_;  ///< For each line.
  std::vector<bool> is_paired_;                         ///< For each student.
  std::vector<bool> paired_by_whole_name_;
  std::vector<bool> is_line_in_doubt_;
  std::vector<bool> is_student_in_doubt_;
};

}  // namespace

std::vector<RollEntry> call_roll(const std::optional<ClassList>& roster, const std::vector<Student>& students,
                                 Progress& progress) {
  if (!roster) {
    std::vector<RollEntry> everyone;
    everyone.reserve(students.size());
    for (const Student& student : students) everyone.push_back({student.name, student.id, everyone.size()});
    return everyone;
  }
  const ClassList& list = *roster;
  for (const Diagnostic& warning : list.warnings) progress.warn(warning);
  std::vector<RollEntry> entries = RollCall(list, students).entries();
  if (!list.has_headings && !entries[0].student)
    progress.warn({{list.file, list.lines[0].number},
                   "this row is taken for a student",
                   "if it holds headings, call one of them Name or ID"});
  const std::size_t unlisted = entries.size() - list.lines.size();
  if (unlisted == 0) return entries;
  // A misspelt name makes one student look absent and another unlisted.
  progress.warn(
      {{list.file},
       "no line of this list is that of " + entries[list.lines.size()].name +
           (unlisted > 1 ? " or " + counted(unlisted - 1, "other student") : "") +
           ", who handed something in",
       "if they are listed under another name, add a column Username with the names of the hand-ins"});
  return entries;
}

}  // namespace gavel
