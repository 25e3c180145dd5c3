#pragma once

#include <map>

#include "judge/grading/results.hpp"
#include "judge/grading/test_set.hpp"

namespace gavel {

/// What one program got on tests before, under the same limits, checker and sandbox, on this machine.
class ResultStore {
 public:
  ResultStore(Workbench& bench, const Checker& checker, const Plan& plan);

  const TestResult* find(const Test& test) const;
  /// Keeps all but JE and SKIP, which say nothing of the program.
  void add(const Test& test, const TestResult& result);
  void save();

 private:
  Cache& cache_;
  Hash key_;
  std::map<std::string, TestResult> results_;
  bool changed_ = false;
};

}  // namespace gavel
