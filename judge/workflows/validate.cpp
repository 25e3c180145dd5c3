#include "judge/workflows/validate.hpp"

#include "judge/grading/validation.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

template <typename Validate>
std::vector<FileValidation> for_each_file(const Words& files, std::size_t jobs, Validate validate) {
  std::vector<FileValidation> results(files.size());
  parallel_for(files.size(), jobs, [&](std::size_t index) {
    const std::string& file = files[index];
    results[index] = {file, validate(read_file(file == "-" ? "/dev/stdin" : file), file)};
  });
  return results;
}

}  // namespace

std::vector<FileValidation> validate_files(const input::Description& description, const Words& files,
                                           std::size_t jobs) {
  return for_each_file(files, jobs, [&](const Blob& bytes, const std::string& name) {
    return input::validate(description, bytes.view(), name);
  });
}

std::vector<FileValidation> validate_files(const PreparedProblem& prepared, const Words& files) {
  if (prepared.problem.lacks_validator) throw UserError(*prepared.problem.lacks_validator);
  if (!prepared.problem.input && prepared.problem.validators.empty()) {
    throw UserError({prepared.problem.folder}, "the problem does not say which inputs are valid",
                    "add 'input' or 'validator' to gavel.yaml, or use --input");
  }
  return for_each_file(files, prepared.runtime.cores.size(), [&](const Blob& bytes, const std::string& name) {
    return validate_input(prepared, bytes, name);
  });
}

}  // namespace gavel
