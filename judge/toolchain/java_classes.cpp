#include "judge/toolchain/java_classes.hpp"

#include <algorithm>
#include <cctype>
#include <tuple>
#include <utility>
#include <vector>

#include "checkers/word_list.hpp"
#include "judge/toolchain/lexer.hpp"

namespace gavel {
namespace {

struct MainMethod {
  std::string owner;
  bool is_usual = false;  ///< It is static and takes strings.
};

/// Whether the method whose name is `all[at]` is declared as `static` and has one array of strings for its
/// parameters.
bool is_usual_main(const std::vector<Lexeme>& all, std::size_t at) {
  bool is_static = false;
  for (std::size_t back = at; back > 0 && !is_one_of(all[back].text, {";", "{", "}"}); --back)
    is_static |= all[back].text == "static";
  std::string parameters;
  for (at += 2; at < all.size() && all[at].depth > 0; ++at) parameters += all[at].text;
  return is_static && parameters.find("String") != std::string::npos &&
         parameters.find(',') == std::string::npos &&
         (parameters.find('[') != std::string::npos || parameters.find("...") != std::string::npos);
}

void choose_main(std::vector<MainMethod> mains, const std::string& package, const std::string& file_stem,
                 JavaClasses& found) {
  if (mains.empty()) {
    found.cannot_start = "there is no main method; a class needs 'public static void main(String[] args)'";
    return;
  }
  // Library classes that are pasted into a solution often bring a `main` of their own.
  const auto rank = [&](const MainMethod& main) {
    return std::tuple(main.is_usual, main.owner == found.public_class, main.owner == "Main",
                      main.owner == file_stem, main.owner.find('$') == std::string::npos);
  };
  std::ranges::stable_sort(mains, std::greater(), rank);
  found.main = package + mains[0].owner;
  if (mains.size() > 1 && rank(mains[0]) == rank(mains[1]) && mains[0].owner != mains[1].owner) {
    found.cannot_start = "both " + mains[0].owner + " and " + mains[1].owner +
                         " have a main method; make the class to run public, or call it Main";
  }
}

/// From Java 25 on, a method outside every class belongs to a class that is named as the file. So the file
/// needs a name that a class can have, and a capital keeps it from being a keyword.
std::string implicit_class(const std::string& file_stem) {
  const bool fits = !file_stem.empty() && std::isupper(static_cast<unsigned char>(file_stem[0])) != 0 &&
                    std::ranges::all_of(file_stem, is_name_character);
  return fits ? file_stem : "Main";
}

}  // namespace

JavaClasses find_java_classes(std::string_view text, const std::string& file_stem) {
  const std::vector<Lexeme> all = lex(text, Syntax::java);
  JavaClasses found;
  std::string package;
  std::vector<std::string> scopes;  // For each open brace, its class; empty for other blocks.
  std::string declared;
  std::vector<MainMethod> mains;
  bool is_public = false;
  for (std::size_t at = 1; at + 1 < all.size(); ++at) {
    const std::string_view token = all[at].text;
    const std::string_view previous = all[at - 1].text;
    if (token == "package" && scopes.empty()) {
      while (++at + 1 < all.size() && all[at].text != ";") package += all[at].text;
      package += '.';
    } else if (token == "public" && scopes.empty()) {
      is_public = true;
    } else if (is_one_of(previous, {"class", "interface", "enum", "record"}) &&
               all[at].kind == Lexeme::Kind::word) {
      declared = scopes.empty() ? std::string(token) : scopes.back() + "$" + std::string(token);
      if (std::exchange(is_public, false)) found.public_class = token;
    } else if (token == "{") {
      scopes.push_back(std::exchange(declared, {}));
    } else if (token == "}" && !scopes.empty()) {
      scopes.pop_back();
    } else if (token == "main" && previous == "void") {
      if (scopes.empty()) return {implicit_class(file_stem), implicit_class(file_stem), {}};
      mains.push_back({scopes.back(), is_usual_main(all, at)});
    }
  }
  choose_main(std::move(mains), package, file_stem, found);
  return found;
}

std::string with_ascii_comments(std::string_view text) {
  std::string result(text);
  for (const std::string_view comment : comments_in(text, Syntax::java)) {
    char* start = result.data() + (comment.data() - text.data());
    std::replace_if(
        start, start + comment.size(), [](char c) { return (c & 0x80) != 0; }, ' ');
  }
  return result;
}

}  // namespace gavel
