#pragma once

#include <string>
#include <vector>

#include "judge/run/limits.hpp"
#include "judge/run/supervisor/confinement.hpp"
#include "judge/run/supervisor/view.hpp"

namespace gavel::supervisor {

struct Launch {
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
  std::vector<int> descriptors;  ///< What the program gets as 0, 1, 2 and so on.
  Limits limits;
  Bytes input_size;       ///< Of all the files that it is given, as descriptors or in its working folder.
  Bytes uncharged_files;  ///< How much the working folder may hold before it counts as memory.
  bool traced = false;    ///< See stack_probe.hpp.
};

struct Child {
  pid_t pid = 0;
  Descriptor exited;  ///< Becomes readable when the process has ended.
  /// The CPU time of the start that a fork has spared it. It is charged all the same.
  Duration spared_cpu{};
};

/// Adds HOME and TMPDIR.
void add_work_variables(std::vector<std::string>& environment, const View& view);

/// How a program is confined. `rules` is its Landlock ruleset, if there is Landlock.
Confinement confinement_of(const Launch& launch, const View& view, const Descriptor& rules,
                           const Layers& layers);

/// Starts a program inside all the layers, as the leader of a process group. Throws if it cannot start.
Child spawn(const Launch& launch, const View& view, const Layers& layers);

/// Starts a fork server, which has only the limit on its stack, is under `rules` if there are any, and in a
/// jail keeps the right to change its root.
Child spawn_fork_server(const Launch& launch, const View& view, const Descriptor& rules,
                        const Layers& layers);

/// Whether the user may have one more process or thread just now. It starts one to find out.
bool can_start_task(const Layers& layers);

}  // namespace gavel::supervisor
