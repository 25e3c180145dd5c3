#pragma once

#include <optional>
#include <string>

#include "judge/grading/workbench.hpp"

namespace gavel {

struct Judgement {
  Verdict verdict = Verdict::AC;
  std::string message;
  std::optional<double> fraction;  ///< Of the test's worth, if the checker gave one.
  std::optional<double> points;    ///< In place of the test's worth, if the checker gave any.
};

/// What a checker or an interactor is shown.
struct Hearing {
  Blob input;
  Blob output;
  Blob answer;
  const TestOptions& options;
  std::vector<NamedBlob> notes;  ///< The files that it left in the pass before.
};

/// What it made of that.
struct Ruling {
  Judgement judgement;
  std::optional<Blob> next_input;  ///< It wants another pass.
  Blob log;                        ///< What a testlib interactor wrote for the checker.
  std::vector<NamedBlob> notes;
};

/// The file in which a checker or an interactor asks for another pass.
constexpr const char* kNextPassFile = "nextpass.in";

/// The protocol that `source` states, or else the one that its text shows.
Protocol protocol_of(Workbench& bench, const Source& source);

/// What the ending of a checker that follows testlib means: AC, WA or JE.
Verdict verdict_of_checker(const Usage& run);

/// Makes `job` a testlib checker's: it is given the input, the output and the answer, in that order.
Job as_checker(Job job);

/// A checker program or an interactor, in whichever protocol it speaks.
class Juror {
 public:
  enum class Role : bool { checker, interactor };

  /// Throws UserError if it does not compile.
  Juror(Workbench& bench, const Source& source, Role role);

  RunRequest request(const Hearing& hearing) const;
  Ruling read(RunResult run, const Hearing& hearing) const;

  Protocol protocol() const { return protocol_; }

 private:
  Judgement read_testlib(const RunResult& run) const;
  Judgement read_kattis(const RunResult& run, const Hearing& hearing) const;
  Judgement failure(const std::string& cause) const;

  const Problem& problem_;
  Role role_;
  Protocol protocol_;
  Job job_;
};

}  // namespace gavel
