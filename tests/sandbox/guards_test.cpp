// What a program cannot reach. Each guard is also seen to give way under --no-sandbox, so none passes by
// accident.

#include <arpa/inet.h>
#include <sys/un.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "judge/system/descriptor.hpp"
#include "tests/sandbox/machine.hpp"

namespace gavel::test {
namespace {

using namespace std::chrono_literals;

template <typename Address>
Descriptor listen_at(Address& address, int family) {
  Descriptor socket(checked(::socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"));
  socklen_t size = sizeof address;
  checked(::bind(socket.get(), reinterpret_cast<sockaddr*>(&address), size), "bind");
  checked(::getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
  checked(::listen(socket.get(), 8), "listen");
  return socket;
}

/// Processes, dead but unreaped ones too, whose command line holds `mark` or whose name is `mark`.
int processes_marked(const std::string& mark) {
  int count = 0;
  for (const fs::path& process : fs::directory_iterator("/proc")) {
    std::string name;
    std::string program;
    std::getline(std::ifstream(process / "comm"), name);
    std::getline(std::ifstream(process / "cmdline"), program, '\0');
    if (name == mark || program.starts_with(mark)) ++count;
  }
  return count;
}

template <typename Condition>
bool eventually(Condition condition) {
  for (int tries = 0; tries < 3000 && !condition(); ++tries) std::this_thread::sleep_for(10ms);
  return condition();
}

TEST_P(OnEveryMachine, AProgramReachesNothingOutside) {
  sockaddr_in loopback{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  const Descriptor server = listen_at(loopback, AF_INET);
  sockaddr_un local{AF_UNIX};
  (top / "socket").string().copy(local.sun_path, sizeof local.sun_path - 1);
  const Descriptor local_server = listen_at(local, AF_UNIX);
  Words neighbour_command = launcher;
  neighbour_command.back() = "sleep";
  neighbour_command.emplace_back("60");
  const Running neighbour = start(neighbour_command);
  const std::string pid = std::to_string(neighbour.pid);
  environment["HOME"] = path("home");
  environment["SECRET"] = "1";

  write("home/diary", "private");
  std::map<std::string, std::string> attempts{
      {"answer", "read " + path("tests/answer.ans").string()},
      {"home", "read " + path("home/diary").string()},
      {"list", "list " + folder.string()},
      {"create", "create " + path("new").string()},
      {"see-process", "read /proc/" + pid + "/cmdline"},
      {"loopback", "loopback " + std::to_string(ntohs(loopback.sin_port))},
      {"local-socket", "local-socket " + (top / "socket").string()},
      {"environment", "environment SECRET"}};
  for (const std::string kind :
       {"signal", "signal-on-input", "read-limits", "fork", "memory-file", "shared-memory"}) {
    attempts[kind] = kind + " " + pid;
  }
  const Words changes{
      "append", "truncate", "truncate-on-open", "truncate-without-access", "chmod", "chown", "utime",
      "unlink", "link",     "symlink"};
  for (const std::string& kind : changes) {
    write("victims/" + kind, "whole");
    attempts[kind] = kind + " " + path("victims/" + kind).string();
  }
  for (const auto& [name, input] : attempts) add_test(name, input, "denied");

  const auto sandboxed = judge_all("intruder.c");
  for (const std::string& kind : changes) EXPECT_EQ(read("victims/" + kind), "whole") << kind;
  const auto unguarded = judge_all("intruder.c", {"--no-sandbox"});
  for (const auto& [name, input] : attempts) {
    EXPECT_EQ(sandboxed.at(name)["verdict"].text(), "AC") << sandboxed.at(name).dump();
    EXPECT_THAT(unguarded.at(name)["message"].text(), HasSubstr("escaped")) << name;
  }
  ::kill(neighbour.pid, SIGKILL);
  neighbour.wait();
  EXPECT_TRUE(fs::is_empty(top / "tmp"));
}

TEST_P(OnEveryMachine, ACompilerCannotIncludeAnswersOrOtherSubmissions) {
  add_test("1", "0", "4242");
  const auto including = [](const std::string& file) {
    return "#include <stdio.h>\nint main(void) { printf(\"%d\",\n#include \"" + file + "\"\n); }\n";
  };
  write("handins/absolute.c", including(path("tests/1.ans")));
  write("handins/relative.c", including("../tests/1.ans"));
  write("handins/neighbour.c", including("zed/value.h"));
  write("handins/zed/value.h", "4242\n");
  write("handins/zed/own.c", including("value.h"));
  hand_over();
  const auto verdicts = [&](const Words& arguments) {
    std::string all;
    for (const Value& result : gavel(arguments).json()["submissions"].items())
      all += result["verdict"].text() + " ";
    return all;
  };
  EXPECT_EQ(verdicts({"judge", "tests", "handins/absolute.c", "--json", "--no-sandbox"}), "AC ");
  EXPECT_EQ(verdicts({"judge", "tests", "handins", "--json"}), "CE CE CE AC ");
  EXPECT_EQ(verdicts({"judge", "tests", "handins/absolute.c", "handins/relative.c", "--json"}), "CE CE ");
}

TEST_P(OnEveryMachine, NothingOutlivesAnInterruptedOrKilledGavel) {
  use_empty_cache();
  add_test("1", "sleep 50000", "done");
  add_test("2", "sleep 50000", "done");
  fs::copy_file(source_path("tests/sandbox/programs/behaviours.c"), path("behaviours.c"));
  hand_over();
  const std::string programs = top / "cache";
  for (const int signal : {SIGINT, SIGKILL}) {
    const Running judging =
        start_gavel({"judge", "tests", "behaviours.c", "--time-limit", "60s", "--jobs", "2"});
    EXPECT_TRUE(eventually([&] { return processes_marked(programs) == 2; }));
    ::kill(judging.pid, signal);
    EXPECT_EQ(judging.wait().status, 128 + signal);
    EXPECT_TRUE(eventually([&] { return processes_marked(programs) == 0 && fs::is_empty(top / "tmp"); }));
  }
  add_test("1", "sleep 0", "done");
  add_test("2", "sleep 0", "done");
  EXPECT_EQ(gavel({"judge", "tests", "behaviours.c"}).status, 0);
}

using Sandbox = MachineWorkspace;

TEST_F(Sandbox, APauseOfTheJudgeAndTheProgramIsNotIdling) {
  // Without the sandbox the program can stop its supervisor, as a frozen machine would, and wake it again.
  add_test("1", "", "done");
  write(
      "pauses.c",
      "#include <signal.h>\n#include <stdio.h>\n#include <unistd.h>\n"
      "int main(void) { kill(getppid(), SIGSTOP); usleep(1500000); kill(getppid(), SIGCONT); usleep(100000); "
      "puts(\"done\"); }");
  EXPECT_EQ(gavel({"judge", "tests", "pauses.c", "--no-sandbox", "--time-limit", "100ms"}).status, 0);
}

TEST_F(Sandbox, WithoutItChildrenAreStillCountedAndKilled) {
  const std::string mark = "orphan" + std::to_string(::getpid());
  environment["MARK"] = mark;
  add_test("child", "child-spins 3000", "done");
  add_test("orphan", "orphan 3000", "done");
  const auto results = judge_all("behaviours.c", {"--no-sandbox", "--time-limit", "300ms"});
  EXPECT_EQ(results.at("child")["verdict"].text(), "TLE");
  EXPECT_GT(results.at("child")["cpu_ms"].number(), 300);
  EXPECT_EQ(results.at("orphan")["verdict"].text(), "AC");
  EXPECT_EQ(processes_marked(mark), 0);
}

TEST_F(Sandbox, NamespacesAloneKeepFilesSafeWhereTheyWork) {
  move_to({"", {"no-landlock"}, ""});
  const Value layers = gavel({"doctor", "--json"}).json()["sandbox"];
  EXPECT_FALSE(layers["landlock"]["works"].is_true());
  add_test("answer", "read " + path("tests/answer.ans").string(), "denied");
  fs::copy_file(source_path("tests/sandbox/programs/intruder.c"), path("intruder.c"));
  // With neither layer, refusing is the right behaviour.
  EXPECT_EQ(gavel({"judge", "tests", "intruder.c"}).status, layers["namespaces"]["works"].is_true() ? 0 : 3);
}

TEST_F(Sandbox, GavelRefusesWhereTheGuaranteesCannotHold) {
  add_test("1", "sleep 0", "done");
  fs::copy_file(source_path("tests/sandbox/programs/behaviours.c"), path("behaviours.c"));
  const Words plain = launcher;
  for (const auto& [restrictions, cause] :
       {std::pair<Words, std::string>{{"no-namespaces", "no-landlock"}, "nor Landlock"},
        {{"no-seccomp"}, "seccomp does not work"}}) {
    launcher = plain;
    move_to({"", restrictions, ""});
    const Outcome refused = gavel({"judge", "tests", "behaviours.c"});
    EXPECT_EQ(refused.status, 3);
    EXPECT_THAT(refused.err, AllOf(HasSubstr(cause), HasSubstr("--no-sandbox")));
    EXPECT_EQ(gavel({"doctor"}).status, 3);
    EXPECT_EQ(gavel({"judge", "tests", "behaviours.c", "--no-sandbox"}).status, 0);
  }
}

}  // namespace
}  // namespace gavel::test
