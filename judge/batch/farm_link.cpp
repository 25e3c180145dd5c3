#include "judge/batch/farm_link.hpp"

#include <utility>

#include "judge/farm/overview.hpp"

namespace gavel::batch {
namespace {

/// A purge looks at all the farm's files, so it is not done for each job.
constexpr std::size_t kPurgedAtOnce = 100;

}  // namespace

SubmissionResult FarmLink::grade(const PreparedProblem& prepared, const std::vector<Test>& tests,
                                 const Submission& submission, const farm::ProblemArguments& origin) {
  const std::vector<Submission> submissions{submission};
  farm::Client client(database_, prepared, tests, submissions);
  const std::uint64_t number = client.submit(origin, Reuse::no);
  SubmissionResult result = std::move(client.collect().front());
  std::unique_lock lock(mutex_);
  collected_.push_back(std::to_string(number));
  const bool is_due = collected_.size() >= kPurgedAtOnce;
  lock.unlock();
  if (is_due) purge();
  return result;
}

void FarmLink::purge() {
  std::unique_lock lock(mutex_);
  const Words batches = std::exchange(collected_, {});
  lock.unlock();
  // An empty list would stand for everyone's finished batches.
  if (!batches.empty()) farm::purge(database_, batches);
}

}  // namespace gavel::batch
