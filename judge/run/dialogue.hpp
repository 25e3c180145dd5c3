#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "judge/run/runner.hpp"

namespace gavel {

/// Two programs, each of which reads what the other writes.
struct Dialogue {
  RunRequest solution;    ///< Its input is not used.
  RunRequest interactor;  ///< Its input is not used either, but its attachments and files are.
  /// Whether this result of the interactor means that it found no fault.
  std::function<bool(const RunResult&)> satisfied;
  /// Passes every byte through Gavel, which is slower, to make a transcript.
  bool recorded = false;
  bool in_full = false;  ///< The transcript is cut only when it is far longer than usual.
};

struct DialogueResult {
  /// Whose ending gives the verdict. It follows from what the two did, and not from who was quicker.
  enum class Decider : std::uint8_t {
    interactor,  ///< It objected to what the solution wrote, or the solution ended well.
    solution,    ///< It failed, and the interactor had found no fault in all that it wrote.
    deadlock,    ///< Each was waiting for the other.
  };

  Decider decider = Decider::interactor;
  RunResult solution;
  RunResult interactor;
  std::string transcript;  ///< Its first and last lines, with ">" before the solution's and "<" the other's.
  bool transcript_cut = false;  ///< The transcript lacks some lines, or the end of a line.
};

/// Runs both in the sandbox, joined by plain pipes, and repeats them as `Runner::run_fairly` would.
DialogueResult run_dialogue(Runner& runner, Dialogue dialogue, const std::stop_token& stop = {});

}  // namespace gavel
