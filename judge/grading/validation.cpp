#include "judge/grading/validation.hpp"

namespace gavel {

std::optional<Diagnostic> ask_validators(Workbench& bench, const Blob& input, const std::string& name) {
  for (const Source& validator : bench.problem.validators) {
    const Job job = bench.tool_job(validator);
    RunRequest request = job.request(input);
    request.merge_output = true;
    const RunResult run = bench.runner.run(request);
    if (validator_accepts(run)) continue;
    const std::string how = describe_with_errors(run, job.limits);
    // A failed assertion is a usual way to refuse; running out of time or memory is not.
    if (run.ending != Ending::exited && run.ending != Ending::signalled) {
      throw std::runtime_error("the validator " + validator.path.string() + " failed on " + name + ": " +
                               how);
    }
    return Diagnostic{{name}, "refused by " + validator.path.filename().string() + ", which " + how};
  }
  return std::nullopt;
}

std::optional<Diagnostic> validate_input(Workbench& bench, const Blob& input, const std::string& name) {
  if (bench.problem.input) {
    if (auto error = input::validate(*bench.problem.input, input.view(), name)) return error;
  }
  return ask_validators(bench, input, name);
}

}  // namespace gavel
