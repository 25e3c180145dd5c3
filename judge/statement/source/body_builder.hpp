#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/statement/source/body.hpp"

namespace gavel::statement {

/// What reading Markdown and reading LaTeX have in common: the marks, the pictures and the faults.
class BodyBuilder {
 public:
  BodyBuilder(const Problem& problem, const StatementText& text, std::string prefix);

  void fault(std::size_t line, const std::string& message, const std::string& hint = {});
  void warn(std::size_t line, const std::string& message, const std::string& hint = {});

  /// The LaTeX for a mark such as `{{constraints}}`, given what stands between its braces.
  std::string mark(const std::string& words, std::size_t line);

  /// A file that the statement names, with the first of `extensions` that makes it exist. Gives nullopt,
  /// after a fault, if there is none or if it lies outside the problem.
  std::optional<std::filesystem::path> file(const std::string& name, const Words& extensions,
                                            std::size_t line);

  /// The name under which LaTeX finds a picture; nullopt, after a fault, if it cannot be had.
  std::optional<std::string> picture(const std::string& name, std::size_t line,
                                     const std::string& description = {});

  /// Adds what the statement did not place itself, and gives the body up.
  Body finish();

  const Problem& problem;
  const StatementText& text;
  Body body;

 private:
  std::string constraints(const std::string& variable, std::size_t line);

  std::string prefix_;
  bool placed_groups_ = false;
};

/// Each of these fills in the builder's `latex`, and its title if the statement has one.
void read_markdown(std::string_view source, BodyBuilder& builder);
void read_latex(std::string_view source, BodyBuilder& builder);

}  // namespace gavel::statement
