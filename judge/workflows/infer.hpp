#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/problem/problem.hpp"

namespace gavel {

struct InferResult {
  input::Description description;
  std::vector<std::string> unexpressed;  ///< The guarantees of the statement that it does not express.
  std::size_t samples = 0;               ///< The tests that it was inferred from.
  std::size_t left_out = 0;              ///< The tests that were too many or too large for that.
  std::filesystem::path statement;       ///< It is empty if there was none.
  std::filesystem::path saved;           ///< The file that the description was added to, if any.
  std::vector<TestSpec> tests;           ///< Those that `samples` counts.
};

/// Whether the problem has a test whose input is written out.
bool has_samples(const Problem& problem);

/// Describes the input from the problem's tests and a statement. If `statement` is empty, the problem's own
/// is used, or one that has a usual name. Throws UserError if that cannot be done.
InferResult infer_input(const Problem& problem, const std::filesystem::path& statement);

/// Adds the description to the problem's gavel.yaml, which is made if there is none. Throws UserError, and
/// changes nothing, if the problem has a description already.
void save_description(const Problem& problem, InferResult& result);

}  // namespace gavel
