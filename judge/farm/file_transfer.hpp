#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "judge/farm/database.hpp"
#include "judge/grading/prepared_problem.hpp"

namespace gavel::farm {

/// Files by their absolute paths on the client, with their hashes. A worker lays them out below a folder of
/// its cache, so paths from one to another keep working.
using FileList = std::map<std::string, Hash>;

/// The name of a client's file in a FileList: its absolute path in normal form.
std::string client_path(const std::filesystem::path& file);

/// Collects the files that a batch needs, and sends them to the database.
class FileSender {
 public:
  /// Files are not kept in memory. They are read again if the database turns out to lack them.
  void add_file(const std::filesystem::path& file, FileList& list);
  void add_test_file(const TestFile& file, const Cache& cache);
  Hash add_text(const std::string& text);

  Words hashes() const;

  /// Sends the files that the database does not have yet.
  void upload(Database& database, Progress& progress) const;

 private:
  struct Item {
    std::uint64_t size = 0;
    std::function<Blob()> load;
  };
  std::map<Hash, Item> items_;
};

/// Brings files from the database into the cache, each once. Safe for many threads.
class FileFetcher {
 public:
  FileFetcher(Database& database, Cache& cache) : database_(database), cache_(cache) {}

  /// Throws UserError if the database does not have the file.
  void fetch(const Hash& hash);
  Blob read(const Hash& hash);

  /// Puts the files below a folder of the cache, and returns that folder, which stands for the client's root.
  std::filesystem::path lay_out(const FileList& list);

 private:
  Database& database_;
  Cache& cache_;
  std::mutex fetching_;
};

}  // namespace gavel::farm
