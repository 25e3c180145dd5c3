#pragma once

#include <list>
#include <optional>
#include <string>
#include <vector>

#include "judge/run/supervisor/watch.hpp"

namespace gavel::supervisor {

/// All that an interpreter's state depends on when it is about to open its script.
struct ServerRecipe {
  std::vector<std::string> arguments;  ///< The interpreter and its options.
  std::vector<std::string> environment;
  std::vector<std::string> readable;  ///< Without the program's own folder.
  std::vector<std::string> modules;
  Bytes memory;          ///< The limit, which sets the size of stacks.
  std::string programs;  ///< The folder above the program's own.
  std::string parts;     ///< The folder of the library and of forked_run.py.

  bool operator==(const ServerRecipe&) const = default;
};

/// An interpreter that has started and has run nobody's code. Its forks are the supervisor's own children,
/// and enter the sandbox by the same steps as any other program.
class ForkServer {
 public:
  /// If it cannot be started, it never forks.
  ForkServer(ServerRecipe recipe, const Context& context);
  ForkServer(const ForkServer&) = delete;
  ForkServer& operator=(const ForkServer&) = delete;
  ~ForkServer() { stop(); }

  const ServerRecipe& recipe() const { return recipe_; }
  /// Whether a new one should take its place, because the installation may have changed.
  bool outdated() const;

  /// Like `spawn`. If it returns nothing, none of the program has run.
  std::optional<Child> fork(const Launch& launch, const View& view);

 private:
  bool start();
  void stop();
  /// Waits for a message of this size. Returns false if the sender has gone, or after `timeout`.
  bool receive(const Descriptor& socket, void* message, std::size_t size,
               std::optional<Duration> timeout) const;

  ServerRecipe recipe_;
  const Context& context_;
  Clock::time_point made_ = Clock::now();
  std::optional<View> view_;
  Descriptor control_;
  pid_t pid_ = 0;
  Duration start_cpu_{};
};

/// The servers that were used last.
class ForkServers {
 public:
  ForkServer& find_or_start(ServerRecipe recipe, const Context& context);

 private:
  std::list<ForkServer> servers_;
};

}  // namespace gavel::supervisor
