#include "judge/workflows/batch.hpp"

#include <algorithm>

#include "judge/cli/setup.hpp"
#include "judge/report/json_batch.hpp"

namespace gavel::cli {
namespace {

constexpr std::size_t kUsualFarmJobs = 64;

Status status_of_job(const batch::JobResult& job) {
  if (job.refused) return Status::usage;
  if (job.result.has_judge_error()) return Status::failure;
  return job.result.verdict == Verdict::AC ? Status::fine : Status::finding;
}

Status run_batch(const Arguments& arguments) {
  const Words& files = arguments.positional;
  if (files.size() > 1) wrong_usage(arguments, "name one file of jobs, or none for standard input");
  if (arguments.has("farm-jobs") && !arguments.has("farm"))
    wrong_usage(arguments, "--farm-jobs needs --farm");
  JobStreamOptions options{.overrides = overrides_of(arguments),
                           .all = arguments.has("all"),
                           .outputs = arguments.has("outputs"),
                           .farm = arguments.text("farm"),
                           .farm_jobs = arguments.integer("farm-jobs", 1, 1024).value_or(kUsualFarmJobs)};
  if (!files.empty() && files[0] != "-") options.file = files[0];
  CommandContext context(arguments);
  Status status = Status::fine;
  judge_job_stream(context.runtime, context.bar, options, [&](const batch::JobResult& job) {
    report::print(report::json(job));
    status = std::max(status, status_of_job(job));
  });
  return status;
}

}  // namespace

Command batch_command() {
  std::vector<Option> languages = options::languages();
  // Each job names its own.
  std::erase_if(languages, [](const Option& option) { return option.name == "language"; });
  return {"batch",
          "Judge a stream of jobs, with JSON Lines in and out",
          "jobs.jsonl",
          {"[FILE]"},
          options::all_of({{{"all", "", "also run the tests that can change no verdict or score"},
                            {"outputs", "", "put what the programs wrote into the results"},
                            {"farm", "URL", "run on the workers of this PostgreSQL database"},
                            {"farm-jobs", "N", "jobs on the farm at a time (default: 64)"}},
                           options::limits(),
                           languages,
                           options::running()}),
          run_batch};
}

}  // namespace gavel::cli
