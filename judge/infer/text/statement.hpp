#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gavel::infer {

struct Sentence {
  std::string text;
  bool constraint = false;  ///< It stands in a list of constraints, and so is meant as a rule.
};

/// What a statement says of the input, without markup.
struct Statement {
  std::vector<Sentence> sentences;  ///< Those of its sections on the input and on constraints.
  std::vector<std::string> format;  ///< Lines that show the input by its names, such as "A_1 ... A_N".
  std::vector<std::string> legend;  ///< The sentences of the story before those sections.
  std::vector<std::string> output;  ///< Those of its section on the output.
  std::string examples;             ///< The text of its samples, up to any next problem.
  std::string notes;                ///< Its other sections, in which samples may stand with no heading.
  bool has_several_problems = false;
  bool restored_powers = false;

  bool empty() const { return sentences.empty() && format.empty(); }
};

/// Throws UserError, in the file `name`, if `source` is not text or is past a limit.
Statement read_statement(std::string_view source, const std::string& name);

}  // namespace gavel::infer
