// The one file that uses libpq.

#include <arpa/inet.h>
#include <libpq-fe.h>

#include <algorithm>
#include <array>
#include <memory>
#include <string_view>

#include "checkers/diagnostic.hpp"
#include "judge/farm/connection.hpp"

namespace gavel::farm {
namespace {

using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

std::string first_line(std::string_view message) {
  return std::string(message.substr(0, message.find('\n')));
}

/// Refuses a malformed URL before libpq can put the password in a message. Its parser quotes the whole URL,
/// and a stray '@' or '/' moves a part of the password into the host or the port, which other messages quote.
void check_url(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  bool sound = options != nullptr;
  for (const PQconninfoOption* option = options.get(); sound && option->keyword != nullptr; ++option) {
    const std::string_view key = option->keyword;
    if (option->val != nullptr && (key == "host" || key == "port" || key == "dbname"))
      sound = std::string_view(option->val).find('@') == std::string_view::npos;
  }
  if (sound) return;
  throw UserError(
      {"--farm"}, "this is not a PostgreSQL URL",
      "write postgresql://USER:PASSWORD@HOST/DATABASE, with %40 for an '@' in the password, %2F for "
      "a '/' and %25 for a '%'");
}

/// PostgreSQL's binary form of a `bytea[]`.
std::string array_of(const Binaries& items) {
  constexpr std::size_t kByteaType = 17;
  std::string array;
  const auto add = [&](std::size_t number) {
    const std::uint32_t word = htonl(number);
    array.append(reinterpret_cast<const char*>(&word), sizeof word);
  };
  // Dimensions, flags and type; then the length and the first index of the one dimension.
  for (const std::size_t number : std::array<std::size_t, 5>{1, 0, kByteaType, items.size(), 1}) add(number);
  for (const std::string& item : items) {
    add(item.size());
    array += item;
  }
  return array;
}

class LibpqConnection : public Connection {
 public:
  explicit LibpqConnection(const std::string& url) {
    check_url(url);
    // The URL comes last, so that it may override the others. The timeouts turn a silent network into an
    // outage.
    constexpr std::array<const char*, 7> keys{"fallback_application_name", "client_encoding",
                                              "connect_timeout",           "keepalives_idle",
                                              "tcp_user_timeout",          "dbname"};
    const std::array<const char*, 7> values{"gavel", "UTF8", "10", "15", "30000", url.c_str()};
    const bool up = PQpingParams(keys.data(), values.data(), 1) == PQPING_OK;
    session_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
    if (PQstatus(session_.get()) != CONNECTION_OK) {
      if (up) throw Refusal(last_error());
      throw Outage(last_error());
    }
    PQsetNoticeProcessor(
        session_.get(), [](void* /*context*/, const char* /*notice*/) {}, nullptr);
  }

  Rows query(const char* sql, const std::vector<Parameter>& parameters) override {
    std::vector<std::string> arrays(parameters.size());
    std::vector<const char*> values;
    std::vector<int> sizes;
    std::vector<int> binary;
    for (const Parameter& parameter : parameters) {
      const std::string* bytes = std::get_if<std::string>(&parameter);
      binary.push_back(bytes == nullptr ? 1 : 0);
      if (const auto* one = std::get_if<Binary>(&parameter)) bytes = &one->bytes;
      if (const auto* many = std::get_if<Binaries>(&parameter))
        bytes = &(arrays[values.size()] = array_of(*many));
      values.push_back(bytes->c_str());
      sizes.push_back(static_cast<int>(bytes->size()));
    }
    const Result result = require(PQexecParams(session_.get(), sql, static_cast<int>(values.size()), nullptr,
                                               values.data(), sizes.data(), binary.data(), 1));
    Rows rows(PQntuples(result.get()));
    for (int row = 0; row < PQntuples(result.get()); ++row) {
      for (int column = 0; column < PQnfields(result.get()); ++column)
        rows[row].emplace_back(PQgetvalue(result.get(), row, column), PQgetlength(result.get(), row, column));
    }
    return rows;
  }

  void run_script(const std::string& sql) override { require(PQexec(session_.get(), sql.c_str())); }

  bool take_notifications() override {
    if (PQconsumeInput(session_.get()) == 0) throw Outage(last_error());
    bool any = false;
    for (PGnotify* notification = nullptr; (notification = PQnotifies(session_.get())) != nullptr; any = true)
      PQfreemem(notification);
    return any;
  }

  int socket() const override { return PQsocket(session_.get()); }

 private:
  std::string last_error() const { return first_line(PQerrorMessage(session_.get())); }

  Result require(PGresult* returned) const {
    Result result(returned, PQclear);
    const ExecStatusType status = PQresultStatus(returned);
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) return result;
    const char* state = PQresultErrorField(returned, PG_DIAG_SQLSTATE);
    // These states pass: a lost connection, an undone transaction, and a server that stops or is a standby.
    constexpr std::array passing{"08", "40", "57P", "25006"};
    if (state == nullptr || PQstatus(session_.get()) != CONNECTION_OK ||
        std::ranges::any_of(passing,
                            [&](const char* kind) { return std::string_view(state).starts_with(kind); })) {
      throw Outage(last_error());
    }
    throw std::runtime_error("the farm's database says " + last_error());
  }

  std::unique_ptr<PGconn, decltype(&PQfinish)> session_{nullptr, PQfinish};
};

}  // namespace

Connection* gavel_connect(const std::string& url) { return new LibpqConnection(url); }

}  // namespace gavel::farm
