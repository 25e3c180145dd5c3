#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

/// The memory that Gavel shares with one warm process. It holds that program's inputs and outputs and nothing
/// else. Gavel fills in a batch and sends a byte over the control socket; the runtime runs some of the cases,
/// from the first on, and sends a byte back. The program can write here, so Gavel trusts none of it.
namespace gavel::warm {

/// Set in a program's environment to wake the runtime that is linked into it.
constexpr const char* kWakeVariable = "GAVEL_WARM=1";

/// The descriptors that a warm process starts with, after 0, 1 and 2. The attachments follow.
constexpr int kRegionDescriptor = 3;
constexpr int kControlDescriptor = 4;

constexpr std::size_t kMostCases = 1024;
constexpr std::size_t kMostAttachments = 3;
constexpr std::size_t kInputRoom = 1U << 20;
constexpr std::size_t kOutputRoom = 2U << 20;

/// The ways to run a case. What `snapshot` cannot do goes to `fork`, and what that or `reload` cannot to
/// `fresh`.
enum class RunMode : std::uint8_t {
  snapshot,
  fork,
  fresh,
  reload,  ///< The program's runtime keeps cases apart by its own means, as the JVM does with fresh classes.
};

inline const char* name_of(RunMode way) {
  constexpr std::array names{"snapshot", "fork", "fresh", "reload"};
  return names[static_cast<std::size_t>(way)];
}

enum class Result : std::uint8_t {
  exited,
  out_of_time,
  doubtful,     ///< It crashed or flooded its output; a fresh run must tell how.
  unsupported,  ///< It did something that this way cannot serve or undo.
};

struct Piece {
  std::uint32_t offset;
  std::uint32_t size;
};

struct Slot {
  Piece input;
  std::array<Piece, kMostAttachments> attachments;
  Piece argument;  ///< Followed by a NUL.
  Piece output;
  std::uint32_t cpu_us;
  std::uint32_t peak_kib;  ///< Of the process so far, and so at least the case's own.
  std::uint8_t status;
  Result result;
};

struct Region {
  RunMode way;
  bool takes_argument;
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
