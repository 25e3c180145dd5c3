#pragma once

#include <functional>
#include <string_view>

#include "judge/run/runner.hpp"

namespace gavel {

/// Where the streams of a program lead while it runs.
struct Streams {
  /// Gavel's own standard input is passed on as it arrives, in place of the request's input.
  bool relays_input = false;
  /// What is passed on loses its byte order mark and its CRs, and gets a final newline, as a test does.
  bool cleans_input = true;
  /// Both outputs share one pipe, which keeps them in order, and go to `on_output`.
  bool merged = false;
  std::function<void(std::string_view)> on_output;
  std::function<void(std::string_view)> on_errors;
};

/// Runs a program once, and hands over what it writes as it comes. The wall-clock cap does not count the time
/// before its input has ended, or while a callback is held up. The result's `errors` are the end of standard
/// error, and its `output` is empty unless the program wrote the request's output file.
RunResult run_streamed(Runner& runner, RunRequest request, const Streams& streams);

}  // namespace gavel
