#include "judge/toolchain/comments_and_literals.hpp"

#include <algorithm>
#include <cctype>
#include <string>

namespace gavel {
namespace {

/// The length of `text` up to and including the first `closing` from `start` on, or of all of it.
std::size_t through(std::string_view text, std::size_t start, std::string_view closing,
                    bool escapes = false) {
  for (std::size_t at = start; at < text.size(); at += escapes && text[at] == '\\' ? 2 : 1) {
    if (text.substr(at).starts_with(closing)) return at + closing.size();
  }
  return text.size();
}

std::size_t line_length(std::string_view text) { return std::min(text.find_first_of("\r\n"), text.size()); }

/// The length of the comment that `text` starts with, if that is written from `opening` to `closing`.
std::size_t enclosed(std::string_view text, std::string_view opening, std::string_view closing, bool nests) {
  if (!text.starts_with(opening)) return 0;
  std::size_t at = opening.size();
  for (int depth = 1; depth > 0 && at < text.size();) {
    const int step = text.substr(at).starts_with(closing)            ? -1
                     : nests && text.substr(at).starts_with(opening) ? 1
                                                                     : 0;
    depth += step;
    at += step == 0 ? 1 : closing.size();
  }
  return at;
}

/// The length of an `#if 0` and of the lines that it leaves out.
std::size_t disabled_length(std::string_view text) {
  std::size_t at = 0;
  for (int depth = 0; at < text.size();) {
    const std::string_view line = text.substr(at, line_length(text.substr(at)));
    std::string directive(line.substr(0, std::min<std::size_t>(line.find('/'), 100)));
    std::erase_if(directive, [](char c) { return c == ' ' || c == '\t'; });
    if (at == 0 && directive != "#if0") return 0;
    if (directive.starts_with("#if")) ++depth;
    if (depth == 1 && (directive.starts_with("#el") || directive.starts_with("#endif"))) return at;
    if (directive.starts_with("#endif")) --depth;
    at += line.size() + 1;
  }
  return text.size();
}

std::size_t c_comment_length(std::string_view text) {
  if (text[0] == '#') return disabled_length(text);
  if (!text.starts_with("//")) return enclosed(text, "/*", "*/", false);
  std::size_t length = line_length(text);
  while (text.substr(length - 1).starts_with("\\\n")) length += 1 + line_length(text.substr(length + 1));
  return length;
}

/// A quote that is never closed hides no more than the rest of its line.
std::size_t quoted_in_line(std::string_view text, bool escapes) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != text[0] && text[at] != '\n')
    at += escapes && text[at] == '\\' ? 2 : 1;
  return std::min(at < text.size() && text[at] == '\n' ? at : at + 1, text.size());
}

std::size_t rust_literal_length(std::string_view text) {
  if (const std::size_t start = text.starts_with("br") ? 2 : 1; text[start - 1] == 'r') {
    const std::size_t quote = text.find_first_not_of('#', start);
    if (quote == std::string_view::npos || text[quote] != '"') return 0;
    return through(text, quote + 1, '"' + std::string(quote - start, '#'));
  }
  if (text[0] == '"') return through(text, 1, "\"", true);
  // A quote may also begin the name of a lifetime, which has no closing one.
  const bool is_character =
      text[0] == '\'' && text.size() > 2 && (text[2] == '\'' || text[1] == '\\' || (text[1] & 0x80) != 0);
  return is_character ? quoted_in_line(text, true) : 0;
}

}  // namespace

std::size_t comment_length(std::string_view source, std::size_t at, Syntax syntax) {
  const std::string_view text = source.substr(at);
  const bool starts_word =
      at == 0 || std::string_view(" \t\n;").find(source[at - 1]) != std::string_view::npos;
  const auto line_from = [&](std::string_view mark) {
    return text.starts_with(mark) ? line_length(text) : 0;
  };
  switch (syntax) {
    case Syntax::c:
      return c_comment_length(text);
    case Syntax::python:
      return line_from("#");
    case Syntax::shell:
      return starts_word ? line_from("#") : 0;
    case Syntax::pascal:
      return std::max({line_from("//"), enclosed(text, "{", "}", true), enclosed(text, "(*", "*)", true)});
    case Syntax::other:
      return std::max({line_from("//"), line_from("#"), starts_word ? line_from("-- ") : 0, line_from(";;"),
                       enclosed(text, "/*", "*/", false), enclosed(text, "(* ", "*)", false),
                       enclosed(text, "{- ", "-}", false), enclosed(text, "--[[", "]]", false),
                       enclosed(text, "\n=begin", "\n=end", false),
                       enclosed(text, "\n=pod", "\n=cut", false)});
    default:
      return std::max({line_from("//"), at == 0 ? line_from("#!") : 0,
                       enclosed(text, "/*", "*/", syntax == Syntax::rust || syntax == Syntax::kotlin)});
  }
}

std::size_t literal_length(std::string_view text, Syntax syntax, bool after_operand) {
  const char first = text[0];
  if (syntax == Syntax::rust) return rust_literal_length(text);
  if (syntax == Syntax::c && text.starts_with("R\""))
    return through(text, 2,
                   ")" + std::string(text.substr(2, std::min<std::size_t>(text.find('('), 18) - 2)) + '"');
  if (first == '`' && (syntax == Syntax::go || syntax == Syntax::javascript))
    return through(text, 1, "`", syntax == Syntax::javascript);
  if (first == '/' && syntax == Syntax::javascript && !after_operand) return quoted_in_line(text, true);
  if (first != '"' && first != '\'') return 0;
  if (syntax == Syntax::shell) return through(text, 1, text.substr(0, 1), first == '"');
  const bool has_triple_quotes =
      syntax == Syntax::python || syntax == Syntax::java || syntax == Syntax::kotlin;
  if (has_triple_quotes && text.starts_with(std::string(3, first)))
    return through(text, 3, text.substr(0, 3), syntax != Syntax::kotlin);
  return quoted_in_line(text, syntax != Syntax::pascal);
}

}  // namespace gavel
