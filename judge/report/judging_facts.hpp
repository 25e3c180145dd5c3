#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/report/terminal.hpp"
#include "judge/workflows/verify.hpp"

/// What there is to say of judged submissions and verified problems. The terminal and the web page only lay
/// these out, so that they cannot differ.
namespace gavel::report {

/// What a run used: such as "12 ms", "≥ 1.3 s" if it did not get to its end, or "stopped" if it was asleep.
/// They are empty if no program ran.
std::string shown_time(const TestResult& test);
std::string shown_memory(const TestResult& test);

/// The most that any of a submission's runs used, in the same words.
std::string shown_time(const SubmissionResult& result);
std::string shown_memory(const SubmissionResult& result);

/// It is "?" if the judge failed.
std::string shown_score(const SubmissionResult& result);

/// A submission's row in a table. Its name and its note may hold any bytes.
struct RowFacts {
  std::string name;
  Table::Cell verdict;
  std::string score;  ///< Empty if it would mean nothing.
  std::string time;
  std::string memory;
  std::string note;
};

/// Names are relative to `folder`.
RowFacts row_facts(const SubmissionResult& result, const std::filesystem::path& folder);
RowFacts row_facts(const SolutionCheck& check, const std::filesystem::path& folder);

/// Such as "30 of 70".
Table::Cell group_share(const GroupResult& group);
/// A group's points, or else why it has none.
Table::Cell group_outcome(const GroupResult& group);
/// That for each solution and group. It has no rows unless there are several groups.
Table group_table(const VerifyResult& result);

/// Such as "3 of 5 submissions accepted".
std::string acceptance_text(const std::vector<SubmissionResult>& submissions);
/// How many results came from the cache; empty if none did.
std::string reuse_text(const std::vector<SubmissionResult>& submissions);

/// The numbers of tests and self-tests, and the time limit if it was derived.
std::string extent_text(const VerifyResult& result);
std::string margin_text(const TimeMargin& margin);
/// What was not checked, the warnings and the errors. The rest of each may have several lines of any bytes.
std::vector<Sentence> remarks(const VerifyResult& result);
Sentence conclusion(const VerifyResult& result);

}  // namespace gavel::report
