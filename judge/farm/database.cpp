#include "judge/farm/database.hpp"

#include <poll.h>

#include <thread>

#include "judge/system/files.hpp"
#include "judge/system/module.hpp"

namespace gavel::farm {
namespace {

using namespace std::chrono_literals;

/// The version in schema.sql. It covers the records of manifests, jobs and results too.
constexpr const char* kSchemaVersion = "2";

/// How long a server that has never been reached is waited for.
constexpr Duration kFirstContact = 3s;
constexpr Duration kFirstPause = 50ms;
constexpr Duration kLongestPause = 2s;

}  // namespace

Database::Database(std::string url, Progress& progress, Role role)
    : url_(std::move(url)), progress_(progress), role_(role) {
  if (!fs::exists(installed("libexec/gavel/postgres.so")))
    throw UserError({"--farm"}, "this Gavel was built without the farm", "build it with -DGAVEL_FARM=ON");
  connect_first_time();
  require_schema();
}

void Database::connect_first_time() {
  for (const Clock::time_point start = Clock::now(); !connection_;) {
    try {
      connect();
    } catch (const Refusal& refusal) {
      throw UserError({"--farm"}, refusal.what());
    } catch (const Outage& outage) {
      if (since(start) > kFirstContact) throw UserError({"--farm"}, outage.what());
      std::this_thread::sleep_for(200ms);
    }
  }
}

void Database::connect() {
  std::unique_ptr<Connection> connection(
      module_function<decltype(gavel_connect)>("postgres", "gavel_connect")(url_));
  connection->run_script(std::string("set gavel.version = ") + kSchemaVersion);
  if (role_ == Role::worker) connection->run_script("listen gavel_jobs");
  connection_ = std::move(connection);
}

template <typename Action>
auto Database::with_retries(Action action) {
  const std::scoped_lock lock(mutex_);
  for (Duration pause = kFirstPause;; pause = std::min(2 * pause, kLongestPause)) {
    std::string cause;
    try {
      if (!connection_) connect();
      return action(*connection_);
    } catch (const Outage& outage) {
      cause = outage.what();
    } catch (const Refusal& refusal) {
      // After a restart all workers reconnect at once, and the server may have no connection left.
      cause = refusal.what();
    }
    connection_.reset();
    if (pause == kFirstPause)
      progress_.warn({{}, "the farm's database is away (" + cause + ")", "waiting for it"});
    std::this_thread::sleep_for(pause);
  }
}

std::string Database::schema_version() {
  if (query("select 'yes' from pg_tables where schemaname = 'gavel' and tablename = 'version'").empty())
    return {};
  return query("select max(version)::text from gavel.version").at(0).at(0);
}

void Database::change_schema(const std::string& script, const std::string& hint) {
  std::string sql;
  for (const std::string& name : {script, std::string("procedures")})
    sql += read_file(installed("share/gavel/farm_" + name + ".sql")).view();
  try {
    with_retries([&](Connection& connection) { connection.run_script(sql); });
  } catch (const std::runtime_error& error) {
    // Another Gavel may have made the same change first.
    if (schema_version() != kSchemaVersion) throw UserError({"--farm"}, error.what(), hint);
  }
}

void Database::require_schema() {
  const std::string version = schema_version();
  if (version.empty())
    return change_schema("schema", "the first use needs an account that may create a schema");
  if (version == "1") {
    change_schema("upgrade_from_1", "upgrading the farm needs the account that owns the schema 'gavel'");
    return progress_.warn({{},
                           "the farm's schema has been upgraded from version 1, with all its batches",
                           "workers and clients of the earlier Gavel can no longer use it"});
  }
  if (version != kSchemaVersion) {
    throw UserError(
        {"--farm"},
        "the farm has version " + version + " of the schema, and this Gavel needs " + kSchemaVersion,
        "use the same Gavel everywhere");
  }
}

Rows Database::query(const char* sql, const std::vector<Parameter>& parameters) {
  return with_retries([&](Connection& connection) { return connection.query(sql, parameters); });
}

void Database::await_jobs(Duration timeout) {
  for (const Clock::time_point start = Clock::now(); since(start) < timeout;) {
    pollfd socket{.events = POLLIN};
    const bool notified = with_retries([&](Connection& connection) {
      socket.fd = connection.socket();
      return connection.take_notifications();
    });
    if (notified) return;
    // The wait is short, since another thread's query may take the notification off the socket.
    ::poll(&socket, 1, 100);
  }
}

std::string array_of(const Words& items) {
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : ",") + item;
  return "{" + text + "}";
}

}  // namespace gavel::farm
