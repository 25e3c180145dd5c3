#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "judge/farm/database.hpp"
#include "judge/grading/prepared_problem.hpp"

namespace gavel::farm {

/// Files by their absolute paths on the client, with their hashes. A worker lays them out below a folder of
/// its cache, so paths from one to another keep working.
using Bundle = std::map<std::string, Hash>;

/// The name of a client's file in a bundle.
std::string bundle_name(const std::filesystem::path& file);

/// The files that a batch needs, on their way from the client to the database.
class Shipment {
 public:
  /// Each of these notes how to get the bytes again, and does not keep them.
  void add_file(const std::filesystem::path& file, Bundle& bundle);
  void add_test_file(const TestFile& file, const Cache& cache);
  Hash add_text(const std::string& text);

  Words hashes() const;

  /// Sends those that the database does not have yet.
  void upload(Database& database, Progress& progress) const;

 private:
  struct Item {
    std::uint64_t size = 0;
    std::function<Blob()> load;
  };
  std::map<Hash, Item> items_;
};

/// Brings files from the database into a worker's cache, each once. Safe for many threads.
class Depot {
 public:
  Depot(Database& database, Cache& cache) : database_(database), cache_(cache) {}

  /// Throws UserError if the database does not have the file.
  void fetch(const Hash& hash);
  Blob read(const Hash& hash);

  /// Returns the folder that stands for the client's root.
  std::filesystem::path lay_out(const Bundle& bundle);

 private:
  Database& database_;
  Cache& cache_;
  std::mutex fetching_;
};

}  // namespace gavel::farm
