#include "judge/report/farm_views.hpp"

#include <fmt/core.h>

#include "checkers/text.hpp"
#include "judge/report/json_values.hpp"
#include "judge/report/terminal.hpp"

namespace gavel::report {

std::string text(Queued queued) {
  return fmt::format(
      "Batch {} is on the farm. To collect it, run this command with --resume in place of --detach.\n",
      queued.batch);
}

std::string json(Queued queued) { return dump({{"batch", queued.batch}}); }

std::string text(const farm::Overview& overview) {
  Table batches;
  for (const farm::Overview::Batch& batch : overview.batches) {
    batches.add({{fmt::format("batch {}", batch.number)}, {batch.problem}, {batch.created}},
                with_commas(batch.finished) + " of " + counted(batch.jobs, "job") + " finished");
  }
  Table workers;
  for (const farm::Overview::Worker& worker : overview.workers)
    workers.add({{worker.name}}, fmt::format("{} of {} busy", worker.running, counted(worker.slots, "slot")));
  return (overview.purged ? fmt::format("Batches purged: {}\n", *overview.purged) : "") +
         fmt::format("Batches: {}\n{}Workers: {}\n{}", overview.batches.size(), batches.text(),
                     overview.workers.size(), workers.text());
}

std::string json(const farm::Overview& overview) {
  const auto of_batch = [](const farm::Overview::Batch& batch) -> Json {
    return {{"batch", batch.number},
            {"problem", batch.problem},
            {"created", batch.created},
            {"jobs", batch.jobs},
            {"finished", batch.finished}};
  };
  const auto of_worker = [](const farm::Overview::Worker& worker) -> Json {
    return {{"name", worker.name}, {"slots", worker.slots}, {"running", worker.running}};
  };
  return dump({{"purged", overview.purged.value_or(0)},
               {"batches", list(overview.batches, of_batch)},
               {"workers", list(overview.workers, of_worker)}});
}

std::string text(const farm::JobReport& job) {
  return fmt::format("batch {}, {}: {}{}\n", job.batch, printable(job.submission),
                     job.verdict ? tinted(name_of(*job.verdict), tone_of(*job.verdict)) : "stopped",
                     job.counted ? "" : ", too late to count");
}

}  // namespace gavel::report
