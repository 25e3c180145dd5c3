#include "judge/grading/validation.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "judge/grading/data_files.hpp"
#include "judge/protocols/checktestdata.hpp"

namespace gavel {

bool validator_accepts(const Source& validator, const Usage& run) {
  const Protocol& protocol = protocol_named(is_checktestdata(validator) ? "" : validator.protocol);
  return run.ending == Ending::exited && std::ranges::count(protocol.valid_input_statuses, run.code) > 0;
}

Words validator_arguments(const Source& validator, const TestOptions& options) {
  if (is_checktestdata(validator)) return {};
  auto found = options.validator_arguments.find(validator.path.stem());
  if (found == options.validator_arguments.end()) found = options.validator_arguments.find("");
  Words arguments = found == options.validator_arguments.end() ? Words() : found->second;
  arguments.insert(arguments.end(), options.arguments.begin(), options.arguments.end());
  return arguments;
}

std::optional<Diagnostic> ask_validators(const PreparedProblem& prepared, const Blob& input,
                                         const std::string& name, const TestOptions* options) {
  if (options == nullptr) options = &prepared.problem.usual;
  for (const Source& validator : prepared.problem.validators) {
    if (std::ranges::count(options->unused_validators, validator.path) > 0) continue;
    Job job = prepared.tool_job(validator);
    std::ranges::copy(options->validator_environment, std::back_inserter(job.command.environment));
    job.add_arguments(validator_arguments(validator, *options));
    RunRequest request = job.request(input);
    request.files = data_files_of(prepared.problem, prepared.builder.plan(validator));
    std::ranges::move(files_of(*options), std::back_inserter(request.files));
    request.merge_output = true;
    const RunResult run = prepared.runtime.runner.run_fairly(request);
    if (validator_accepts(validator, run)) continue;
    const std::string how = describe_with_errors(run, job.limits);
    // A failed assertion is a usual way to refuse; running out of time or memory is not.
    if (run.machine_fault() || (run.ending != Ending::exited && run.ending != Ending::signalled)) {
      throw std::runtime_error("the validator " + validator.path.string() + " failed on " + name + ": " +
                               how);
    }
    return Diagnostic{{name}, "refused by " + validator.path.filename().string() + ", which " + how};
  }
  return std::nullopt;
}

std::optional<Diagnostic> validate_input(const PreparedProblem& prepared, const Blob& input,
                                         const std::string& name, const TestOptions* options) {
  if (prepared.problem.input) {
    if (auto error = input::validate(*prepared.problem.input, input.view(), name)) return error;
  }
  return ask_validators(prepared, input, name, options);
}

}  // namespace gavel
