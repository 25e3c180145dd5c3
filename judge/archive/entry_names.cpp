#include "judge/archive/entry_names.hpp"

#include <algorithm>
#include <cctype>

#include "checkers/text.hpp"

namespace gavel {
namespace {

bool is_high_byte(char c) { return (c & 0x80) != 0; }

bool is_utf8(std::string_view text) {
  for (std::size_t size = 0; !text.empty(); text.remove_prefix(size)) {
    size = detail::first_character(text).size;
    if (size == 0) return false;
  }
  return true;
}

/// `name` with a slash for each backslash that cannot be the second byte of a character.
std::string with_certain_separators(std::string name) {
  const bool may_have_pairs = !is_utf8(name);
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (name[at] == '\\') name[at] = '/';
    if (may_have_pairs && is_high_byte(name[at])) ++at;
  }
  return name;
}

/// Whether the backslash at `at` follows a word of Latin letters with one accented letter at its end, and
/// comes before another word.
bool ends_latin_word(const std::string& name, std::size_t at) {
  const auto both_high = [](char one, char next) { return is_high_byte(one) && is_high_byte(next); };
  return at >= 2 && std::isalpha(static_cast<unsigned char>(name[at - 2])) != 0 &&
         std::isalnum(static_cast<unsigned char>(name[at + 1])) != 0 &&
         std::ranges::adjacent_find(name, both_high) == name.end();
}

}  // namespace

std::vector<std::filesystem::path> paths_of_entries(const std::vector<std::string>& names) {
  std::vector<std::string> separated;
  std::ranges::transform(names, std::back_inserter(separated), with_certain_separators);
  const bool may_use_backslashes = separated != names || names.size() == 1;

  std::vector<std::filesystem::path> paths;
  for (std::string& name : separated) {
    for (std::size_t at = 0; may_use_backslashes && at < name.size(); ++at) {
      if (name[at] == '\\' && ends_latin_word(name, at)) name[at] = '/';
    }
    // Dropbox gives the top an entry of its own, under this name.
    const std::filesystem::path path = std::filesystem::path(name == "/" ? "." : name).lexically_normal();
    paths.push_back(path.has_filename() ? path : path.parent_path());
  }
  return paths;
}

}  // namespace gavel
