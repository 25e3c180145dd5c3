// gavel-supervisor: starts programs for Gavel, one at a time, inside the sandbox, and measures them.
// It is small and has one thread because a child's peak memory starts from that of its parent.
// Its standard input is a socket; judge/run/protocol.hpp says what goes over it.

#include <fcntl.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <list>

#include "judge/run/protocol.hpp"
#include "judge/run/supervisor/landlock.hpp"
#include "judge/run/supervisor/namespaces.hpp"
#include "judge/run/supervisor/syscall_filter.hpp"
#include "judge/run/supervisor/watch.hpp"

namespace gavel::supervisor {
namespace {

using protocol::Kind;

/// Views are kept because a solution, its checker and a reference take turns.
constexpr std::size_t kKeptViews = 8;

void add_unless_set(protocol::Texts& environment, std::string_view entry) {
  const std::string_view name = entry.substr(0, entry.find('=') + 1);
  if (std::ranges::none_of(environment, [&](const std::string& set) { return set.starts_with(name); })) {
    environment.emplace_back(entry);
  }
}

class Server {
 public:
  Server(const Descriptor& socket, Layers layers) : socket_(socket), layers_(layers) {}

  void serve() {
    for (protocol::Message message; protocol::receive(socket_, message);) {
      if (message.kind != Kind::order) continue;
      try {
        carry_out(message);
      } catch (const std::exception& error) {
        protocol::send(socket_, Kind::failure, error.what());
      }
    }
  }

 private:
  View& view_of(const protocol::Texts& readable) {
    // The last folder is emptied only now, since Gavel reads a program's files after its report.
    if (!views_.empty()) views_.front().empty_work();
    const auto known = std::ranges::find(views_, readable, &View::readable);
    if (known != views_.end()) {
      views_.splice(views_.begin(), views_, known);
    } else {
      if (views_.size() == kKeptViews) views_.pop_back();
      views_.emplace_front(readable, layers_.namespaces);
    }
    return views_.front();
  }

  void carry_out(protocol::Message& message) {
    const auto order = message.as<protocol::Order>();
    View& view = view_of(message.lists.at(2));
    const Bytes room = order.limits.folder + order.limits.output;
    view.limit_work(room + order.given);
    if (order.wants_folder) {
      protocol::send(socket_, Kind::folder, {}, {}, {&view.work(), 1});
      protocol::Message answer;
      if (!protocol::receive(socket_, answer) || answer.kind != Kind::go) return;
    }

    ErrorLog errors;
    Launch launch{std::move(message.lists[0]), std::move(message.lists[1]), {}, order.limits, room};
    for (const char* name : {"HOME=", "TMPDIR="}) launch.environment.push_back(name + view.work_name());
    // Without the sandbox a program sees the user's environment too, behind what Gavel sets.
    for (char** entry = environ; !layers_.seccomp && *entry != nullptr; ++entry)
      add_unless_set(launch.environment, *entry);
    for (const Descriptor& given : message.descriptors) launch.descriptors.push_back(given.get());
    launch.descriptors.insert(launch.descriptors.begin() + 2, errors.writer());
    if (order.merge_output) launch.descriptors[1] = errors.writer();

    const Usage usage =
        run_and_watch(launch, std::move(message.descriptors.at(1)), view, layers_, errors, socket_);
    protocol::send(socket_, Kind::report, protocol::bytes_of(usage), {{errors.text()}}, {&view.work(), 1});
    message.descriptors.clear();
  }

  const Descriptor& socket_;
  Layers layers_;
  std::list<View> views_;
};

/// Root's programs get no more power than anyone else's.
void drop_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> none{};
  checked(::syscall(SYS_capset, &header, none.data()), "capset");
}

template <typename Step>
std::string failure_of(Step step) {
  try {
    step();
    return {};
  } catch (const std::exception& error) {
    return error.what();
  }
}

/// Adds the remaining layers, says which work, and serves. `no_namespaces` is empty inside them.
void serve_sandboxed(const Descriptor& socket, bool many_processes, const std::string& no_namespaces) {
  Layers layers;
  layers.namespaces = no_namespaces.empty();
  layers.many_processes = many_processes;
  if (!layers.namespaces) drop_capabilities();
  checked(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl");
  const std::string no_landlock = failure_of([&] { layers.landlock_abi = probe_landlock(); });
  const std::string no_seccomp = failure_of([&] {
    layers.filter_key = load_syscall_filter({layers.namespaces, many_processes});
  });
  layers.seccomp = no_seccomp.empty();
  protocol::send(socket, Kind::hello, protocol::bytes_of(protocol::Hello{layers.landlock_abi}),
                 {{no_namespaces, no_landlock, no_seccomp}});
  Server(socket, layers).serve();
}

/// Sheds what Gavel's own caller passed down, and leaves the terminal's session: on Ctrl-C it is Gavel that
/// dies, and the supervisor, seeing its socket close, cleans up.
void start_afresh() {
  ::close_range(3, ~0U, 0);
  ::setsid();
  ::umask(022);
  checked(::chdir("/"), "chdir");
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  checked(::prctl(PR_SET_CHILD_SUBREAPER, 1), "prctl");
}

void run(std::string_view mode) {
  start_afresh();
  const Descriptor socket(STDIN_FILENO);
  if (mode == protocol::kNoSandbox) {
    protocol::send(socket, Kind::hello, {}, {{"", "", ""}});
    Server(socket, {.many_processes = true}).serve();
    return;
  }
  const bool many_processes = mode == protocol::kManyProcesses;
  const auto refusal = serve_in_namespaces([&] { serve_sandboxed(socket, many_processes, ""); });
  if (refusal) serve_sandboxed(socket, many_processes, *refusal);
}

}  // namespace
}  // namespace gavel::supervisor

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::runtime_error("this program is started by gavel");
    gavel::supervisor::run(argv[1]);
    return 0;
  } catch (const std::system_error& error) {
    if (error.code().value() != EPIPE) std::fprintf(stderr, "gavel-supervisor: %s\n", error.what());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gavel-supervisor: %s\n", error.what());
  }
  return 1;
}
