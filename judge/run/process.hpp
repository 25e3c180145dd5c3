#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/system/descriptor.hpp"

namespace gavel {

/// One of Gavel's own programs, running outside the sandbox with a socket as its standard input.
/// Destroying this closes the socket, which tells the program to end, and waits for it.
class ChildProcess {
 public:
  ChildProcess(const std::filesystem::path& program, const std::vector<std::string>& arguments);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  const Descriptor& socket() const { return socket_; }

  /// Tells the program to end without waiting for it, so that several can end at once.
  void dismiss() { socket_ = {}; }

 private:
  struct Process;
  Descriptor socket_;
  std::unique_ptr<Process> process_;
};

/// The first line that one of the user's own tools prints, or nullopt if it fails. It runs outside the
/// sandbox, in the root folder, so that no file among the submissions can configure it.
std::optional<std::string> ask_tool(const std::filesystem::path& tool,
                                    const std::vector<std::string>& arguments);

/// Runs one of the user's own tools in `folder`, outside the sandbox and with Gavel's standard streams, and
/// returns its exit status. Meanwhile Ctrl-C is for the tool alone.
int run_on_terminal(const std::filesystem::path& tool, const std::vector<std::string>& arguments,
                    const std::filesystem::path& folder);

}  // namespace gavel
