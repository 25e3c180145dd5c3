#pragma once

#include <functional>
#include <optional>
#include <string>

#include "judge/run/streamed_run.hpp"
#include "judge/workflows/contestant/build_notes.hpp"

namespace gavel {

struct ProgramRunOptions {
  Source solution;
  /// If there is none, the program gets Gavel's standard input as that arrives, and no interactor is run.
  std::optional<Blob> input;
  Streams streams;
  /// It is called when the program has compiled and is about to start.
  std::function<void(const BuildNotes&)> on_start;
};

struct ProgramRun {
  Verdict verdict = Verdict::AC;
  bool was_judged =
      false;  ///< An interactor gave the verdict. Otherwise AC says only that the run ended well.
  std::string message;
  Usage usage;
  BuildNotes notes;
};

/// Compiles a solution and runs it once, within the problem's limits. Its output goes to the streams
/// unchecked. Where an interactor takes the input, the dialogue goes there when it is over.
ProgramRun run_program(const PreparedProblem& prepared, const ProgramRunOptions& options);

}  // namespace gavel
