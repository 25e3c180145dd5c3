#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "generators/input/sample/recipe.hpp"
#include "judge/infer/infer.hpp"
#include "judge/problem/problem.hpp"

namespace gavel {

struct InferResult {
  input::Description description;
  infer::Inference inference;
  std::size_t samples = 0;          ///< The tests that it was inferred from.
  std::size_t left_out = 0;         ///< The tests that were too many or too large for that.
  std::filesystem::path statement;  ///< It is empty if there was none.
  std::filesystem::path saved;      ///< The file that the description was added to, if any.
  std::vector<TestSpec> tests;      ///< Those that `samples` counts.
  std::vector<Diagnostic> warnings;
};

/// Whether the problem has a test whose input is written out.
bool has_samples(const Problem& problem);

/// The tests whose inputs are written out: those that are marked as samples, and then the smallest.
std::vector<TestSpec> samples_of(const Problem& problem);

struct InferOptions {
  /// If it is empty, the problem's own is used, or one that is named for the solution or has a usual name.
  std::filesystem::path statement;
  std::filesystem::path
      solution;        ///< The one whose samples these are, if the folder may hold other problems.
  input::Recipe pins;  ///< A guessed bound is widened to take them in.
};

/// Describes the input from the problem's tests and a statement. Throws UserError if that cannot be done.
InferResult infer_input(const Problem& problem, const InferOptions& options);

input::Description parse_inferred(const std::string& description);

/// Adds the description to the problem's gavel.yaml, which is made if there is none. Throws UserError, and
/// changes nothing, if the problem has a description already.
void save_description(const Problem& problem, InferResult& result);

}  // namespace gavel
