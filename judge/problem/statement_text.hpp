#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace gavel {

/// A problem's statement in one language.
struct StatementText {
  std::filesystem::path file;
  std::string language = "en";  ///< A code such as "de" or "pt-BR".
  std::string title;            ///< The problem's name in this language, if the package states one.
  /// Rewrites the file's text from a format's own markup into the Markdown or LaTeX that Gavel takes.
  std::function<std::string(std::string_view)> rewrite;
};

/// Files that the statement shows in place of a sample's own. Any of them may be empty.
struct ShownSample {
  std::string name;  ///< That of the test, if there is one.
  std::filesystem::path input;
  std::filesystem::path output;
  /// Each line starts with '<' if the solution reads it and '>' if it writes it. "---" starts a new pass.
  std::filesystem::path dialogue;
};

}  // namespace gavel
