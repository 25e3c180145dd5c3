#include "judge/cli/setup.hpp"
#include "judge/report/farm_views.hpp"

namespace gavel::cli {
namespace {

Status run_farm(const Arguments& arguments) {
  const auto url = arguments.text("farm");
  if (!url || !arguments.positional.empty())
    wrong_usage(arguments, "name the farm with --farm, and nothing else");
  const auto cancelled = arguments.integer("cancel", 1, INT64_MAX);
  report::ProgressBar warnings;
  farm::Database database(*url, warnings);
  std::optional<std::size_t> purged;
  if (cancelled) purged = farm::purge(database, {std::to_string(*cancelled)});
  if (purged == 0) throw UserError({"--cancel"}, "there is no batch " + std::to_string(*cancelled));
  if (arguments.has("purge")) purged = purged.value_or(0) + farm::purge(database, {});
  farm::Overview overview = farm::overview(database);
  overview.purged = purged;
  report::print(arguments.has("json") ? report::json(overview) : report::text(overview));
  return Status::fine;
}

}  // namespace

Command farm_command() {
  return {"farm",
          "List a farm's batches and workers, and delete batches",
          "--farm postgresql://gavel@db.example.org/contest --purge",
          {"--farm URL"},
          {{"farm", "URL", "the farm's PostgreSQL database"},
           {"purge", "", "delete the finished batches and their files"},
           {"cancel", "N", "delete batch N, finished or not"},
           {"json", "", "print one JSON object"}},
          run_farm};
}

}  // namespace gavel::cli
