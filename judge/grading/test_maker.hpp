#pragma once

#include <optional>
#include <vector>

#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// Something wrong with one test, which leaves the others usable.
struct TestFault : UserError {
  using UserError::UserError;
};

/// Gets the inputs and answers of a problem's tests from files, the sampler, generators and the reference.
/// What a program made is kept in the cache. Safe for many threads.
class TestMaker {
 public:
  explicit TestMaker(const PreparedProblem& prepared);

  /// Gives nullopt for an automatic case that the description or the validators rule out.
  std::optional<LazyTestFile> input_of(const TestSpec& spec) const;
  LazyTestFile answer_of(LazyTestFile& input, const TestSpec& spec) const;

  LazyTestFile from_file(const std::filesystem::path& file, const TestSpec& spec) const;

  /// Covers all that decides whether an input is valid on a test with these options.
  Key validation_key(const TestOptions& options) const;

  /// Runs the reference on a test, whatever the cache has. Throws TestFault if it fails.
  RunResult run_reference(LazyTestFile& input, const TestSpec& spec) const;

 private:
  LazyTestFile store(const Blob& bytes, bool cleaned = false) const;
  bool keeps_bytes(const TestSpec& spec) const;
  LazyTestFile from_text(const std::string& text, const TestSpec& spec) const;
  std::optional<LazyTestFile> recall(const Key& key) const;
  LazyTestFile remember(const Key& key, const Blob& bytes, bool cleaned = false) const;

  std::optional<LazyTestFile> sample(const SampledInput& how, const TestSpec& spec) const;
  Key key_of_call(const GeneratedInput& how) const;
  LazyTestFile generate(const GeneratedInput& how, const TestSpec& spec) const;
  LazyTestFile reference_answer(LazyTestFile& input, const TestSpec& spec) const;

  const PreparedProblem& prepared_;
  const Problem& problem_;
  Cache& cache_;
  Key input_rules_{"input rules"};
};

}  // namespace gavel
