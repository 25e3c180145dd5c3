#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "judge/formats/package_folder.hpp"

namespace gavel::cms {

/// How a validator is told to read the input. It is given as standard input.
constexpr const char* kValidatedFile = "/dev/stdin";

struct Subtask {
  Place place;
  double points = 0;
  std::string name;  ///< Empty if it has none.
  Words includes;    ///< The names of the subtasks whose tests it has too; "*" for all.
  /// The validator's path in the task, with its arguments. If it is empty, gen/ has one under its usual name.
  std::string validator;
  Words validator_arguments;
};

struct ListedTest {
  Place place;
  std::size_t subtask = 0;
  std::string copied;     ///< The file that is the input, if no generator makes it.
  std::string generator;  ///< Its path in the task. If it is empty, gen/ has one under its usual name.
  Words arguments;
};

/// What gen/GEN or gen/cases.gen says. A task need not have subtasks.
struct TestList {
  std::vector<Subtask> subtasks;
  std::vector<ListedTest> tests;
  bool names_its_programs = false;  ///< The usual names of the generator and the validator do not apply.
};

/// Reads gen/cases.gen or else gen/GEN. The list is empty if the task has neither.
TestList read_test_list(const PackageFolder& package);

}  // namespace gavel::cms
