#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "judge/run/limits.hpp"
#include "judge/system/descriptor.hpp"

/// What Gavel and a supervisor say to each other, over a sequenced-packet socket:
///
///     supervisor: Hello        once
///     Gavel:      Order        with the program's descriptors
///     supervisor: folder       if the order asks for it: a descriptor of the working folder
///     Gavel:      go           when it has put its files there
///     Gavel:      stop         at any time; ignored if the run is over
///     supervisor: Report       or `failure`, with a text, in place of any answer
///     Gavel:      release      when it has read the files that the program left; the next order implies it
namespace gavel::messages {

/// The supervisor's first argument: what the programs that it starts may do.
constexpr const char* kSingleProcess = "single-process";
constexpr const char* kManyProcesses = "many-processes";
/// Like `kSingleProcess`, and it keeps interpreters from which it forks programs.
constexpr const char* kForking = "forking";
constexpr const char* kNoSandbox = "no-sandbox";

/// The name of the file in memory that is a program's standard output.
constexpr const char* kOutputName = "gavel-output";

enum class Kind : std::uint8_t { hello, order, folder, go, stop, report, release, failure };

/// Lists: why namespaces, Landlock and seccomp do not work here; an empty text for a layer that does.
struct Hello {
  int landlock_abi = 0;
};

/// Lists: arguments, environment, readable paths, and the program's own folder. If the program may be forked,
/// two more: the modules to preload, and the folder of the fork server's library.
/// Descriptors: the program's 0, 1, 3, 4 and so on.
struct Order {
  Limits limits;
  Bytes given;             ///< The size of the files that Gavel will put in the working folder.
  Bytes output_in_folder;  ///< How much the program may write there as output, which is not memory.
  bool probe_stack = false;
  bool wants_folder = false;
  bool merge_output = false;  ///< Standard output goes where standard error goes.
  bool own_errors = false;    ///< The descriptors include the program's 2.
  /// If the program may be forked, how many of its arguments name the interpreter and its options; else 0.
  std::size_t interpreter_words = 0;
};

/// What the supervisor saw of the machine during a run. From it Gavel decides who is to blame for a failure.
struct Symptoms {
  bool wrote_files = false;            ///< The working folder is no longer as it was made.
  bool files_vanished = false;         ///< Files that the program needs were deleted or replaced.
  bool address_space_refused = false;  ///< A mapping went past `ulimit -v` or `ulimit -d`.
  bool thread_refused = false;         ///< A thread was asked for when `ulimit -u` allowed no more.
  Bytes stack_depth;                   ///< At a segmentation fault, if the order had `probe_stack`.
  Bytes free_disk{UINT64_MAX};         ///< The least that was free, if the working folder is on a disk.
};

/// Lists: the start and end of standard error. Descriptors: the working folder.
struct Report {
  Usage usage;
  Symptoms symptoms;
};

using Texts = std::vector<std::string>;

struct Message {
  Kind kind = Kind::stop;
  std::string fixed;  ///< The bytes of a Hello, an Order or a Report.
  std::vector<Texts> lists;
  std::vector<Descriptor> descriptors;

  template <typename Fixed>
  Fixed as() const {
    Fixed value;
    std::memcpy(&value, fixed.data(), std::min(sizeof value, fixed.size()));
    return value;
  }
};

template <typename Fixed>
requires std::is_trivially_copyable_v<Fixed> std::string_view bytes_of(const Fixed& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// A supervisor passes the key of its system call filter, which keeps programs from sending descriptors.
void send(const Descriptor& socket, Kind kind, std::string_view fixed = {},
          const std::vector<Texts>& lists = {}, std::span<const Descriptor> descriptors = {},
          std::uint64_t filter_key = 0);

/// Waits for the next message. Returns false when the other side has gone.
bool receive(const Descriptor& socket, Message& message);

}  // namespace gavel::messages
