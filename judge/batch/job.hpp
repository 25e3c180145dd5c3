#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/system/blob.hpp"

namespace gavel::batch {

constexpr Bytes kLongestLine = mib(256);

/// A program that a job brings as text.
struct InlineProgram {
  std::string language;  ///< As the job names it.
  Blob source;
};

/// For a function, the input is a JSON array of the arguments, and the output is a JSON value.
struct InlineTest {
  std::string name;
  Blob input;
  Blob output;
};

/// One line of `gavel batch`, as docs/batch.md describes it. What it leaves unset comes from the options.
struct Job {
  InlineProgram program;
  std::string standard;
  std::string function;
  std::vector<InlineTest> tests;  ///< Either this or `problem` is empty.
  std::string problem;
  std::optional<Duration> time_limit;
  std::optional<Bytes> memory_limit;
  std::optional<Bytes> output_limit;
  std::optional<std::string> checker;  ///< A built-in checker's name, or a program's path.
  std::optional<InlineProgram> checker_program;
  std::optional<bool> all;
  std::optional<bool> outputs;
};

struct ParsedLine {
  std::string id = "null";  ///< As JSON. A bad line has it too, if it could be read.
  std::optional<Job> job;
  Diagnostic error;  ///< Why there is no job. Its place has at most a column.
};

ParsedLine parse_job(std::string_view line);

}  // namespace gavel::batch
