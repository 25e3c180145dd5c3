// gavel-supervisor: starts programs for Gavel, one at a time, inside the sandbox, and measures them.
// It is small and has one thread because a child's peak memory starts from that of its parent.
// Its standard input is a socket; judge/run/supervisor_messages.hpp says what goes over it.

#include <fcntl.h>
#include <linux/capability.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <list>

#include "judge/run/inherited_limits.hpp"
#include "judge/run/supervisor/fork_servers.hpp"
#include "judge/run/supervisor/landlock.hpp"
#include "judge/run/supervisor/namespaces.hpp"
#include "judge/run/supervisor/syscall_filter.hpp"
#include "judge/run/supervisor/watch.hpp"
#include "judge/run/supervisor_messages.hpp"

namespace gavel::supervisor {
namespace {

using messages::Kind;

/// Views are kept because a solution, its checker and a reference take turns.
constexpr std::size_t kKeptViews = 8;

void add_unless_set(messages::Texts& environment, std::string_view entry) {
  const std::string_view name = entry.substr(0, entry.find('=') + 1);
  if (std::ranges::none_of(environment, [&](const std::string& set) { return set.starts_with(name); })) {
    environment.emplace_back(entry);
  }
}

Bytes size_of(const Descriptor& file) {
  struct stat status {};
  checked(::fstat(file.get(), &status), "fstat");
  return {static_cast<std::uint64_t>(status.st_size)};
}

class Server {
 public:
  Server(Context context, PidCounter pids) : context_(std::move(context)), pids_(std::move(pids)) {}

  void serve() {
    for (messages::Message message; messages::receive(context_.socket, message);) {
      // The last folder is cleared only now, since Gavel reads a program's files after its report.
      if (message.kind != Kind::stop && !views_.empty()) views_.front().work().clear();
      if (message.kind != Kind::order) continue;
      try {
        carry_out(message);
      } catch (const std::exception& error) {
        send(Kind::failure, error.what());
      }
    }
  }

  void send(Kind kind, std::string_view fixed, const std::vector<messages::Texts>& lists = {},
            std::span<const Descriptor> descriptors = {}) const {
    messages::send(context_.socket, kind, fixed, lists, descriptors, context_.layers.filter_key);
  }

 private:
  View& view_of(const messages::Texts& readable, const std::string& own_folder) {
    const auto known = std::ranges::find(views_, readable, &View::readable);
    if (known != views_.end()) {
      views_.splice(views_.begin(), views_, known);
      if (!known->outdated(false)) return *known;
      views_.pop_front();
    }
    if (views_.size() == kKeptViews) views_.pop_back();
    return views_.emplace_front(readable, own_folder, context_.layers);
  }

  /// Measuring a program can take memory, and the next program's peak would start from the supervisor's.
  void reset_own_peak_memory() const {
    ::malloc_trim(0);
    if (peak_setting_) peak_setting_.write_all("5", "resetting the peak of memory");
  }

  /// Null if the order asks for an ordinary start.
  ForkServer* fork_server_for(const messages::Message& message, const messages::Order& order) {
    if (order.interpreter_words == 0 || !context_.layers.fork_servers) return nullptr;
    const messages::Texts& arguments = message.lists.at(0);
    const std::filesystem::path own_folder = message.lists.at(3).at(0);
    ServerRecipe recipe{{arguments.begin(), arguments.begin() + order.interpreter_words},
                        message.lists.at(1),
                        message.lists.at(2),
                        message.lists.at(4),
                        order.limits.memory,
                        own_folder.parent_path(),
                        message.lists.at(5).at(0)};
    std::erase(recipe.readable, own_folder.native());
    return &fork_servers_.find_or_start(std::move(recipe), context_);
  }

  void carry_out(messages::Message& message) {
    const auto order = message.as<messages::Order>();
    View& view = view_of(message.lists.at(2), message.lists.at(3).at(0));
    view.work().prepare(order.limits.writable() + order.given);
    const std::span folder(&view.work().handle(), 1);
    if (order.wants_folder) {
      send(Kind::folder, {}, {}, folder);
      messages::Message answer;
      if (!messages::receive(context_.socket, answer) || answer.kind != Kind::go) return;
    }

    ForkServer* const server = fork_server_for(message, order);
    ErrorLog errors;
    Launch launch{std::move(message.lists[0]),
                  std::move(message.lists[1]),
                  {},
                  order.limits,
                  order.given,
                  order.given + order.output_in_folder,
                  order.probe_stack};
    add_work_variables(launch.environment, view);
    for (std::string& argument : launch.arguments) {
      if (argument.starts_with(kWorkingFolderMark))
        argument.replace(0, kWorkingFolderMark.size(), view.work_name());
    }
    // Without the sandbox a program sees the user's environment too, behind what Gavel sets.
    for (char** entry = environ; !context_.layers.seccomp && *entry != nullptr; ++entry)
      add_unless_set(launch.environment, *entry);
    for (const Descriptor& given : message.descriptors) {
      launch.descriptors.push_back(given.get());
      launch.input_size = launch.input_size + size_of(given);
    }
    if (!order.own_errors) launch.descriptors.insert(launch.descriptors.begin() + 2, errors.writer());
    if (order.merge_output) launch.descriptors[1] = errors.writer();

    reset_own_peak_memory();
    pids_.scramble();
    const auto start = [&] {
      std::optional<Child> forked = server != nullptr ? server->fork(launch, view) : std::nullopt;
      return forked ? std::move(*forked) : spawn(launch, view, context_.layers);
    };
    const messages::Report report =
        run_and_watch(start, launch, std::move(message.descriptors.at(1)), view, errors, context_);
    send(Kind::report, messages::bytes_of(report), {{errors.text()}}, folder);
    message.descriptors.clear();
    if (report.symptoms.files_vanished) views_.pop_front();
  }

  Context context_;
  PidCounter pids_;
  Descriptor peak_setting_{::open("/proc/self/clear_refs", O_WRONLY | O_CLOEXEC)};
  std::list<View> views_;
  ForkServers fork_servers_;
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
void serve_sandboxed(const Descriptor& socket, std::string_view mode, const std::string& no_namespaces,
                     PidCounter pids) {
  Layers layers;
  layers.namespaces = no_namespaces.empty();
  layers.many_processes = mode == messages::kManyProcesses;
  layers.fork_servers = mode == messages::kForking;
  if (!layers.namespaces) drop_capabilities();
  checked(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl");
  const std::string no_landlock = failure_of([&] { layers.landlock_abi = probe_landlock(); });
  CallListener listener = CallListener::install();
  const std::string no_seccomp = failure_of([&] {
    layers.filter_key = load_syscall_filter({layers.namespaces, layers.many_processes, layers.fork_servers});
  });
  layers.seccomp = no_seccomp.empty();
  Server server({socket, layers, std::move(listener)}, std::move(pids));
  server.send(Kind::hello, messages::bytes_of(messages::Hello{layers.landlock_abi}),
              {{no_namespaces, no_landlock, no_seccomp}});
  server.serve();
}

/// Resets the descriptors, signals and limits that Gavel's own caller passed down, and leaves the terminal's
/// session: on Ctrl-C it is Gavel that dies, and the supervisor, seeing its socket close, cleans up.
void reset_inherited_state() {
  ::close_range(3, ~0U, 0);
  ::setsid();
  ::umask(022);
  for (const int resource : {RLIMIT_NOFILE, RLIMIT_NPROC, RLIMIT_SIGPENDING, RLIMIT_CPU})
    raise_soft_limit(resource);
  checked(::chdir("/"), "chdir");
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  checked(::prctl(PR_SET_CHILD_SUBREAPER, 1), "prctl");
}

void run(std::string_view mode) {
  reset_inherited_state();
  const Descriptor socket(STDIN_FILENO);
  if (mode == messages::kNoSandbox) {
    messages::send(socket, Kind::hello, {}, {{"", "", ""}});
    Server({socket, {.many_processes = true}, {}}, {}).serve();
    return;
  }
  const auto refusal =
      serve_in_namespaces([&](PidCounter pids) { serve_sandboxed(socket, mode, "", std::move(pids)); });
  if (refusal) serve_sandboxed(socket, mode, *refusal, {});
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
