#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/grading/results.hpp"

namespace gavel {

/// The results that one program has had before on this machine, with the same checker, sandbox, files and
/// limits. Only the time limit may differ: a run that ended within both limits stands for a run under either.
class ResultStore {
 public:
  /// `time` is the solution's own time limit, and `overtime` is as in Submission.
  ResultStore(const PreparedProblem& prepared, const BuildPlan& plan, Duration time, double overtime);

  std::optional<TestResult> find(const Test& test) const;
  /// JE and SKIP are not kept, since they say nothing about the program.
  void add(const Test& test, const TestResult& result);
  void save() const;
  /// Whether there is anything new to save.
  bool is_changed() const { return changed_; }

 private:
  struct Entry {
    std::string test;  ///< Stands for the test's input, answer and options.
    Duration time{};
    double overtime = 1;
    TestResult result;
  };
  struct Stored {
    std::uint64_t process = 0;  ///< Identifies the process that saved the entries.
    std::vector<Entry> entries;
  };

  static void entry_fields(Record& record, Entry& entry);
  static void stored_fields(Record& record, Stored& stored);

  Cache& cache_;
  Duration time_;
  double overtime_;
  Hash key_;
  Stored stored_;
  std::map<std::string, std::size_t> places_;  ///< The index of each test's entry.
  bool changed_ = false;
};

}  // namespace gavel
