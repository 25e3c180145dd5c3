#include "judge/statement/source/escaping.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "checkers/text.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::statement {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

/// The characters that LaTeX takes for commands, or prints as others.
constexpr Spelling kSpecialCharacters[] = {{"\\", "\\textbackslash{}"},
                                           {"_", "\\_"},
                                           {"%", "\\%"},
                                           {"&", "\\&"},
                                           {"#", "\\#"},
                                           {"{", "\\{"},
                                           {"}", "\\}"},
                                           {"$", "\\$"},
                                           {"^", "\\textasciicircum{}"},
                                           {"~", "\\textasciitilde{}"},
                                           {"<", "\\textless{}"},
                                           {">", "\\textgreater{}"},
                                           {"|", "\\textbar{}"},
                                           {"`", "\\textasciigrave{}"},
                                           {"--", "-{}"},
                                           {",,", ",{}"},
                                           {"''", "'{}"},
                                           {"\n", " "},
                                           {"\t", " "}};

/// The signs that the text fonts of other systems lack, as they are spelled in a formula.
constexpr Spelling kSigns[] = {{"≤", "\\le"},     {"≥", "\\ge"},    {"≠", "\\ne"},    {"−", "-"},
                               {"·", "\\cdot"},   {"⋅", "\\cdot"},  {"×", "\\times"}, {"⌊", "\\lfloor"},
                               {"⌋", "\\rfloor"}, {"⌈", "\\lceil"}, {"⌉", "\\rceil"}, {"→", "\\to"},
                               {"±", "\\pm"},     {"∈", "\\in"},    {"∞", "\\infty"}, {"⊕", "\\oplus"}};

constexpr Spelling kRaised[] = {{"⁰", "0"}, {"¹", "1"}, {"²", "2"}, {"³", "3"}, {"⁴", "4"}, {"⁵", "5"},
                                {"⁶", "6"}, {"⁷", "7"}, {"⁸", "8"}, {"⁹", "9"}, {"⁻", "-"}};
constexpr Spelling kLowered[] = {{"₀", "0"}, {"₁", "1"}, {"₂", "2"}, {"₃", "3"}, {"₄", "4"}, {"₅", "5"},
                                 {"₆", "6"}, {"₇", "7"}, {"₈", "8"}, {"₉", "9"}, {"ᵢ", "i"}, {"ⱼ", "j"}};

const Spelling* spelling_at(std::string_view text, std::span<const Spelling> table) {
  const auto found =
      std::ranges::find_if(table, [&](const Spelling& entry) { return text.starts_with(entry.first); });
  return found == table.end() ? nullptr : &*found;
}

/// Takes all the characters of `table` off the start of `text`, and returns their spellings.
std::string take_run(std::string_view& text, std::span<const Spelling> table) {
  std::string run;
  while (const Spelling* found = spelling_at(text, table)) {
    run += found->second;
    text.remove_prefix(found->first.size());
  }
  return run;
}

/// Takes one byte off the start of `text`.
std::string_view take_escaped(std::string_view& text) {
  const Spelling* found = spelling_at(text, kSpecialCharacters);
  const std::string_view spelled = found != nullptr ? found->second : text.substr(0, 1);
  text.remove_prefix(1);
  return spelled;
}

}  // namespace

std::string latex_text(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    if (const std::string raised = take_run(text, kRaised); !raised.empty()) {
      out += "\\textsuperscript{" + raised + "}";
    } else if (const std::string lowered = take_run(text, kLowered); !lowered.empty()) {
      out += "\\textsubscript{" + lowered + "}";
    } else if (const Spelling* sign = spelling_at(text, kSigns)) {
      out.append("\\(").append(sign->second).append("\\)");
      text.remove_prefix(sign->first.size());
    } else {
      out += take_escaped(text);
    }
  }
  return out;
}

std::string latex_code(std::string_view text) {
  std::string out = "\\texttt{";
  for (bool after_space = true; !text.empty();) {
    const char next = text[0];
    const std::string_view spelled = take_escaped(text);
    const bool collapses = spelled == " " && (after_space || text.empty());
    out += collapses ? "~" : next == '\'' ? "\\textquotesingle{}" : spelled;
    after_space = spelled == " ";
  }
  return out + "}";
}

std::string with_spelled_signs(std::string_view formula) {
  std::string out;
  while (!formula.empty()) {
    if (const std::string raised = take_run(formula, kRaised); !raised.empty()) {
      out += "^{" + raised + "}";
    } else if (const Spelling* sign = spelling_at(formula, kSigns)) {
      out.append(sign->second).append(" ");
      formula.remove_prefix(sign->first.size());
    } else {
      out += formula[0];
      formula.remove_prefix(1);
    }
  }
  return out;
}

std::string rewritten(std::string_view text, std::string_view pattern,
                      const std::function<std::string(const RegexMatch&)>& replacement) {
  std::string result;
  std::size_t copied = 0;
  for (const RegexMatch& match : infer::search_all(text, pattern)) {
    result += text.substr(copied, match.begin - copied);
    result += replacement(match);
    copied = match.end;
  }
  return result += text.substr(copied);
}

std::size_t characters_in(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, detail::continues_character));
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace gavel::statement
