#pragma once

#include <libpq-fe.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <iomanip>
#include <sstream>

#include "judge/system/descriptor.hpp"
#include "tests/batches/class_problem.hpp"

namespace gavel::test {

/// A PostgreSQL server of the test's own, on loopback, and workers that each have a cache of their own.
class Farm : public ClassProblem {
 protected:
  static constexpr const char* kPassword = "hush-hush";

  void SetUp() override {
    // The server may run as another user.
    fs::permissions(top, fs::perms::others_exec, fs::perm_options::add);
    fs::create_directory(top / "server");
    start_server();
  }

  void TearDown() override {
    while (!workers_.empty()) stop(workers_.begin()->first, SIGKILL);
    stop_server(SIGQUIT);
  }

  void start_server() {
    server_ = start({source_path("scripts/trial-postgres"), top / "server", port, kPassword});
    ASSERT_TRUE(eventually([&] { return PQping(url.c_str()) == PQPING_OK; })) << read(server_.err);
  }

  void stop_server(int signal) const {
    ::kill(server_.pid, signal);
    server_.wait();
  }

  /// The first value that a statement returns.
  std::string sql(const std::string& statement) const {
    const auto [value, error] = execute(statement);
    EXPECT_EQ(error, "");
    return value;
  }

  std::string error_of(const std::string& statement) const { return execute(statement).second; }

  /// Returns once the worker is ready.
  void start_worker(const std::string& name, const Words& options = {}) {
    Words command{"GAVEL_CACHE=" + (top / name).string(),
                  "setpriv",
                  "--pdeathsig",
                  "KILL",
                  launcher[0],
                  "worker",
                  "--farm",
                  url,
                  "--name",
                  name};
    command.insert(command.end(), options.begin(), options.end());
    workers_[name] = start(command);
    ASSERT_TRUE(says(name, "is ready")) << read(workers_[name].err);
  }

  /// A right solution that waits for `open_gate`, for 100 s at most. It keeps a worker on one job however
  /// fast or slow the machine is. It needs `kGatedLimit`, and a worker with no sandbox so that it can see the
  /// gate.
  std::string gated_solution() const {
    std::ostringstream wait;
    wait << "fclose(fopen(" << std::quoted(path("waiting").string()) << ", \"w\"));\n"
         << "for (int i = 0; i < 10000 && !fopen(" << std::quoted(path("gate").string()) << ", \"r\"); ++i)\n"
         << "  nanosleep(&(struct timespec){0, 10000000}, NULL);";
    return solution(wait.str());
  }
  static constexpr const char* kGatedLimit = "60s";

  /// Its leases do not run out during a test.
  void start_gated_worker(const std::string& name) {
    start_worker(name, {"--no-sandbox", "--jobs", "1", "--lease", "60min"});
  }
  bool is_at_gate() const {
    return eventually([&] { return fs::exists(path("waiting")); });
  }
  void open_gate() const { write("gate", ""); }

  /// All of a batch's results that must not depend on where it ran.
  static std::string essence(const Outcome& outcome) {
    std::string text = "status " + std::to_string(outcome.status);
    for (const Value& row : outcome.json()["submissions"].items()) {
      for (const char* key : {"path", "language", "verdict", "score", "message", "groups"})
        text += "\n" + row[key].dump();
      for (const Value& test : row["tests"].items())
        text += " " + test["name"].text() + " " + test["verdict"].text();
    }
    return text;
  }

  static std::string worker_of(const Outcome& outcome) {
    return outcome.json()["submissions"][0]["worker"].text();
  }

  bool says(const std::string& worker, const std::string& text) const {
    return eventually([&] { return read(workers_.at(worker).out).find(text) != std::string::npos; });
  }

  bool has_a_job(const std::string& worker) const {
    return eventually(
        [&] { return !sql("select id from gavel.jobs where worker = '" + worker + "'").empty(); });
  }

  void signal(const std::string& worker, int signal) const { ::kill(workers_.at(worker).pid, signal); }

  /// The worker and all that it has started, parents first.
  std::vector<pid_t> family_of(const std::string& worker) const {
    std::vector<pid_t> family{workers_.at(worker).pid};
    for (std::size_t parent = 0; parent < family.size(); ++parent) {
      std::istringstream children(run({"pgrep", "-P", std::to_string(family[parent])}).out);
      for (pid_t child = 0; children >> child;) family.push_back(child);
    }
    return family;
  }

  Outcome stop(const std::string& worker, int how) {
    signal(worker, how);
    return workers_.extract(worker).mapped().wait();
  }

  Running start_judging(Words arguments) const {
    arguments.insert(arguments.begin(), {"timeout", "300", launcher[0], "judge", "--json", "--farm", url});
    return start(arguments);
  }

  Outcome judge(const Words& arguments) const { return start_judging(arguments).wait(); }

  const std::string port = free_port();
  const std::string url = url_with(kPassword);

  std::string url_with(const std::string& password) const {
    return "postgresql://gavel:" + password + "@127.0.0.1:" + port + "/postgres";
  }

 private:
  /// Returns the first value and the error message.
  std::pair<std::string, std::string> execute(const std::string& statement) const {
    const std::unique_ptr<PGconn, decltype(&PQfinish)> session(PQconnectdb(url.c_str()), PQfinish);
    const std::unique_ptr<PGresult, decltype(&PQclear)> result(PQexec(session.get(), statement.c_str()),
                                                               PQclear);
    return {PQntuples(result.get()) == 0 ? "" : PQgetvalue(result.get(), 0, 0),
            PQerrorMessage(session.get())};
  }

  static std::string free_port() {
    const Descriptor probe(checked(::socket(AF_INET, SOCK_STREAM, 0), "socket"));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    checked(::bind(probe.get(), reinterpret_cast<sockaddr*>(&address), size), "bind");
    checked(::getsockname(probe.get(), reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
    return std::to_string(ntohs(address.sin_port));
  }

  Running server_;
  std::map<std::string, Running> workers_;
};

}  // namespace gavel::test
