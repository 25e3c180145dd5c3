#pragma once

#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace gavel::farm {

/// Binary is sent as a `bytea` and Binaries as a `bytea[]`. Any other parameter is given as its text.
struct Binary {
  std::string bytes;
};
using Binaries = std::vector<std::string>;
using Parameter = std::variant<std::string, Binary, Binaries>;

/// A query must return `text` and `bytea` only. A null comes back as an empty text.
using Rows = std::vector<std::vector<std::string>>;

/// A failure that goes away by itself: the server is down or out of reach, or it undid a statement.
class Outage : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The server is up, and does not accept the connection.
class Refusal : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A session with PostgreSQL, for one thread at a time. No message holds the URL or its password.
class Connection {
 public:
  virtual ~Connection() = default;

  virtual Rows query(const char* sql, const std::vector<Parameter>& parameters) = 0;
  /// Runs several statements as one transaction.
  virtual void run_script(const std::string& sql) = 0;

  /// Whether a notification has come since the last call. It does not wait.
  virtual bool take_notifications() = 0;
  virtual int socket() const = 0;
};

/// What the module "postgres" exports. The caller owns the connection. A malformed URL is a UserError.
extern "C" Connection* gavel_connect(const std::string& url);

}  // namespace gavel::farm
