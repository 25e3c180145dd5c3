#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "judge/search/compare/stress_target.hpp"
#include "judge/workflows/new_tests.hpp"

namespace gavel {

namespace infer {
struct Inference;
}  // namespace infer

/// What `stress` and `hack` are asked to do.
struct StressOptions {
  std::optional<Source> solution;  ///< By default the reference.
  std::optional<Source> against;   ///< By default the reference, unless that is the solution.
  std::filesystem::path from;      ///< Try this input, and no others.
  input::Recipe pins;              ///< They narrow the bounds of the description.
  Duration time = Duration::max();
  std::uint64_t cases = UINT64_MAX;
  std::uint64_t seed = 0;
  bool trusts_other = false;      ///< Do not check the second program under the sanitizers.
  bool save = false;              ///< Add the finding to the problem's tests.
  std::vector<TestSpec> samples;  ///< Written-out tests, which are run before the search.
  /// Where the problem's description came from, if it was inferred and so may allow inputs that are not
  /// valid.
  std::shared_ptr<const infer::Inference> inference;
};

/// Saves an input among the findings, under the name of `program`. If that cannot be done, it warns and
/// returns no path, so that the finding is still shown.
std::filesystem::path save_input(std::string_view input, const std::filesystem::path& program,
                                 Progress& progress);

/// A solution and the program that it is compared with, compiled.
struct ProgramPair {
  const Program& solution;
  const Program* against = nullptr;
  std::unique_ptr<SanitizedReference> sanitized;  ///< Of `against`, unless that is trusted.

  std::filesystem::path solution_path() const { return solution.plan->path; }
  std::filesystem::path against_path() const { return against == nullptr ? "" : against->plan->path; }

  /// Saves the input under the name of the program that failed on it.
  std::filesystem::path save_finding(const Finding& finding, Progress& progress) const;
  /// Adds the input to the problem's tests, if it is the solution that failed on it.
  std::optional<SavedTest> save_as_test(const StressTarget& target, const Finding& finding,
                                        const std::optional<SeededInput>& seeded) const;
};

/// Compiles the two programs, and the others that a search needs. If the solution is the problem's reference,
/// it is compared with `for_reference`.
ProgramPair prepare_pair(const PreparedProblem& prepared, const StressOptions& options,
                         const std::optional<Source>& for_reference);

}  // namespace gavel
