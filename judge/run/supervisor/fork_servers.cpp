#include "judge/run/supervisor/fork_servers.hpp"

#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>

#include "judge/run/fork_server/protocol.hpp"
#include "judge/run/packet.hpp"
#include "judge/run/supervisor/landlock.hpp"
#include "judge/run/supervisor/proc.hpp"

namespace gavel::supervisor {
namespace {

/// Programs differ in the modules that they begin by importing.
constexpr std::size_t kKeptServers = 12;
constexpr Duration kLongestStart = std::chrono::seconds(10);
constexpr Duration kServerLifetime = std::chrono::minutes(1);

std::array<Descriptor, 2> socket_pair() {
  std::array<int, 2> ends{};
  checked(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor empty_memory_file(const Layers& layers) {
  return Descriptor(static_cast<int>(
      checked(::syscall(SYS_memfd_create, "gavel", MFD_CLOEXEC, 0, layers.filter_key), "memfd")));
}

Descriptor open_pidfd(pid_t pid, const Layers& layers) {
  return Descriptor(static_cast<int>(::syscall(SYS_pidfd_open, pid, 0, 0, layers.filter_key)));
}

Descriptor open_part(const std::string& path) {
  return Descriptor(checked(::open(path.c_str(), O_RDONLY | O_CLOEXEC), path));
}

template <typename Iterator>
std::string ended_by_nuls(Iterator first, Iterator last) {
  std::string texts;
  for (; first != last; ++first) texts += *first + '\0';
  return texts;
}

}  // namespace

ForkServer::ForkServer(ServerRecipe recipe, const Context& context)
    : recipe_(std::move(recipe)), context_(context) {
  try {
    if (!start()) stop();
  } catch (const std::runtime_error&) {
    // If the machine is to blame, the ordinary start will show that.
    stop();
  }
}

bool ForkServer::start() {
  const Layers& layers = context_.layers;
  View& view = view_.emplace(recipe_.readable, "", layers);
  view.work().prepare(mib(1));
  // Python looks at its standard streams as it starts, so these are of the kinds that a run has.
  const Descriptor input = empty_memory_file(layers);
  const Descriptor output = empty_memory_file(layers);
  ErrorLog errors;
  auto [ours, theirs] = socket_pair();
  const std::string library_path = recipe_.parts + "/libfork_server.so";
  const Descriptor library = open_part(library_path);
  const Descriptor python_part = open_part(recipe_.parts + "/forked_run.py");

  Launch launch{recipe_.arguments,
                recipe_.environment,
                {input.get(), output.get(), errors.writer(), theirs.get(), library.get(), python_part.get()},
                {.memory = recipe_.memory}};
  launch.arguments.emplace_back(fork_server::kPlaceholder);
  add_work_variables(launch.environment, view);
  launch.environment.push_back("LD_PRELOAD=" + descriptor_path(fork_server::kLibrary));
  // A child can only narrow what Landlock allows, so the server must be allowed all that any child will be.
  Descriptor rules;
  if (!layers.namespaces) {
    rules = landlock_rules(layers.landlock_abi, view, {recipe_.programs, library_path, "/proc"},
                           view.work().path().parent_path());
  }
  pid_ = spawn_fork_server(launch, view, rules, layers).pid;
  theirs = {};
  control_ = std::move(ours);
  // Some containers refuse this call, and that must be known before a program runs.
  if (!open_pidfd(pid_, layers)) return false;

  const std::string modules = ended_by_nuls(recipe_.modules.begin(), recipe_.modules.end()) + '\0';
  for (const std::string_view packet : {messages::bytes_of(layers.filter_key), std::string_view(modules)})
    checked(messages::send_packet(control_.get(), packet, {}, layers.filter_key), "sendmsg");
  fork_server::Ready ready;
  if (!receive(control_, &ready, sizeof ready, kLongestStart)) return false;
  start_cpu_ = Duration(ready.cpu_microseconds);
  // A start that leaves any of these behind cannot be copied by a fork.
  return errors.drain() == 0 && ::lseek(output.get(), 0, SEEK_END) == 0 && !view.work().written() &&
         proc::threads_of(pid_).size() == 1 &&
         proc::entries(proc::folder_of(pid_) + "/fd").size() == fork_server::kControl + 1;
}

void ForkServer::stop() {
  if (pid_ > 0) {
    ::kill(pid_, SIGKILL);
    uninterrupted([&] { return ::waitpid(pid_, nullptr, 0); });
  }
  pid_ = 0;
  control_ = {};
  view_.reset();
}

bool ForkServer::outdated() const {
  return since(made_) > kServerLifetime || (view_ && view_->outdated(false));
}

bool ForkServer::receive(const Descriptor& socket, void* message, std::size_t size,
                         std::optional<Duration> timeout) const {
  const int milliseconds = timeout ? static_cast<int>(timeout->count() / 1000) : -1;
  while (true) {
    std::array<pollfd, 2> events{{{socket.get(), POLLIN, 0}, {context_.listener.descriptor(), POLLIN, 0}}};
    if (uninterrupted([&] { return ::poll(events.data(), events.size(), milliseconds); }) <= 0) return false;
    if (events[0].revents != 0) return ::read(socket.get(), message, size) == static_cast<ssize_t>(size);
    context_.listener.admit([](const PendingCall&) {});
  }
}

std::optional<Child> ForkServer::fork(const Launch& launch, const View& view) {
  // The start is measured only once. If it is this short, then even a wrong figure cannot get a run killed
  // that would have been in time.
  const Limits& limits = launch.limits;
  if (pid_ == 0 || start_cpu_ > (limits.kill_after() - limits.cpu) / 2) return std::nullopt;
  const Layers& layers = context_.layers;
  Descriptor rules;
  if (layers.landlock_abi > 0) {
    // A child's /proc/self/exe leads into the server's jail, which holds the same toolchain and nothing else.
    std::vector<std::string> server_root;
    if (view_->root() != nullptr) server_root.emplace_back(view_->root());
    rules = landlock_rules(layers.landlock_abi, view, server_root);
  }
  fork_server::Request request{confinement_of(launch, view, rules, layers), launch.descriptors.size()};
  std::vector<int> descriptors = launch.descriptors;
  for (int* named : {&request.confinement.root, &request.confinement.landlock_rules}) {
    if (*named < 0) continue;
    descriptors.push_back(*named);
    *named = static_cast<int>(descriptors.size()) - 1;
  }
  const std::string packet =
      std::string(messages::bytes_of(request)) + view.work_name() + '\0' +
      ended_by_nuls(launch.arguments.begin() + recipe_.arguments.size(), launch.arguments.end());

  auto [ours, theirs] = socket_pair();
  if (descriptors.size() >= messages::kMostDescriptors ||
      messages::send_packet(ours.get(), packet, descriptors, layers.filter_key) < 0)
    return std::nullopt;
  messages::send_packet(control_.get(), "f", std::array{theirs.get()}, layers.filter_key);
  // These leave room for the child's pidfd, which must not fail once the program runs.
  theirs = {};
  rules = {};
  fork_server::Answer answer;
  if (!receive(ours, &answer, sizeof answer, std::nullopt)) {
    ours = {};
    stop();
    while (::waitpid(-1, nullptr, WNOHANG) > 0) {
    }
    return std::nullopt;
  }
  Child child{answer.pid, {}, start_cpu_};
  if (answer.runs) child.exited = open_pidfd(child.pid, layers);
  if (child.exited) return child;
  const int cause = errno;
  ::kill(child.pid, SIGKILL);
  ::waitpid(child.pid, nullptr, 0);
  if (answer.runs) throw std::system_error(cause, std::generic_category(), "watching a program");
  return std::nullopt;
}

ForkServer& ForkServers::find_or_start(ServerRecipe recipe, const Context& context) {
  const auto known = std::ranges::find(servers_, recipe, &ForkServer::recipe);
  if (known != servers_.end()) {
    servers_.splice(servers_.begin(), servers_, known);
    if (!known->outdated()) return *known;
    servers_.pop_front();
  }
  if (servers_.size() == kKeptServers) servers_.pop_back();
  return servers_.emplace_front(std::move(recipe), context);
}

}  // namespace gavel::supervisor
