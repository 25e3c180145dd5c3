#pragma once

#include <csignal>
#include <functional>
#include <thread>

#include "tests/commands/sum_problem.hpp"

namespace gavel::test {

/// The sum problem with two groups, and ways to look at a batch's results.
class ClassProblem : public SumProblem {
 protected:
  ClassProblem() { configure("groups:\n  small: {points: 30, where: n <= 5}\n  full: {points: 70}\n"); }

  /// Zips `members`, which lie in the folder `from`. Links stay links.
  void zip(const std::string& name, const std::string& from, const Words& members) const {
    Words command{"env", "-C", from, "zip", "-qry", path(name)};
    command.insert(command.end(), members.begin(), members.end());
    const Outcome outcome = run(command);
    ASSERT_EQ(outcome.status, 0) << outcome.all();
  }

  /// Waits for `condition`, for two minutes at most.
  static bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!condition()) {
      if (std::chrono::steady_clock::now() > deadline) return false;
      std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
    return true;
  }

  /// "NAME VERDICT SCORE" for each submission.
  static Words marks(const Outcome& outcome) {
    Words marks;
    for (const Value& row : outcome.json()["submissions"].items()) {
      marks.push_back(fs::path(row["path"].text()).filename().string() + " " + row["verdict"].text() + " " +
                      row["score"].dump());
    }
    return marks;
  }

  static std::string message_of(const Outcome& outcome, const std::string& name) {
    for (const Value& row : outcome.json()["submissions"].items()) {
      if (fs::path(row["path"].text()).filename() == name) return row["message"].text();
    }
    throw std::runtime_error("there is no row for " + name);
  }
};

}  // namespace gavel::test
