// `gavel listen`. Each test starts its own, on a port of the loopback address that the system chooses.

#include <arpa/inet.h>
#include <sys/socket.h>

#include <csignal>
#include <optional>

#include "judge/system/files.hpp"
#include "tests/contestant/programs.hpp"
#include "tests/support/workspace.hpp"

namespace gavel::test {
namespace {

constexpr const char* kFromExtension =
    "Host: localhost:10043\r\nOrigin: chrome-extension://abcdefghijklmnop\r\nContent-Type: "
    "application/json\r\n";

/// A message with the members that the extension sends. Of two members with one name, the later counts.
std::string companion_message(const std::string& name, const std::string& changes = "") {
  return R"({"name":")" + name +
         R"(","group":"Judge - Round 1","url":"https://judge.example/1","interactive":false,
    "memoryLimit":256,"timeLimit":1500,"tests":[{"input":"1 2\n","output":"3\n"},{"input":"2 2\n","output":"4\n"}],
    "testType":"single","input":{"type":"stdin"},"output":{"type":"stdout"},
    "languages":{"java":{"mainClass":"Main","taskClass":"Task"}},"batch":{"id":"1-a","size":1})" +
         (changes.empty() ? "" : "," + changes) + "}";
}

class Listen : public Workspace {
 protected:
  ~Listen() override {
    if (!listener) return;
    ::kill(listener->pid, SIGTERM);
    listener->wait();
  }

  void listen(const Words& options = {}) {
    Words arguments{"listen", "--port", "0"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    const Running& started = listener.emplace(start_gavel(arguments));
    ASSERT_TRUE(eventually([&] { return read(started.err).find("Ctrl-C") != std::string::npos; }));
    port = std::stoi(read(started.err).substr(std::string("Listening on 127.0.0.1:").size()));
  }

  Descriptor connection() const {
    Descriptor socket(checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"));
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    checked(::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), "connect");
    return socket;
  }

  /// The status of the response.
  int send(const std::string& request) const {
    const Descriptor socket = connection();
    socket.write_all(request, "sending");
    return std::stoi(std::string(Blob::of(socket).view().substr(std::string("HTTP/1.1 ").size())));
  }

  int post(const std::string& body, const std::string& headers = kFromExtension) const {
    return send("POST / HTTP/1.1\r\n" + headers + "Content-Length: " + std::to_string(body.size()) +
                "\r\n\r\n" + body);
  }

  std::string names_in(const fs::path& place) const {
    std::string names;
    for (const fs::path& entry : glob(path(place), "*"))
      names += (names.empty() ? "" : " ") + entry.filename().string();
    return names;
  }

  std::optional<Running> listener;
  std::uint16_t port = 0;
};

TEST_F(Listen, AProblemBecomesAFolderThatJudgeReads) {
  listen();
  const Descriptor silent = connection();
  EXPECT_EQ(post(companion_message("A. Two Numbers")), 200);
  EXPECT_EQ(names_in("A-Two-Numbers"), "gavel.yaml sample-1.ans sample-1.in sample-2.ans sample-2.in");
  EXPECT_THAT(read("A-Two-Numbers/gavel.yaml"), HasSubstr("time_limit: 1500ms\nmemory_limit: 256MiB\n"));
  write("A-Two-Numbers/a.c", kAdds);
  const Outcome outcome = gavel({"judge", "A-Two-Numbers/a.c", "--json"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(outcome.json()["submissions"][0]["tests"].items().size(), 2U);
}

TEST_F(Listen, OnceWaitsForAWholeContestOfEveryKindOfProblem) {
  listen({"--once"});
  const std::string batch = R"("batch":{"id":"2-b","size":4},)";
  EXPECT_EQ(
      post(companion_message(
          "A - ファイル",
          batch +
              R"("input":{"type":"file","fileName":"cow.in"},"output":{"type":"file","fileName":"cow.out"})")),
      200);
  EXPECT_EQ(post(companion_message("B. Guess", batch + R"("interactive":true)")), 200);
  EXPECT_EQ(post(companion_message("C. Bare", batch + R"("tests":[],"timeLimit":null,"memoryLimit":null)")),
            200);
  EXPECT_EQ(
      post(companion_message("D. Cup",
                             batch + R"("testType":"multiNumber","input":{"type":"regex","pattern":"d.*"})"),
           "Host: localhost:10043\r\nOrigin: moz-extension://0-1\r\nContent-Type: application/json\r\n"),
      200);
  const Outcome outcome = listener.value().wait();
  listener.reset();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(names_in(""), "A-ファイル B-Guess C-Bare D-Cup");
  EXPECT_THAT(read("A-ファイル/gavel.yaml"), HasSubstr(R"(files: {input: "cow.in", output: "cow.out"})"));
  EXPECT_EQ(names_in("B-Guess"), "gavel.yaml sample-1.dialogue sample-2.dialogue");
  EXPECT_THAT(read("C-Bare/gavel.yaml"), Not(HasSubstr("limit")));
  EXPECT_THAT(outcome.out, HasSubstr("named by a pattern"));
}

TEST_F(Listen, NothingIsOverwrittenOrWrittenOutside) {
  listen();
  EXPECT_EQ(post(companion_message("A")), 200);
  write("A/gavel.yaml", read("A/gavel.yaml") + "checker: lines\n");
  EXPECT_EQ(post(companion_message("A")), 200);
  EXPECT_EQ(names_in(""), "A");
  EXPECT_EQ(post(companion_message("A", R"("tests":[{"input":"9\n","output":"9\n"}])")), 200);
  EXPECT_THAT(read("A/gavel.yaml"), HasSubstr("checker: lines"));
  EXPECT_EQ(read("A/sample-1.in") + read("A-2/sample-1.in"), "1 2\n9\n");

  fs::create_directory(top / "outside");
  fs::create_directory_symlink(top / "outside", path("link"));
  for (const char* name : {"link", "../outside/x", "..", "-rf\\u001b[2J"})
    EXPECT_EQ(post(companion_message(name)), 200);
  EXPECT_EQ(names_in(""), "A A-2 link link-2 outside-x problem rf-2J");
  EXPECT_TRUE(fs::is_empty(top / "outside"));
}

TEST_F(Listen, TextsOfAMessageNeverBecomeSettings) {
  listen();
  EXPECT_EQ(post(companion_message("A\\\"\\nchecker: x.py",
                                   R"("url":"u\nchecker: x.py","output":{"type":"file","fileName":"../x"})")),
            200);
  write("A-checker-x-py/a.c", kAdds);
  EXPECT_EQ(gavel({"judge", "A-checker-x-py/a.c"}).status, 0);
}

TEST_F(Listen, WhatAWebPageCouldSendIsRefused) {
  listen();
  const std::string body = companion_message("A");
  const std::string json = "Content-Type: application/json\r\n";
  EXPECT_EQ(post(body, "Host: localhost\r\nOrigin: https://page.example\r\n" + json), 403);
  EXPECT_EQ(post(body, "Host: localhost\r\nOrigin: null\r\n" + json), 403);
  EXPECT_EQ(post(body, "Host: localhost.page.example:10043\r\n" + json), 403);
  EXPECT_EQ(post(body, "Host: localhost\r\nContent-Type: text/plain; application/json\r\n"), 415);
  EXPECT_EQ(send("OPTIONS / HTTP/1.1\r\nHost: localhost\r\n\r\n"), 405);
  EXPECT_EQ(names_in(""), "");
}

TEST_F(Listen, ABadOrHugeMessageIsRefusedAndTheNextIsTaken) {
  listen();
  for (const std::string& body :
       {std::string("{"), std::string("[]"), std::string(100000, '['),
        companion_message("A", R"("tests":[7])"), companion_message("A", R"("timeLimit":"1s")"),
        companion_message("A", R"("memoryLimit":-1)")})
    EXPECT_EQ(post(body), 400) << body.substr(0, 80);
  const std::string start = std::string("POST / HTTP/1.1\r\n") + kFromExtension;
  EXPECT_EQ(send(start + "Content-Length: 99999999\r\n\r\n{"), 413);
  EXPECT_EQ(send(start + "Transfer-Encoding: chunked\r\n\r\nfffffff\r\n{"), 413);
  EXPECT_EQ(send("nonsense\r\n\r\n"), 400);
  EXPECT_EQ(names_in(""), "");
  EXPECT_EQ(post(companion_message("A")), 200);
  EXPECT_THAT(gavel({"listen", "--port", std::to_string(port)}).err, HasSubstr("is not free"));
}

}  // namespace
}  // namespace gavel::test
