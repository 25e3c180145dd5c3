#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/workflows/contest/course_sites.hpp"
#include "judge/workflows/contest/student_files.hpp"

namespace gavel {

/// What a student handed in at one time.
struct StudentAttempt {
  std::size_t argument = 0;  ///< Which of the command's arguments it is in.
  std::optional<LocalTime> time;
  std::optional<bool> marked_late;     ///< By the course's site or by its name, if that says such things.
  std::optional<std::size_t> problem;  ///< Set if it lay among the hand-ins for one problem.
  std::size_t number = 0;              ///< That in its name, as in "ann_v2".
  std::vector<StudentFile> files;
};

struct Student {
  std::string name;
  std::string id;
  std::vector<StudentAttempt> attempts;  ///< The earliest first.
};

/// Groups uploads by student and by attempt.
class StudentRegister {
 public:
  /// The attempt that `upload` belongs to, which is new if it is the first.
  StudentAttempt& attempt_of(const SiteUpload& upload, std::optional<std::size_t> problem);

  /// What is added from now on comes from the command's next argument.
  void next_argument() { ++argument_; }

  /// In order of name.
  std::vector<Student> take_students();

 private:
  std::size_t argument_ = 0;
  std::map<std::string, Student> students_;  ///< By their identities.
};

/// Reads the name of a student's folder or zip. Teachers keep "ann_late" or "ann_v2" beside "ann".
SiteUpload read_student_folder_name(const std::string& name);

}  // namespace gavel
