#pragma once

#include <map>
#include <set>
#include <vector>

#include "judge/toolchain/program_builder.hpp"
#include "judge/workflows/contest/student_files.hpp"

namespace gavel {

/// Tells which of one student's files start programs, and which files each program uses.
class StudentSources {
 public:
  using Files = std::vector<const StudentFile*>;

  /// Both must outlive it.
  StudentSources(const std::vector<StudentFile>& files, const std::vector<Language>& languages)
      : files_(files), languages_(languages) {}

  /// Null if the file is no source.
  const Language* language_of(const StudentFile& file) const;

  /// Leaves out of `sources` the libraries, the unit tests and the exact copies, as long as any other is
  /// left. If the problem `has_grader`, a source that could start by itself is a student's own driver, and is
  /// left out too.
  Files programs_among(Files sources, bool has_grader) const;

  /// `main`, the libraries among `beside`, and all that these include or import.
  Files program_of(const StudentFile& main, const Files& beside) const;

 private:
  /// Empty if the file cannot be read.
  std::string_view text_of(const StudentFile& file) const;
  bool lacks_entry(const StudentFile& file) const;
  /// The files that `file` itself refers to.
  Files used_by(const StudentFile& file, const Language& language) const;
  const StudentFile* included_file(const std::string& name, const StudentFile& from) const;

  const std::vector<StudentFile>& files_;
  const std::vector<Language>& languages_;
  mutable std::map<const StudentFile*, Blob> texts_;
};

}  // namespace gavel
