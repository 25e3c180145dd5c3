#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/grading/evidence.hpp"
#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// What a report shows of a problem, beside the results on it.
struct ReportContext {
  struct TestExcerpt {
    std::string name;
    Excerpt input;
    Excerpt answer;
    /// The output is held against the answer token by token, so the first difference is the fault.
    bool is_compared = false;
  };

  /// One of the files of a submission.
  struct SourceFile {
    std::string name;
    std::uint64_t size = 0;
    std::optional<std::string> text;  ///< None unless it is source code.
    bool is_cut = false;
  };

  std::string name;
  Limits limits;
  std::vector<TestExcerpt> tests;
  bool is_interactive = false;
  bool has_manager = false;                      ///< There are no transcripts of its dialogues.
  std::vector<std::vector<SourceFile>> sources;  ///< For each of the results, in their order.
};

ReportContext report_context_of(const PreparedProblem& prepared, const std::vector<Test>& tests);

/// The files of a submission as its author wrote them, for `ReportContext::sources`. There are none if they
/// cannot be read.
std::vector<ReportContext::SourceFile> source_files_of(const PreparedProblem& prepared, const Source& source);

/// Runs some dialogues of an interactive problem's solution again, and adds their transcripts to its
/// evidence: those of its first test, of its first failure, and of other tests if they are quick.
void record_dialogues(const PreparedProblem& prepared, const std::vector<Test>& tests, const Source& source,
                      SubmissionResult& result);

}  // namespace gavel
