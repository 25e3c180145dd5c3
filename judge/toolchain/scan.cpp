#include "judge/toolchain/scan.hpp"

#include <regex.h>

#include <algorithm>

#include "judge/toolchain/lexer.hpp"

namespace gavel {
namespace {

constexpr auto npos = std::string_view::npos;

void skip(std::string_view& text, std::size_t count) { text.remove_prefix(std::min(count, text.size())); }

/// Skips blanks, and then `word` if it comes next.
bool take(std::string_view& text, std::string_view word) {
  skip(text, text.find_first_not_of(" \t"));
  if (!text.starts_with(word)) return false;
  text.remove_prefix(word.size());
  return true;
}

void add_include(std::string_view line, std::vector<Import>& imports) {
  if (!take(line, "#") || !take(line, "include")) return;
  const bool local = take(line, "\"");
  if (local || take(line, "<"))
    imports.push_back({std::string(line.substr(0, line.find_first_of("\">"))), local});
}

void add_modules(std::string_view line, std::vector<Import>& imports) {
  const bool from = take(line, "from ");
  if (!from && !take(line, "import ")) return;
  std::string package;
  do {
    take(line, ".");
    const auto* end = std::ranges::find_if(line, [](char c) { return !is_name_character(c) && c != '.'; });
    std::string module = package + std::string(line.begin(), end);
    std::ranges::replace(module, '.', '/');
    imports.push_back({module + ".py"});
    imports.push_back({module + "/__init__.py"});
    line = {end, line.end()};
    if (from && take(line, "import ")) {
      package = module.empty() ? "" : module + "/";
    } else {
      skip(line, std::min(line.find(','), line.size()) + 1);
    }
  } while (!line.empty());
}

}  // namespace

std::vector<Import> find_imports(std::string_view text, Imports kind) {
  std::vector<Import> imports;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    skip(text, line.size() + 1);
    if (kind == Imports::c) add_include(line, imports);
    if (kind == Imports::python) add_modules(line, imports);
  }
  return imports;
}

bool has_entry(std::string_view text, const Language& language) {
  if (language.entry.empty()) return true;
  std::string code(text);
  for (const std::string_view comment : comments_in(text, syntax_of(language))) {
    char* start = code.data() + (comment.data() - text.data());
    std::replace_if(
        start, start + comment.size(), [](char c) { return c != '\n'; }, ' ');
  }
  return matches(code, language.entry, language.place);
}

bool mentions(std::string_view text, const std::string& name) {
  for (std::size_t at = 0; (at = text.find(name, at)) != npos; ++at) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !is_name_character(text[at - 1])) &&
        (end == text.size() || !is_name_character(text[end])))
      return true;
  }
  return false;
}

bool matches(std::string_view text, const std::string& pattern, const Place& place) {
  regex_t compiled;
  if (::regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB | REG_NEWLINE) != 0) {
    throw UserError(place, "'" + pattern + "' is not a regular expression");
  }
  const bool found = ::regexec(&compiled, std::string(text).c_str(), 0, nullptr, 0) == 0;
  ::regfree(&compiled);
  return found;
}

}  // namespace gavel
