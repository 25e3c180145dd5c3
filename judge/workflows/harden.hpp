#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/search/mutate/mutation.hpp"
#include "judge/workflows/search_summary.hpp"

namespace gavel {

struct HardenOptions {
  Duration time{};
  std::size_t most = 0;  ///< Tests in all, with those that the problem has.
  std::uint64_t seed = 0;
  bool save = false;
};

/// A test that `harden` has made.
struct HardenedTest {
  NewTest test;
  std::vector<std::string> purposes;  ///< What it has that no test before it does, the weightiest first.
  Words groups;                       ///< Those whose condition it meets.
  std::string recipe;                 ///< Its entry in gavel.yaml, if a recipe or a generator makes it.
};

/// A program that should be right and is not, on a valid input.
struct HardenFault {
  std::filesystem::path program;
  Finding finding;
  std::filesystem::path file;  ///< Where the input was saved.
};

struct HardenResult {
  std::filesystem::path reference;
  std::size_t existing = 0;
  std::size_t most = 0;
  std::vector<HardenedTest> tests;
  std::filesystem::path saved_in;  ///< Empty unless tests were saved.
  std::uint64_t cases = 0;
  Duration time{};

  std::size_t branches = 0;  ///< Those that the tests take. It is 0 if the programs could not be traced.
  std::size_t mutants = 0;   ///< Those that there was time for.
  std::size_t untried_mutants = 0;
  std::vector<Change> survivors;  ///< The mutants that the tests do not reject.
  std::size_t wrong_solutions = 0;
  std::vector<std::filesystem::path>
      accepted_solutions;              ///< The listed wrong ones that no test was seen to reject.
  std::vector<std::string> unreached;  ///< All else that the tests lack, as sentences.

  std::vector<HardenFault> faults;
  std::optional<UndefinedBehaviour> undefined;  ///< Of the reference, on one of the tests.
};

/// Searches with the reference, its mutants and the listed solutions, and chooses tests that cover what it
/// saw. Throws UserError if the problem lacks a description or a reference.
HardenResult harden_problem(const PreparedProblem& prepared, const HardenOptions& options);

}  // namespace gavel
