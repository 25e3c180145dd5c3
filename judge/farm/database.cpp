#include "judge/farm/database.hpp"

#include <poll.h>

#include <thread>

#include "judge/system/files.hpp"
#include "judge/system/module.hpp"

namespace gavel::farm {
namespace {

using namespace std::chrono_literals;

/// That of schema.sql. It covers the records in batch.hpp and the packed results too.
constexpr const char* kSchemaVersion = "1";

constexpr Duration kFirstContact = 3s;
constexpr Duration kFirstPause = 50ms;
constexpr Duration kLongestPause = 2s;

}  // namespace

Database::Database(std::string url, Progress& progress, Role role)
    : url_(std::move(url)), progress_(progress), role_(role) {
  if (!fs::exists(installed("libexec/gavel/postgres.so")))
    throw UserError({"--farm"}, "this Gavel was built without the farm", "build it with -DGAVEL_FARM=ON");
  reach();
  require_schema();
}

void Database::reach() {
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
  if (role_ == Role::worker) connection->run_script("listen gavel_jobs");
  connection_ = std::move(connection);
}

template <typename Action>
auto Database::persist(Action action) {
  const std::scoped_lock lock(mutex_);
  for (Duration pause = kFirstPause;; pause = std::min(2 * pause, kLongestPause)) {
    std::string cause;
    try {
      if (!connection_) connect();
      return action(*connection_);
    } catch (const Outage& outage) {
      cause = outage.what();
    } catch (const Refusal& refusal) {
      // After a restart, everyone comes back at once and may find no room.
      cause = refusal.what();
    }
    connection_.reset();
    if (pause == kFirstPause)
      progress_.warn({{}, "the farm's database is away (" + cause + ")", "waiting for it"});
    std::this_thread::sleep_for(pause);
  }
}

void Database::require_schema() {
  const auto exists = [&] {
    return !query("select 'yes' from pg_tables where schemaname = 'gavel' and tablename = 'version'").empty();
  };
  try {
    if (!exists()) {
      const std::string schema(read_file(installed("share/gavel/farm.sql")).view());
      persist([&](Connection& connection) { connection.run_script(schema); });
    }
  } catch (const std::runtime_error& error) {
    // Another may have been quicker.
    if (!exists())
      throw UserError({"--farm"}, error.what(), "the first use needs an account that may create a schema");
  }
  const std::string version = query("select max(version)::text from gavel.version").at(0).at(0);
  if (version != kSchemaVersion) {
    throw UserError(
        {"--farm"},
        "the farm has version " + version + " of the schema, and this Gavel needs " + kSchemaVersion,
        "use the same Gavel everywhere, or start afresh with 'drop schema gavel cascade'");
  }
}

Rows Database::query(const char* sql, const std::vector<Parameter>& parameters) {
  return persist([&](Connection& connection) { return connection.query(sql, parameters); });
}

void Database::await_jobs(Duration patience) {
  for (const Clock::time_point start = Clock::now(); since(start) < patience;) {
    pollfd socket{.events = POLLIN};
    const bool notified = persist([&](Connection& connection) {
      socket.fd = connection.socket();
      return connection.take_notifications();
    });
    if (notified) return;
    // In short turns, since another thread's query may take the notification off the socket.
    ::poll(&socket, 1, 100);
  }
}

std::string array_of(const Words& items) {
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : ",") + item;
  return "{" + text + "}";
}

}  // namespace gavel::farm
