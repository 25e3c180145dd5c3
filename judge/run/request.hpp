#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "judge/run/limits.hpp"
#include "judge/system/blob.hpp"

namespace gavel {

using TextPairs = std::vector<std::pair<std::string, std::string>>;

/// How to start a program.
struct Command {
  std::vector<std::string> arguments;    ///< The first is the program's absolute path.
  std::vector<std::string> environment;  ///< NAME=VALUE; HOME and TMPDIR are added.
  std::vector<std::string> readable;  ///< The only paths that it may read, each folder before what it holds.
  bool many_processes = false;        ///< It may start processes, as a compiler must.
  std::string folder;  ///< Holds the program's own files. It is removed from their names on standard error.
  /// Arguments, and others that make the runtime slower but spare memory. A run that lacks memory is repeated
  /// with those.
  TextPairs leaner;
  /// Texts on standard error, and what to tell the user when a run fails with one. The first that fits
  /// counts.
  TextPairs hints;
  /// If set, the command starts CPython, and a run may be forked from an interpreter that has imported these
  /// modules and done nothing else.
  std::optional<std::vector<std::string>> preloaded;

  /// The same command with the `leaner` arguments.
  Command made_lean() const;
};

struct NamedBlob {
  std::string name;  ///< A relative path.
  Blob bytes;
};

/// The descriptor of a run's first attachment. The program opens it by `descriptor_path`.
constexpr int kFirstAttachment = 3;

/// One run of a program, in an empty working folder of its own.
struct RunRequest {
  Command command;
  Limits limits;
  Blob input;
  std::vector<Blob> attachments;  ///< More read-only files, from descriptor `kFirstAttachment` on.
  std::vector<NamedBlob> files;   ///< Copied into the working folder.
  std::string output_file;        ///< If the program makes this file, it counts in place of standard output.
  bool merge_output = false;      ///< Standard output goes where standard error goes.
  /// Return the regular files that the working folder holds at the end. They are then output, whereas the
  /// scratch files of other runs count as memory.
  bool keep_files = false;
  bool keep_hidden_files = false;  ///< Those whose names start with a dot are returned too.
  /// A program that fails with one of these on standard error was refused memory, and ends as
  /// `out_of_memory`.
  std::vector<std::string> out_of_memory;
  /// Find out whether a segmentation fault is an overflow of the stack. That delays each signal.
  bool probe_stack = false;
  /// The caller gives the descriptor for standard error, so the result has no `errors`. `Runner::run` gives a
  /// file, and returns all of it there.
  bool own_errors = false;
};

struct RunResult : Usage {
  Blob output;
  std::string errors;  ///< The first and last 8 KiB of standard error.
  std::vector<NamedBlob> files;
  std::string stray_file;  ///< If it has no output: a file that it made in its working folder.
  std::string hint;        ///< The one of the command's hints that fits its failure.
};

/// How the run ended, in words: such as "exited with status 3".
std::string describe(const Usage& usage, const Limits& limits);

/// `describe`, and below it the last lines of standard error or the report of a sanitizer, and any hint.
std::string describe_with_errors(const RunResult& result, const Limits& limits);

}  // namespace gavel
