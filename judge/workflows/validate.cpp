#include "judge/workflows/validate.hpp"

#include "generators/input/validate/undecided.hpp"
#include "judge/grading/validation.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

/// `only_rules` is the description, if no validator program stands beside it.
template <typename Validate>
std::vector<FileValidation> for_each_file(const Words& files, std::size_t jobs,
                                          const input::Description* only_rules, Validate validate) {
  std::vector<FileValidation> results(files.size());
  parallel_for(files.size(), jobs, [&](std::size_t index) {
    const std::string& file = files[index];
    const Blob bytes = read_file(file == "-" ? "/dev/stdin" : file);
    FileValidation& result = results[index] = {file, validate(bytes, file)};
    result.undecided =
        !result.error && only_rules != nullptr && input::is_undecided(*only_rules, bytes.view());
  });
  return results;
}

}  // namespace

std::vector<FileValidation> validate_files(const input::Description& description, const Words& files,
                                           std::size_t jobs) {
  return for_each_file(files, jobs, &description, [&](const Blob& bytes, const std::string& name) {
    return input::validate(description, bytes.view(), name);
  });
}

std::vector<FileValidation> validate_files(const PreparedProblem& prepared, const Words& files) {
  if (prepared.problem.lacks_validator) throw UserError(*prepared.problem.lacks_validator);
  if (!prepared.problem.input && prepared.problem.validators.empty()) {
    throw UserError({prepared.problem.folder}, "the problem does not say which inputs are valid",
                    "add 'input' or 'validator' to gavel.yaml, or use --input");
  }
  const Problem& problem = prepared.problem;
  const input::Description* only_rules =
      problem.input && problem.validators.empty() ? &*problem.input : nullptr;
  return for_each_file(
      files, prepared.runtime.cores.size(), only_rules,
      [&](const Blob& bytes, const std::string& name) { return validate_input(prepared, bytes, name); });
}

}  // namespace gavel
