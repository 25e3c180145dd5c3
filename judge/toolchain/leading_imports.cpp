#include "judge/toolchain/leading_imports.hpp"

#include <algorithm>
#include <optional>

#include "checkers/word_list.hpp"
#include "judge/system/regex.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestHead = 16384;

/// Removes from the front of `text` what `pattern` matches as its group `all`, and returns the groups.
std::optional<Regex::Groups> take_match(std::string_view& text, const Regex& pattern) {
  std::optional<Regex::Groups> groups = pattern.match(text);
  if (groups) text.remove_prefix(groups->at("all").size());
  return groups;
}

/// These are loaded already or take next to no time, so a server of their own would not pay.
bool is_quick_to_import(std::string_view module) {
  return is_one_of(module, {"sys", "os", "io", "time", "math", "itertools", "bisect", "__future__"});
}

}  // namespace

Words leading_includes(std::string_view source) {
  // A backslash can join lines, and a CR can end one, so a comment with either ends the search.
  static const Regex kPart(
      R"((?<all>[ \t\n]++|//[^\\\r\n]*+\n|(?>/\*[^\\]*?\*/)|#[ \t]*include[ \t]*<(?<header>[\w./+]+)>(?=[ \t]*(\n|//))))");
  source = source.substr(0, kLongestHead);
  Words headers;
  while (const auto part = take_match(source, kPart)) {
    if (part->contains("header")) headers.push_back(part->at("header"));
  }
  return headers;
}

Words leading_modules(std::string_view source, const Words& preloadable) {
  // Beside imports, it takes docstrings, the usual names for standard input, and a higher limit on recursion.
  static const Regex kStatement(
      R"((?x) (?<all> (?: import [ \t]+ (?<list>[\w., \t]+) | from [ \t]+ (?<one>[\w.]+) [ \t]+ import [\w*, \t]+ )"
      R"(   | (?>"""[^\\]*?""") | (?>'''[^\\]*?''') )"
      R"(   | \w+ [ \t]*=[ \t]* (?: (sys\.)? stdin [\w.]* | lambda [ \t]*: [\w.()\[\]:\- \t]* ) )"
      R"(   | (sys\.)? setrecursionlimit \( (?: [1-9]\d{3,} | 10 \ ?\*\*\ ? [3-9] | 1 \ ?<<\ ? [12]\d ) \) | ) )"
      R"( [ \t]* (?: ;[ \t]* | (\#[^\r\n]*)? \n ) ))");
  static const Regex kModule(R"((?<all>[ \t]*(?<name>[\w.]+)[^,]*,?))");
  source = source.substr(0, kLongestHead);
  Words modules;
  while (auto statement = take_match(source, kStatement)) {
    const std::string names = (*statement)["list"] + (*statement)["one"];
    for (std::string_view rest = names; const auto module = take_match(rest, kModule);) {
      const std::string& name = module->at("name");
      if (is_quick_to_import(name)) continue;
      if (!is_one_of(name, preloadable)) return modules;
      modules.push_back(name);
    }
  }
  return modules;
}

}  // namespace gavel
