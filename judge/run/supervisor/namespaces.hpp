#pragma once

#include <functional>
#include <optional>
#include <string>

namespace gavel::supervisor {

/// Runs `serve` as process 1 of new user, mount, pid, network, IPC and UTS namespaces, and returns when it
/// has. If they cannot be made, or do not allow all that a jail needs, returns the reason at once.
std::optional<std::string> serve_in_namespaces(const std::function<void()>& serve);

}  // namespace gavel::supervisor
