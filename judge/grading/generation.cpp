#include "judge/grading/generation.hpp"

#include "judge/system/fields.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

/// With the rest of a command, they must fit one message to the supervisor.
constexpr Bytes kLongestArguments = kib(64);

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
    RunRequest request = job.request({});
    request.keep_files = !call.output_file.empty();
    const RunResult run = prepared.runtime.runner.run(request);
    if (run.succeeded()) {
      Generated made{as_clean_text(run.output, name)};
      for (const NamedBlob& file : run.files) {
        if (file.name == fs::path(call.output_file).replace_extension(".ans"))
          made.answer = as_clean_text(file.bytes, name);
      }
      return made;
    }
    if (tried >= call.tries || run.timed_out()) {
      throw UserError(place,
                      "the generator " + name +
                          (call.appends_seed ? ", given the seed " + std::to_string(seed) + ", " : " ") +
                          describe_with_errors(run, job.limits));
    }
  }
}

}  // namespace gavel
