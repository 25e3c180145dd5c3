#include "judge/problem/test_file_names.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <string_view>

namespace gavel {
namespace {

using Role = TestFileName::Role;

struct RoleWord {
  std::string_view text;
  Role role;
  bool only_as_extension = false;
  bool only_as_initial = false;
};

/// The answers' words are in the order in which they are preferred.
constexpr std::array<RoleWord, 21> kRoleWords{{{"in", Role::input},
                                               {"inp", Role::input},
                                               {"input", Role::input},
                                               {"inputs", Role::input},
                                               {"stdin", Role::input},
                                               {"ans", Role::answer},
                                               {"answer", Role::answer},
                                               {"answers", Role::answer},
                                               {"expected", Role::answer},
                                               {"out", Role::answer},
                                               {"output", Role::answer},
                                               {"outputs", Role::answer},
                                               {"stdout", Role::answer},
                                               {"result", Role::answer},
                                               {"sol", Role::answer, true},
                                               {"a", Role::answer, true},
                                               {"ok", Role::answer, true},
                                               {"exp", Role::answer, true},
                                               {"res", Role::answer, true},
                                               {"i", Role::input, false, true},
                                               {"o", Role::answer, false, true}}};

constexpr std::string_view kSeparators = "._- ";

bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0 || c < 0; }

std::string in_case(std::string_view text, int (*convert)(int)) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(convert(static_cast<unsigned char>(c)));
  return result;
}

const RoleWord* role_word(std::string_view word) {
  const auto* found = std::ranges::find(kRoleWords, in_case(word, ::tolower), &RoleWord::text);
  return found == kRoleWords.end() || found->only_as_initial ? nullptr : found;
}

/// A word of a file's name that tells its role, and where it stands.
struct MarkedPart {
  const RoleWord* word = nullptr;
  std::size_t start = 0;

  std::size_t end() const { return start + word->text.size(); }
};

/// As the "A" of "inputA" does.
bool begins_word(std::string_view name, std::size_t at) {
  return std::isupper(static_cast<unsigned char>(name[at])) != 0 &&
         std::islower(static_cast<unsigned char>(name[at - 1])) != 0;
}

/// One letter marks a file only in names such as I.1 and O.1, which USACO once used.
std::optional<MarkedPart> letter_mark(std::string_view name) {
  if (name.size() < 3 || name[1] != '.' || name.find_first_not_of("0123456789", 2) != std::string_view::npos)
    return std::nullopt;
  const auto* word = std::ranges::find(kRoleWords, in_case(name.substr(0, 1), ::tolower), &RoleWord::text);
  return word != kRoleWords.end() && word->only_as_initial ? std::optional(MarkedPart{word, 0})
                                                           : std::nullopt;
}

std::optional<MarkedPart> last_mark(std::string_view name) {
  if (const std::optional<MarkedPart> mark = letter_mark(name)) return mark;
  for (std::size_t end = name.size(); end > 0;) {
    std::size_t start = end;
    while (start > 0 && is_letter(name[start - 1]) && (start == end || !begins_word(name, start))) --start;
    const RoleWord* word = role_word(name.substr(start, end - start));
    const bool is_extension = start > 1 && name[start - 1] == '.' && end == name.size();
    if (word != nullptr && (is_extension || !word->only_as_extension)) return MarkedPart{word, start};
    end = start == end ? end - 1 : start;
  }
  return std::nullopt;
}

/// The length of an extension that any data may have.
std::size_t data_extension_size(const std::filesystem::path& name) {
  const std::string extension = in_case(name.extension().native(), ::tolower);
  return extension == ".txt" || extension == ".dat" ? extension.size() : 0;
}

/// `name` without the marking word and the separator that ties it to the rest.
std::string without_mark(std::string name, const MarkedPart& mark) {
  std::size_t start = mark.start;
  std::size_t end = mark.end();
  if (start > 0 && kSeparators.find(name[start - 1]) != std::string_view::npos) {
    --start;
  } else if (start == 0 && end < name.size() && kSeparators.find(name[end]) != std::string_view::npos) {
    ++end;
  }
  return name.erase(start, end - start);
}

}  // namespace

TestFileName read_test_file_name(const std::filesystem::path& relative) {
  const std::string whole = relative.filename();
  const std::string stem = whole.substr(0, whole.size() - data_extension_size(whole));
  const std::optional<MarkedPart> mark = last_mark(stem);

  // What follows the last dot is a marking word, a number as in "t.in.1a", or the sign of another kind of
  // file.
  const std::size_t dot = stem.rfind('.');
  const bool marks_extension = mark && dot != std::string::npos && mark->start > dot;
  if (dot != std::string::npos && !marks_extension &&
      std::isdigit(static_cast<unsigned char>(stem[dot + 1])) == 0) {
    const bool is_wrapped = mark && mark->start > 0 && stem[mark->start - 1] == '.' && mark->end() == dot;
    return {is_wrapped ? Role::unusable : Role::unrelated};
  }

  TestFileName found{Role::unmarked};
  const RoleWord* decisive = nullptr;
  for (const std::filesystem::path& folder : relative.parent_path()) {
    const RoleWord* word = role_word(folder.native());
    if (word != nullptr && word->only_as_extension) word = nullptr;
    if (word != nullptr) decisive = word;
    found.pattern += (word != nullptr ? "?" : folder.native()) + "/";
    if (word == nullptr) found.name += folder.native() + "/";
  }
  if (decisive != nullptr) found.rank = decisive - kRoleWords.data();
  if (mark) decisive = mark->word;
  found.pattern += mark ? std::string(whole).replace(mark->start, mark->word->text.size(), "?") : whole;
  found.name += mark ? without_mark(stem, *mark) : stem;
  if (found.name.ends_with('/')) found.name.pop_back();
  if (decisive == nullptr) return found;
  found.role = decisive->role;
  found.rank += kRoleWords.size() * (decisive - kRoleWords.data());
  return found;
}

std::vector<std::string> answer_names_for(const std::filesystem::path& name) {
  const std::string whole = name.filename();
  const std::optional<MarkedPart> mark =
      last_mark(whole.substr(0, whole.size() - data_extension_size(whole)));
  std::vector<std::string> names;
  for (const RoleWord& word : kRoleWords) {
    if (word.role != Role::answer || word.only_as_initial != (mark && mark->word->only_as_initial)) continue;
    const std::string upper = in_case(word.text, ::toupper);
    for (const std::string& spelling :
         {std::string(word.text), upper, upper[0] + std::string(word.text.substr(1))}) {
      if (!word.only_as_initial) names.push_back(name.filename().replace_extension(spelling));
      if (mark && mark->word->role == Role::input)
        names.push_back(std::string(whole).replace(mark->start, mark->word->text.size(), spelling));
    }
  }
  names.erase(std::unique(names.begin(), names.end()), names.end());
  std::erase(names, whole);
  return names;
}

}  // namespace gavel
