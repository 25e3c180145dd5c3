#pragma once

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>

namespace gavel {

/// Whether a source names one of the usual ways, in any language, to start another process.
inline bool mentions_process_call(std::string_view source) {
  constexpr std::array<std::string_view, 15> kCalls{"fork(",           "vfork(",         "system(",
                                                    "popen(",          "posix_spawn",    "subprocess",
                                                    "multiprocessing", "ProcessBuilder", "getRuntime().exec(",
                                                    "Command::new",    "exec.Command",   "child_process",
                                                    "Process.Start",   "fpFork",         "TProcess"};
  return std::ranges::any_of(kCalls, [&](std::string_view call) {
    for (std::size_t at = source.find(call); at != std::string_view::npos; at = source.find(call, at + 1)) {
      const unsigned char before = at == 0 ? ' ' : source[at - 1];
      if (std::isalnum(before) == 0 && before != '_') return true;
    }
    return false;
  });
}

}  // namespace gavel
