#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/problem/problem.hpp"

namespace gavel {

class PreparedProblem;

/// What a checker or an interactor is shown.
struct CheckerInput {
  Blob input;
  Blob output;
  Blob answer;
  const TestOptions& options;
  std::vector<NamedBlob> kept_files;  ///< The files that it left in the pass before.
  std::vector<NamedBlob> submission;  ///< The submission's files, if the problem shows them to it.
};

/// What it made of that.
struct CheckerOutput {
  Judgement judgement;
  std::optional<Blob> next_input;  ///< It wants another pass, on this input.
  Blob log;                        ///< What an interactor wrote for the checker.
  std::vector<NamedBlob> kept_files;
};

/// A checker program or an interactor, in whichever protocol it speaks.
class CheckerProgram {
 public:
  enum class Role : bool { checker, interactor };

  /// Throws UserError if it does not compile.
  CheckerProgram(const PreparedProblem& prepared, const Source& source, Role role);

  RunRequest request(const CheckerInput& shown) const;
  CheckerOutput read(RunResult run, const CheckerInput& shown) const;

  const Protocol& protocol() const { return protocol_; }
  const Source& source() const { return source_; }
  /// See `Protocol::status_decides`.
  bool status_decides() const { return status_decides_; }

  /// Whether it must find files in its working folder, which a warm run does not give it.
  bool needs_files() const { return gets_named_files_ || !job_.files.empty(); }

  /// `job`, which runs this program, with the arguments that its protocol gives it.
  Job with_arguments(Job job) const;

 private:
  const std::vector<Protocol::Argument>& arguments() const;
  Judgement judgement_of(const RunResult& run, const CheckerInput& shown) const;

  const Problem& problem_;
  const Source& source_;
  Role role_;
  const Protocol& protocol_;
  bool status_decides_;
  /// It may start programs, which would not inherit its descriptors, so it gets the test as files.
  bool gets_named_files_;
  Job job_;
};

}  // namespace gavel
