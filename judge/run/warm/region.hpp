#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

/// The memory that Gavel shares with one warm process. It holds that program's inputs and outputs and nothing
/// else. Gavel fills in a batch and sends a byte over the control socket; the runtime runs some of the cases,
/// from the first on, and sends a byte back. The program can write here, so Gavel trusts none of it.
namespace gavel::warm {

/// The runtime that is linked into a program does nothing unless this is in the environment.
constexpr const char* kEnableVariable = "GAVEL_WARM=1";

/// The descriptors that a warm process starts with, after 0, 1 and 2. The attachments follow.
constexpr int kRegionDescriptor = 3;
constexpr int kControlDescriptor = 4;

constexpr std::size_t kMostCases = 1024;
constexpr std::size_t kMostAttachments = 3;
constexpr std::size_t kInputRoom = 1U << 20;
constexpr std::size_t kOutputRoom = 2U << 20;
/// The bytes that a warm process may use beyond the program's limit: for the runtime, the snapshot's copy,
/// and a fork server's idle parent.
constexpr std::size_t kRuntimeMemory = 32U << 20;

/// How cases are kept apart. A program that `snapshot` cannot run faithfully steps down to `fork`, and one
/// that `fork` or `reload` cannot steps down to `fresh`.
enum class RunMode : std::uint8_t {
  snapshot,  ///< One process runs all cases, and its memory is restored after each.
  fork,      ///< Each case runs in a forked copy of a process that has started up.
  fresh,     ///< Each case runs in a new process, as when it is judged.
  reload,    ///< One JVM or Node.js runs all cases, and loads the program again for each.
};

inline const char* name_of(RunMode mode) {
  constexpr std::array names{"snapshot", "fork", "fresh", "reload"};
  return names[static_cast<std::size_t>(mode)];
}

enum class Result : std::uint8_t {
  exited,
  out_of_time,
  crashed,      ///< It got a signal or overfilled the room for output. A fresh run gives the exact ending.
  unsupported,  ///< It did something that this run mode cannot reproduce or undo.
};

/// A range of bytes in `Region::inputs` or `Region::outputs`.
struct Piece {
  std::uint32_t offset;
  std::uint32_t size;
};

/// One case: Gavel writes the pieces up to `argument`, and the runtime writes the rest.
struct Slot {
  Piece input;
  std::array<Piece, kMostAttachments> attachments;
  Piece argument;  ///< Followed by a NUL.
  Piece output;
  std::uint32_t cpu_us;
  std::uint32_t peak_kib;  ///< The peak of the whole process so far, which is at least that of the case.
  std::uint8_t status;
  Result result;
};

struct Region {
  RunMode mode;
  bool takes_argument;
  bool may_start_processes;
  std::uint32_t attachments;
  std::array<char, 256> input_file;
  std::array<char, 256> output_file;

  std::uint64_t cpu_limit_us;
  std::uint32_t count;  ///< Cases in the batch.
  std::uint32_t done;   ///< Cases that have a result.
  std::array<Slot, kMostCases> slots;
  std::array<char, kInputRoom> inputs;
  std::array<char, kOutputRoom> outputs;
};

}  // namespace gavel::warm
