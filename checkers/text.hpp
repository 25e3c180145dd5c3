#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gavel {

/// `text` without the UTF-8 byte order mark that some editors put first.
inline std::string_view without_bom(std::string_view text) {
  if (text.substr(0, 3) == "\xEF\xBB\xBF") text.remove_prefix(3);
  return text;
}

/// Whether `text` starts with a UTF-16 byte order mark, as files redirected in PowerShell do.
inline bool is_utf16(std::string_view text) {
  return text.substr(0, 2) == "\xFF\xFE" || text.substr(0, 2) == "\xFE\xFF";
}

/// Whether `clean_text` would leave `text` as it is. Runs at the speed of memchr.
inline bool is_clean(std::string_view text) {
  if (text.empty()) return true;
  return text.back() == '\n' && without_bom(text).size() == text.size() &&
         text.find("\r\n") == std::string_view::npos;
}

/// `text` without a byte order mark, and with every line ended by a bare LF. Empty text stays empty.
inline std::string clean_text(std::string_view text) {
  text = without_bom(text);
  std::string clean;
  clean.reserve(text.size() + 1);
  for (std::size_t end = 0; (end = text.find("\r\n")) != std::string_view::npos;) {
    clean += text.substr(0, end);
    text.remove_prefix(end + 1);
  }
  clean += text;
  if (clean.empty() || clean.back() == '\n') return clean;
  if (clean.back() == '\r') clean.pop_back();
  clean += '\n';
  return clean;
}

namespace detail {

inline bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

struct Character {
  char32_t code;
  std::size_t size;  ///< in bytes; 0 for invalid UTF-8
};

inline Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC0 || lead > 0xF4 || text.size() < size) return {lead, 0};
  char32_t code = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    if (!continues_character(text[i])) return {lead, 0};
    code = code << 6 | (static_cast<unsigned char>(text[i]) & 0x3FU);
  }
  constexpr char32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  if (code < smallest[size] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return {lead, 0};
  return {code, size};
}

/// Controls, marks that reorder text, and characters that cannot be seen or told from a space.
inline bool needs_escape(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code <= 0xA0) || code == 0xAD || code == 0x61C ||
         (code >= 0x200B && code <= 0x200F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2060 && code <= 0x206F) || code == 0xFEFF;
}

inline std::string escape(Character character) {
  if (character.code == '\n') return "\\n";
  if (character.code == '\r') return "\\r";
  if (character.code == '\t') return "\\t";
  const bool wide = character.size > 1;
  std::string text = wide ? "\\u" : "\\x";
  for (int shift = wide ? 12 : 4; shift >= 0; shift -= 4) {
    text += "0123456789abcdef"[character.code >> shift & 15];
  }
  return text;
}

}  // namespace detail

/// Any bytes as one line of valid UTF-8 that is safe on a terminal. Controls (line breaks too), invisible
/// marks and invalid bytes are escaped. The result has at most `max_length` characters, the last of them
/// an ellipsis if it was cut; only that much of `text` is read.
inline std::string printable(std::string_view text, std::size_t max_length = std::string_view::npos) {
  std::string shown;
  std::size_t length = 0;
  std::size_t cut = 0;
  while (!text.empty() && max_length > 0) {
    if (length < max_length) cut = shown.size();
    const detail::Character character = detail::first_character(text);
    if (character.size == 0 || detail::needs_escape(character.code)) {
      const std::string escaped = detail::escape(character);
      shown += escaped;
      length += escaped.size();
    } else {
      shown += text.substr(0, character.size);
      ++length;
    }
    if (length > max_length) return shown.substr(0, cut) + "\xE2\x80\xA6";
    text.remove_prefix(character.size == 0 ? 1 : character.size);
  }
  return shown;
}

}  // namespace gavel
