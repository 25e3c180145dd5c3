#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "judge/farm/database.hpp"

namespace gavel::farm {

/// What is on a farm.
struct Overview {
  struct Batch {
    std::uint64_t number = 0;
    std::string problem;
    std::string created;
    std::size_t jobs = 0;  ///< It is 0 while the client is still sending files.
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

/// Deletes the batches with these numbers, finished or not. With no numbers it deletes all that are finished.
/// The files that only they needed go too. Returns how many batches it deleted.
std::size_t purge(Database& database, const Words& batches);

}  // namespace gavel::farm
