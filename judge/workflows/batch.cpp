#include "judge/workflows/batch.hpp"

#include <fcntl.h>

#include <cstring>
#include <mutex>
#include <set>

#include "judge/batch/job_judge.hpp"

namespace gavel {
namespace {

/// Passes on each warning once, since a thousand jobs may have the same cause for one.
class DistinctWarnings final : public Progress {
 public:
  explicit DistinctWarnings(Progress& shared) : shared_(shared) {}

  void begin(const std::string& /*stage*/, std::size_t /*steps*/) override {}
  void advance(std::size_t /*steps*/) override {}
  void warn(const Diagnostic& warning) override {
    const std::scoped_lock lock(mutex_);
    if (given_.size() == kMostRemembered) given_.clear();
    if (given_.insert(hash_of(warning.text())).second) shared_.warn(warning);
  }

 private:
  static constexpr std::size_t kMostRemembered = 10'000;

  Progress& shared_;
  std::mutex mutex_;
  std::set<Hash> given_;
};

Descriptor open_jobs(const std::optional<std::filesystem::path>& file) {
  if (!file) return Descriptor(checked(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "reading standard input"));
  if (std::error_code unreachable; std::filesystem::is_directory(*file, unreachable))
    throw UserError({*file}, "this is a folder, and not a file of jobs");
  Descriptor opened(::open(file->c_str(), O_RDONLY | O_CLOEXEC));
  if (!opened) throw UserError({*file}, std::string("cannot read it: ") + std::strerror(errno));
  return opened;
}

}  // namespace

void judge_job_stream(Runtime& runtime, Progress& progress, const JobStreamOptions& options,
                      const std::function<void(const batch::JobResult&)>& on_result) {
  batch::LineReader reader(open_jobs(options.file), batch::kLongestLine);
  DistinctWarnings warnings(progress);
  std::optional<batch::FarmLink> farm;
  if (options.farm) farm.emplace(*options.farm, warnings);
  batch::JobJudge judge(
      runtime, warnings,
      {options.file.value_or("standard input"), options.overrides, options.all, options.outputs},
      farm ? &*farm : nullptr);
  // Threads that only wait for a farm take none of this machine's cores.
  CorePool waiting(options.farm_jobs);
  CorePool& threads = farm ? waiting : runtime.cores;

  std::mutex reading;
  const auto next_line = [&] {
    if (const std::unique_lock lock(reading, std::try_to_lock); lock && reader.has_input())
      return reader.next();
    // A client that sends one job at a time gets all the cores for that job's tests.
    std::optional<batch::Line> line;
    threads.lend_while([&] {
      const std::scoped_lock lock(reading);
      line = reader.next();
    });
    return line;
  };
  std::mutex handing_over;
  bool had_jobs = false;
  threads.for_each(threads.size(), [&](std::size_t /*thread*/) {
    try {
      while (std::optional<batch::Line> line = next_line()) {
        const batch::JobResult result = judge.judge(std::move(*line));
        const std::scoped_lock lock(handing_over);
        had_jobs = true;
        on_result(result);
      }
    } catch (...) {
      reader.stop();
      throw;
    }
  });
  if (farm) farm->purge();
  if (!had_jobs && options.file) progress.warn({{*options.file}, "there is no job in it"});
}

}  // namespace gavel
