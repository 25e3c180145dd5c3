#pragma once

#include <span>
#include <string>

#include "judge/run/process.hpp"
#include "judge/run/request.hpp"
#include "judge/run/supervisor_messages.hpp"

namespace gavel {

/// Which layers of the sandbox work on this machine. Each text is the reason why one does not, or empty.
struct SandboxLayers {
  std::string no_namespaces;
  std::string no_landlock;
  std::string no_seccomp;
  int landlock_abi = 0;

  bool guarantees_hold() const {
    return no_seccomp.empty() && (no_namespaces.empty() || no_landlock.empty());
  }
  /// Why they do not hold, and what to do about it.
  std::string refusal() const;
};

/// Gavel's end of one supervisor process, which runs one program at a time.
class SupervisorLink {
 public:
  /// `mode` is one of those in supervisor_messages.hpp.
  explicit SupervisorLink(const char* mode);

  const SandboxLayers& layers() const { return layers_; }

  /// Starts the request's command with `descriptors` as its 0, 1, 3, 4 and so on, in place of the request's
  /// input and attachments. Throws if the sandbox's guarantees cannot hold.
  void start(const RunRequest& request, std::span<const Descriptor> descriptors);

  /// Readable once `finish` will not wait.
  int finished() const { return supervisor_.socket().get(); }
  /// Asks for the program to be killed. May be called from any thread.
  void stop() const;
  /// Waits for the end of the run. The result has no output: the caller holds that descriptor.
  RunResult finish();

  /// The working folder of the run that has finished, until `release` or the next `start`.
  const Descriptor& folder() const { return folder_; }
  /// What the supervisor saw of the machine during that run.
  const messages::Symptoms& symptoms() const { return symptoms_; }

  /// Lets the supervisor discard that folder, so that it takes no room from other runs. Returns false if the
  /// supervisor has died.
  bool release();

  /// Tells the supervisor to end, without waiting for it.
  void dismiss() { supervisor_.dismiss(); }

 private:
  messages::Message expect(messages::Kind kind);

  ChildProcess supervisor_;
  bool forks_ = false;
  SandboxLayers layers_;
  Descriptor folder_;
  messages::Symptoms symptoms_;
};

}  // namespace gavel
