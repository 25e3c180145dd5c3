#pragma once

#include <string>
#include <vector>

#include "judge/run/request.hpp"

namespace gavel {

/// A built program with its limits: everything that a run needs except its input.
struct Job {
  Command command;
  Limits limits;
  std::string input_file;       ///< The input is in the working folder under this name too.
  std::string output_file;      ///< As in RunRequest.
  std::size_t attachments = 0;  ///< How many attachments each case has.
  bool takes_argument = false;  ///< Each case adds a last argument.
  /// The same program with the warm runtime in it; no arguments if it has none.
  Command warm;
  /// Its runtime keeps cases apart by its own means, so neither a snapshot nor a fork server applies.
  bool resets_itself = false;
  std::vector<std::string> out_of_memory;    ///< As in RunRequest.
  std::vector<NamedBlob> files;              ///< Put in the working folder of a fresh run.
  std::vector<NamedBlob> files_for_checker;  ///< Put in the working folder of the checker that judges it.

  void add_arguments(const std::vector<std::string>& arguments) {
    command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
    if (!warm.arguments.empty())
      warm.arguments.insert(warm.arguments.end(), arguments.begin(), arguments.end());
  }

  RunRequest request(const Blob& input) const {
    RunRequest request{command, limits, input, {}, files};
    if (!input_file.empty()) request.files.push_back({input_file, input});
    request.output_file = output_file;
    request.out_of_memory = out_of_memory;
    return request;
  }
};

}  // namespace gavel
