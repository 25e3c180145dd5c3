#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "judge/statement/source/body.hpp"

namespace gavel::statement {

/// Lines that one side of a dialogue says without a break.
struct Turn {
  bool by_solution = false;
  std::string text;
};

/// One run of a solution on a sample: a dialogue, or else an input and an output.
struct SampleRun {
  std::string input;
  std::string output;
  std::vector<Turn> dialogue;
};

/// The runs of a solution on one sample. Only a multi-pass problem has more than one.
using Sample = std::vector<SampleRun>;

/// One problem, ready to be typeset.
struct Sheet {
  std::string letter;  ///< Empty outside a booklet.
  std::string language;
  Body body;
  /// Labels with their values, such as "Time limit" and "1 s". They are plain text.
  std::vector<std::pair<std::string, std::string>> limits;
  std::string time_limit;
  std::string memory_limit;
  std::vector<Sample> samples;
};

/// One problem, or the booklet of a contest.
struct Document {
  std::string language;
  std::string contest;  ///< Its title; empty for one problem.
  std::string date;
  std::string paper = "a4";  ///< Or "letter".
  bool only_drawings =
      false;  ///< Each drawing in TikZ gets a page of its own size, and nothing else is printed.
  std::vector<Sheet> sheets;
};

/// Puts the limits of `problem` on the sheet.
void add_limits(const Problem& problem, Sheet& sheet);

/// The sheet's LaTeX with what `typeset` makes of each sample at its place. It is given the sample's index.
/// Throws UserError if the statement places more samples than there are.
std::string with_samples(const Sheet& sheet, const std::function<std::string(std::size_t)>& typeset);

/// The heading of a part of a sample, such as "Sample input 2" for the key "sample_input".
std::string sample_heading(const Sheet& sheet, std::size_t sample, std::size_t run, const std::string& key);

/// The lines of a sample's text, with spaces for tabs and with escapes for what cannot be seen.
std::vector<std::string> visible_lines(std::string_view text);

/// One of the files in config/statement.
std::string template_named(const std::string& name);

}  // namespace gavel::statement
