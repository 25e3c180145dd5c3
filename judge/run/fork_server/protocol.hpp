#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "judge/run/supervisor/confinement.hpp"

/// What a supervisor and a fork server say to each other. The server is a CPython that was started on
/// `kPlaceholder`, with the library of this folder preloaded. On the socket `kControl`:
///
///     supervisor: the key of its filter
///     supervisor: the modules to import, each with a NUL after it, and one more NUL
///     server:     Ready
///     supervisor: a new socket, for each run
///
/// The server only forks. Its child reads a Request from that socket and gives an Answer, so the server's
/// memory never holds anything of a run.
namespace gavel::fork_server {

/// The server's descriptors after the standard three: the socket, the library, and forked_run.py.
constexpr int kControl = 3;
constexpr int kLibrary = 4;
constexpr int kPythonPart = 5;

/// The script that the interpreter believes it is to run. There is no such file.
constexpr const char* kPlaceholder = "/gavel-placeholder/script.py";

struct Ready {
  std::int64_t cpu_microseconds = 0;  ///< What starting and importing took.
};

/// Texts follow it, each with a NUL after it: the working folder, and the arguments after the interpreter's
/// options. The program's descriptors come with it, and then those that the confinement names, which holds
/// their places in that list.
struct Request {
  supervisor::Confinement confinement;
  std::size_t program_descriptors = 0;
};
static_assert(std::has_unique_object_representations_v<Request>,
              "a gap would carry bytes of the supervisor's stack into the program");

/// A child gives this before it runs any of the program.
struct Answer {
  pid_t pid = 0;
  bool runs = false;  ///< Otherwise it exits, and the program needs an ordinary start.
};

}  // namespace gavel::fork_server
