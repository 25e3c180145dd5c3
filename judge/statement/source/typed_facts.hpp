#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/infer/infer.hpp"
#include "judge/problem/problem.hpp"

namespace gavel::statement {

/// A paragraph, an item of a list or a row of a table, without markup.
struct Passage {
  std::string text;
  std::size_t line = 0;
  std::string heading;  ///< The last one before it.
  bool is_about_scoring = false;
};

/// The passages of a statement in Markdown or LaTeX, without its comments and its blocks of code.
std::vector<Passage> passages_of(std::string_view source, bool is_latex, const std::string& file);

/// A warning for each bound of `passages` that differs from the problem's description or its groups. The
/// samples help to tell which value a sentence speaks of when it uses no name, or another one.
std::vector<Diagnostic> check_typed_bounds(const Problem& problem, const std::vector<Passage>& passages,
                                           const std::string& file,
                                           const std::vector<infer::NamedText>& samples);

/// Likewise for the time limit, the memory limit and the points of groups.
std::vector<Diagnostic> check_typed_limits(const Problem& problem, const std::vector<Passage>& passages,
                                           const std::string& file);

}  // namespace gavel::statement
