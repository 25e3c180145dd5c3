#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/grading/evidence.hpp"
#include "judge/grading/prepared_problem.hpp"

/// What a student is told. This is the only place that decides it: the page is given nothing else, and so
/// cannot show what a hidden test or another student holds.
namespace gavel {

/// The tests whose data students see.
enum class ShownTests : bool { samples, all };

struct TestFeedback {
  /// A test's data, or its start if it is long.
  struct Data {
    std::string name;
    Excerpt input;
    std::optional<Excerpt> answer;  ///< There is none where a program is not meant to print one.
    bool is_compared = false;       ///< The first difference from the answer is the fault.
  };

  Verdict verdict = Verdict::SKIP;
  /// Null for a hidden test. The members after it are then empty, since a program chooses even its time and
  /// its exit status.
  std::shared_ptr<const Data> data;
  std::string message;
  std::optional<Evidence> run;
};

struct ProblemFeedback {
  std::string title;
  std::optional<double> best_score;
  bool is_interactive = false;
  std::string file;
  std::string language;
  std::optional<Verdict> verdict;  ///< There is none if nothing was judged.
  double score = 0;
  double weight = 1;
  bool is_settled = true;  ///< If not, the score waits for the teacher.
  std::string build_errors;
  std::vector<GroupResult> groups;
  std::vector<TestFeedback> tests;
};

struct StudentFeedback {
  std::string title;
  std::string name;
  std::string id;
  std::optional<double> total;
  std::optional<double> best_total;
  Words notes;
  std::vector<ProblemFeedback> problems;
};

/// Whether contestants may see this test: it is a sample, or a plain file that is named as one.
bool is_public_test(const Problem& problem, const TestSpec& test);

/// Turns results on one problem into feedback.
class FeedbackFilter {
 public:
  FeedbackFilter(const PreparedProblem& prepared, ShownTests shown);

  /// `result` is null for a student of whom nothing was judged.
  ProblemFeedback feedback_on(const SubmissionResult* result) const;

 private:
  ProblemFeedback blank_;
  /// A program outside the sandbox can read the hidden tests while it runs on a sample, and so can its
  /// compiler.
  bool shows_what_programs_wrote_ = false;
  std::vector<std::shared_ptr<const TestFeedback::Data>> data_;  ///< For each test.
};

/// A different file name for each page, from its student's name.
Words feedback_file_names(const std::vector<StudentFeedback>& pages);

}  // namespace gavel
