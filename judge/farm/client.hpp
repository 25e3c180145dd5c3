#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/farm/batch.hpp"

namespace gavel::farm {

/// How a worker is to open the problem as the client did.
struct Origin {
  std::filesystem::path folder;  ///< Empty if the options alone describe the problem.
  Overrides overrides;
  std::vector<std::filesystem::path> left_out;  ///< What may lie in the folder without being part of it.
};

/// `grade`, done by a farm's workers: one job for each submission.
class Client {
 public:
  /// All of these must outlive the client.
  Client(Database& database, const PreparedProblem& prepared, const std::vector<Test>& tests,
         const std::vector<Submission>& submissions);

  /// Queues the batch and returns its number. With `reuse`, the latest batch that asked the same stands for
  /// it.
  std::uint64_t submit(const Origin& origin, Reuse reuse);

  /// Waits for the results.
  std::vector<SubmissionResult> collect();

 private:
  Manifest manifest(const Origin& origin);
  std::optional<Parcel> parcel(const Submission& submission);
  void note_workers(bool any);
  void wait();
  SubmissionResult grade_here(const Submission& submission);
  SubmissionResult failure(const std::string& cause);

  Database& database_;
  const PreparedProblem& prepared_;
  const std::vector<Test>& tests_;
  const std::vector<Submission>& submissions_;
  Shipment shipment_;
  std::string batch_;
  std::vector<std::size_t> sent_;  ///< For each job, the index of its submission.
  bool had_workers_ = true;
};

/// What is on a farm.
struct Overview {
  struct Batch {
    std::uint64_t number = 0;
    std::string problem;
    std::string created;
    std::size_t jobs = 0;  ///< 0 while its files are on their way.
    std::size_t finished = 0;
  };
  struct Worker {
    std::string name;
    std::size_t slots = 0;
    std::size_t running = 0;
  };

  std::vector<Batch> batches;
  std::vector<Worker> workers;
  std::optional<std::size_t> purged;  ///< How many batches have just been deleted.
};

Overview overview(Database& database);

/// Deletes the batches with these numbers, finished or not, or given none all that are finished; and the
/// files that only they needed. Returns how many there were.
std::size_t purge(Database& database, const Words& batches);

}  // namespace gavel::farm
