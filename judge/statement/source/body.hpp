#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/problem/problem.hpp"

namespace gavel::statement {

struct Picture {
  std::string name;  ///< A plain file name, whose extension says what the bytes really are.
  std::filesystem::path file;
  Blob bytes;
  std::string description;
};

/// A block of code or data that a statement shows as it is.
struct TypedBlock {
  std::string text;
  std::size_t line = 0;
  std::string heading;  ///< The last heading before it.
};

/// These bytes stand in a body where the next sample is to go, and where all the remaining ones are.
constexpr char kNextSample = '\x01';
constexpr char kRemainingSamples = '\x02';

/// A statement in LaTeX that needs only the usual packages, with the constraints and the groups filled in.
/// Every kind of output starts from this, so they all say the same.
struct Body {
  std::filesystem::path file;
  std::string title;        ///< As plain text.
  std::string latex_title;  ///< It may have formulas that `title` lacks.
  std::string latex;
  std::vector<Picture> pictures;
  std::vector<TypedBlock> blocks;
  bool has_generated_parts = false;  ///< It has a mark for the samples, the constraints or the groups.
  std::vector<Diagnostic> faults;    ///< What is missing from `latex`, or wrong in it.
  std::vector<Diagnostic> warnings;
};

/// Whether the file is Markdown or LaTeX, and so has a body.
bool is_typeset(const StatementText& text);

/// The file's text, in the Markdown or LaTeX that Gavel takes. Throws UserError if it cannot be read.
std::string source_of(const StatementText& text);

/// Reads a statement that `is_typeset`. The names of its pictures start with `prefix`.
Body read_body(const Problem& problem, const StatementText& text, const std::string& prefix = "");

}  // namespace gavel::statement
