#pragma once

#include <string>
#include <vector>

#include "judge/problem/problem.hpp"
#include "judge/system/new_files.hpp"

namespace gavel {

/// A problem with all that had to be computed for it, ready to be written in some format.
struct ExportSource {
  struct Test {
    const TestSpec* spec = nullptr;
    NewFile input;
    NewFile answer;
    std::vector<std::size_t> groups;
    std::optional<Blob> output;  ///< Only a self-test has one.
    bool valid = true;           ///< Whether a self-test is to be accepted.
    std::string dialogue;   ///< The reference's whole transcript on an interactive sample, if it is short.
    bool is_stray = false;  ///< It is in no group with points, so `needs_strays` depends on it.
  };
  struct Solution {
    ExpectedSolution expected;
    bool must_pass = false;
    std::optional<Verdict> verdict;  ///< What it gets here, if it can be run.
    double score = 0;
    Duration longest{};  ///< Its longest run.
  };

  Problem problem;  ///< A copy, which the writer may change.
  const ProgramBuilder& builder;
  std::vector<Test> tests;
  std::vector<Test> self_tests;
  std::vector<Solution> solutions;  ///< The reference is the first.
  std::size_t needs_strays = 0;     ///< The node of the score tree that earns nothing if a stray test fails.
};

/// The files of a package that is being put together, and what it leaves out.
class ExportedFiles {
 public:
  explicit ExportedFiles(const ExportSource& source) : source_(source) {}

  void add(const std::string& name, NewFile file) { files[name] = std::move(file); }
  void add(const std::string& name, const Blob& bytes) {
    add(name, NewFile{[bytes] { return bytes; }});
  }
  void add(const std::string& name, std::string text) { add(name, Blob(std::move(text))); }
  void add_script(const std::string& name, std::string text);
  /// Adds the files that the problem gives solutions, under `folder`.
  void add_all(const std::string& folder, const std::vector<Additions::File>& added);
  void add_attachments(const std::string& folder);
  /// Notes something of the problem that the package does not have. The user is shown each note once.
  void note_loss(const std::string& what);

  /// The program's own files, with those of Gavel's headers that it includes if it must compile `alone`.
  SourceFiles files_of(const Source& program, bool alone) const;
  /// Adds a program to `folder` under a name of its own: as one file if it can be, else as a folder. Returns
  /// its path.
  std::string add_program(const std::string& folder, const Source& program, bool alone);
  void add_files(const std::string& folder, const SourceFiles& program);

  NewFiles files;
  std::vector<std::string> losses;

 private:
  const ExportSource& source_;
};

/// The arguments for all the validators. Notes it if `options` gives some to one alone.
Words common_validator_arguments(const TestOptions& options, const Problem& problem, ExportedFiles& out);

/// `name` with only the characters that every system allows in a file's name.
std::string plain_name(std::string name);

}  // namespace gavel
