#include "judge/toolchain/scan.hpp"

#include <regex.h>

#include <algorithm>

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

bool in_name(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$' || (c & 0x80) != 0;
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
    const auto* end = std::ranges::find_if(line, [](char c) { return !in_name(c) && c != '.'; });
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

bool is_comment(std::string_view piece) { return piece.starts_with("//") || piece.starts_with("/*"); }

/// Takes a comment, a literal, a name or any one character off code that is written like C or Java.
std::string_view next_piece(std::string_view& text) {
  const std::string_view whole = text;
  const auto skip_past = [&](std::size_t opening, std::string_view closing, bool escapes) {
    skip(text, opening);
    while (!text.empty() && !text.starts_with(closing)) skip(text, escapes && text[0] == '\\' ? 2 : 1);
    skip(text, closing.size());
  };
  if (text.starts_with("//")) {
    skip(text, text.find_first_of("\r\n"));
  } else if (text.starts_with("/*")) {
    skip_past(2, "*/", false);
  } else if (text.starts_with(R"(""")")) {
    skip_past(3, R"(""")", true);
  } else if (text.starts_with('"') || text.starts_with('\'')) {
    // A quote that opens nothing, as in 1'000, hides no more than the rest of its line.
    skip(text, 1);
    while (!text.empty() && text[0] != whole[0] && text[0] != '\n') skip(text, text[0] == '\\' ? 2 : 1);
    skip(text, 1);
  } else {
    skip(text, std::max<std::size_t>(1, std::ranges::find_if_not(text, in_name) - text.begin()));
  }
  return whole.substr(0, whole.size() - text.size());
}

/// The next name or punctuation mark; empty at the end.
std::string_view next_token(std::string_view& text) {
  while (!text.empty()) {
    const std::string_view piece = next_piece(text);
    if (!is_comment(piece) && piece.find_first_not_of("\"' \t\n\r\f") == 0) return piece;
  }
  return {};
}

/// `text` with a blank for each byte of its comments that `blanked` picks.
std::string blank_comments(std::string_view text, bool (*blanked)(char)) {
  std::string result;
  while (!text.empty()) {
    const std::string_view piece = next_piece(text);
    for (const char c : piece) result += is_comment(piece) && blanked(c) ? ' ' : c;
  }
  return result;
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

JavaClasses find_java_classes(std::string_view text) {
  JavaClasses found;
  std::string package;
  std::vector<std::string> scopes;  // For each open brace, its class; empty for other blocks.
  std::string declared;
  std::string_view previous;
  bool is_public = false;
  int best = 0;
  for (std::string_view token; !(token = next_token(text)).empty(); previous = token) {
    if (token == "package" && scopes.empty()) {
      while (!(token = next_token(text)).empty() && token != ";") package += token;
      package += '.';
    } else if (token == "public" && scopes.empty()) {
      is_public = true;
    } else if ((previous == "class" || previous == "interface" || previous == "enum" ||
                previous == "record") &&
               in_name(token[0])) {
      declared = scopes.empty() ? std::string(token) : scopes.back() + "$" + std::string(token);
      if (std::exchange(is_public, false)) found.file_stem = token;
    } else if (token == "{") {
      scopes.push_back(std::exchange(declared, {}));
    } else if (token == "}" && !scopes.empty()) {
      scopes.pop_back();
    } else if (token == "main" && previous == "void" && !scopes.empty()) {
      // Library classes pasted into a solution often bring a `main` of their own.
      const std::string& owner = scopes.back();
      const int rank = owner == found.file_stem ? 4 : owner == "Main" ? 3 : owner.find('$') == npos ? 2 : 1;
      if (rank > best) found.main = package + owner;
      best = std::max(best, rank);
    }
  }
  return found;
}

std::string with_ascii_comments(std::string_view text) {
  return blank_comments(text, [](char c) { return (c & 0x80) != 0; });
}

bool has_entry(std::string_view text, const Language& language) {
  return language.entry.empty() ||
         matches(blank_comments(text, [](char c) { return c != '\n'; }), language.entry, language.place);
}

bool mentions(std::string_view text, const std::string& name) {
  for (std::size_t at = 0; (at = text.find(name, at)) != npos; ++at) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !in_name(text[at - 1])) && (end == text.size() || !in_name(text[end]))) return true;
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
