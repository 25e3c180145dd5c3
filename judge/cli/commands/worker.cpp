#include "judge/farm/worker.hpp"

#include <sys/utsname.h>
#include <unistd.h>

#include "judge/cli/setup.hpp"
#include "judge/report/farm_views.hpp"

namespace gavel::cli {
namespace {

using namespace std::chrono_literals;

std::string default_name() {
  utsname machine{};
  ::uname(&machine);
  return machine.nodename + (":" + std::to_string(::getpid()));
}

Status run_worker(const Arguments& arguments) {
  const auto url = arguments.text("farm");
  if (!url || !arguments.positional.empty())
    wrong_usage(arguments, "name the farm with --farm, and nothing else");
  farm::WorkerOptions options{*url, arguments.text("name").value_or(default_name()), jobs(arguments),
                              parse_duration(arguments.text("lease").value_or("10s"), {"--lease"}),
                              arguments.has("no-sandbox") ? Sandbox::off : Sandbox::on};
  if (options.name.empty()) throw UserError({"--name"}, "a worker's name cannot be empty");
  if (options.lease < 500ms) throw UserError({"--lease"}, "a lease must last at least 500 ms");
  options.on_ready = [&] {
    report::print(report::safe_lines(options.name) + " is ready for " + counted(options.slots, "job") +
                  " at a time\n");
  };
  options.on_job = [](const farm::JobReport& job) { report::print(report::text(job)); };
  report::ProgressBar warnings;
  farm::work(options, warnings);
}

}  // namespace

Command worker_command() {
  return {"worker",
          "Judge the submissions that are sent to a farm",
          "--farm postgresql://gavel@db.example.org/contest",
          {"--farm URL"},
          {{"farm", "URL", "the farm's PostgreSQL database"},
           {"jobs", "N", "submissions at a time (default: the usable cores)"},
           {"name", "NAME", "what results call this worker (default: HOST:PID)"},
           {"lease", "TIME", "silent this long, it loses its jobs (default: 10s)"},
           {"no-sandbox", "", "run programs with all your own rights"}},
          run_worker};
}

}  // namespace gavel::cli
