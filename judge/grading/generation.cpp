#include "judge/grading/generation.hpp"

#include <algorithm>
#include <stdexcept>

#include "checkers/number.hpp"
#include "judge/grading/data_files.hpp"
#include "judge/system/fields.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

/// The arguments must fit into one message to the supervisor, with the rest of the command.
constexpr Bytes kLongestArguments = kib(64);

Blob chosen_file(const GeneratorCall& call, const RunResult& run, const Place& place) {
  for (const std::string& name : call.output_choices) {
    const auto found = std::ranges::find(run.files, name, &NamedBlob::name);
    if (found != run.files.end()) return found->bytes;
  }
  throw UserError(place, "the generator " + call.source.path.filename().string() +
                             " did not write the file " + call.output_file);
}

/// A generator's data files, and its companions once more under their paths in the problem.
std::vector<NamedBlob> files_for_generator(const PreparedProblem& prepared, const Source& source) {
  std::vector<NamedBlob> files = data_files_of(prepared.problem, prepared.builder.plan(source));
  for (const fs::path& file : files.empty() ? std::vector<fs::path>() : source.companions) {
    const fs::path name = file.lexically_relative(prepared.problem.folder.lexically_normal());
    if (name.has_parent_path() && *name.begin() != "..") files.push_back({name, read_file(file)});
  }
  return files;
}

Generated collect(const Problem& problem, const GeneratorCall& call, const RunResult& run,
                  const Place& place) {
  const std::string name = call.source.path.filename();
  if (!call.output_choices.empty()) return {as_test_data(problem, chosen_file(call, run, place), name)};
  const fs::path answer_file = fs::path(call.output_file).replace_extension(".ans");
  if (!run.stray_file.empty() && run.stray_file != answer_file) {
    throw UserError(
        place, "the generator " + name + " printed nothing, but wrote the file " + run.stray_file,
        "have it write the input to " + (call.output_file.empty() ? "standard output" : call.output_file));
  }
  if (call.answers_on_errors) return {run.output, as_test_data(problem, Blob(run.errors), name)};
  Generated made{as_test_data(problem, run.output, name)};
  made.cleaned = made.input.view() != run.output.view();
  for (const NamedBlob& file : run.files) {
    if (file.name == answer_file) made.answer = as_test_data(problem, file.bytes, name);
  }
  return made;
}

}  // namespace

Generated run_generator(const PreparedProblem& prepared, const GeneratorCall& call, std::uint64_t seed,
                        const Place& place) {
  const std::string name = call.source.path.filename();
  if (join_fields(call.arguments).size() > kLongestArguments.count)
    throw UserError(place, "the arguments of " + name + " are longer than " + to_text(kLongestArguments));
  for (unsigned tried = 1;; ++tried, ++seed) {
    Job job = prepared.tool_job(call.source);
    job.output_file = call.output_file;
    for (std::string argument : call.arguments) {
      if (const std::size_t at = argument.find(kSeedMark); at != std::string::npos && !call.appends_seed)
        argument.replace(at, kSeedMark.size(), std::to_string(seed));
      job.add_arguments({argument});
    }
    if (call.appends_seed) job.add_arguments({std::to_string(seed)});
    RunRequest request = job.request(call.input_file.empty() ? Blob() : read_file(call.input_file));
    request.files = files_for_generator(prepared, call.source);
    request.own_errors = call.answers_on_errors;
    request.keep_files = !call.output_file.empty();
    const RunResult run = prepared.runtime.runner.run_fairly(request);
    if (run.machine_fault())
      throw std::runtime_error("the generator " + name + " " + describe(run, job.limits));
    if (run.succeeded()) return collect(prepared.problem, call, run, place);
    if (tried >= call.tries || run.timed_out()) {
      throw UserError(place,
                      "the generator " + name +
                          (call.appends_seed ? ", given the seed " + std::to_string(seed) + ", " : " ") +
                          describe_with_errors(run, job.limits));
    }
  }
}

}  // namespace gavel
