#include "judge/workflows/contest/students.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <tuple>

#include "judge/system/regex.hpp"
#include "judge/workflows/contest/name_words.hpp"

namespace gavel {

StudentAttempt& StudentRegister::attempt_of(const SiteUpload& upload, std::optional<std::size_t> problem) {
  Student& student = students_.try_emplace(upload.identity, Student{upload.student, upload.id}).first->second;
  StudentAttempt fresh{argument_, upload.time, upload.marked_late, problem, upload.number};
  const auto marks = [](const StudentAttempt& one) {
    return std::tie(one.argument, one.time, one.marked_late, one.problem, one.number);
  };
  for (StudentAttempt& known : student.attempts) {
    if (marks(known) == marks(fresh)) return known;
  }
  return student.attempts.emplace_back(std::move(fresh));
}

std::vector<Student> StudentRegister::take_students() {
  // An attempt with no time comes after the others, as what the teacher has added by hand does.
  const auto order = [](const StudentAttempt& one) {
    return std::tuple(!one.time, one.time, one.argument, one.number);
  };
  std::vector<Student> students;
  for (auto& [identity, student] : students_) {
    std::stable_sort(student.attempts.begin(), student.attempts.end(),
                     [&](const StudentAttempt& a, const StudentAttempt& b) { return order(a) < order(b); });
    students.push_back(std::move(student));
  }
  students_.clear();
  std::stable_sort(students.begin(), students.end(), [](const Student& a, const Student& b) {
    return ::strverscmp(name_key(a.name).c_str(), name_key(b.name).c_str()) < 0;
  });
  return students;
}

SiteUpload read_student_folder_name(const std::string& name) {
  static const Regex suffixed(
      R"((?is)^(.+?)(?:[-_]| \()(?:(late)|resubmit|resubmitted|resubmission|(?:v|attempt_?)(\d{1,3}))\)?$)");
  const auto parts = suffixed.search(name);
  if (!parts) return {.student = name};
  return {.student = (*parts)[1],
          .marked_late = (*parts)[2].empty() ? std::nullopt : std::optional(true),
          .number = (*parts)[3].empty() ? SIZE_MAX : std::stoul((*parts)[3])};
}

}  // namespace gavel
