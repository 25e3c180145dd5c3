#pragma once

#include "tests/support/workspace.hpp"

namespace gavel::test {

/// A kind of machine that Gavel must keep its guarantees on.
struct Machine {
  std::string name;
  Words restrictions;  ///< For the `restricted` program.
  std::string landlock_abi;

  friend void PrintTo(const Machine& machine, std::ostream* out) { *out << machine.name; }
};

/// This machine as it is, and with less. When the tests run as root, an ordinary user's view is among them.
std::vector<Machine> machines();

/// The verdict that a program must get on an input, and a part of its message.
struct Expectation {
  std::string input;
  std::string verdict;
  std::string message;
};

/// A workspace whose gavel runs on a `Machine`.
class MachineWorkspace : public Workspace {
 protected:
  void move_to(const Machine& machine);

  /// Adds a test whose right output is `answer`.
  void add_test(const std::string& name, const std::string& input, const std::string& answer) const;

  /// Judges one of tests/sandbox/programs on every test, and returns each test's result by name.
  std::map<std::string, Value> judge_all(const std::string& program, const Words& options = {},
                                         int worst_status = 1);

  /// Judges one of those programs on just these inputs, for each of which the right output is "done".
  std::map<std::string, Value> expect_verdicts(const std::string& program,
                                               const std::vector<Expectation>& expected,
                                               const Words& options = {});

  /// Lets the machine's user have all that the test has written.
  void hand_over() const;

 private:
  bool as_nobody_ = false;
};

class OnEveryMachine : public MachineWorkspace, public testing::WithParamInterface<Machine> {
 protected:
  void SetUp() override { move_to(GetParam()); }
};

}  // namespace gavel::test
