#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "judge/farm/connection.hpp"
#include "judge/grading/progress.hpp"
#include "judge/system/units.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel::farm {

/// The farm's database, over one connection that any number of threads share. Once it has been reached, every
/// outage is waited out and the statement is sent again, so each must be safe to repeat.
class Database {
 public:
  enum class Role : bool { client, worker };

  /// Creates or upgrades the schema if need be. Throws UserError if the server cannot be reached within a few
  /// seconds, refuses the account, or has a later version of the schema. Outages are reported to `progress`.
  Database(std::string url, Progress& progress, Role role = Role::client);

  Rows query(const char* sql, const std::vector<Parameter>& parameters = {});

  /// Returns when a worker is notified of new jobs, or after `timeout`.
  void await_jobs(Duration timeout);

 private:
  void connect_first_time();
  void connect();
  /// It is empty if the database has no schema yet.
  std::string schema_version();
  /// Runs one of the installed SQL scripts and then defines the procedures, in one transaction.
  void change_schema(const std::string& script, const std::string& hint);
  void require_schema();
  template <typename Action>
  auto with_retries(Action action);

  const std::string url_;
  Progress& progress_;
  const Role role_;
  std::mutex mutex_;
  std::unique_ptr<Connection> connection_;
};

/// A list of numbers or hashes, as the text of an array parameter.
std::string array_of(const Words& items);

}  // namespace gavel::farm
