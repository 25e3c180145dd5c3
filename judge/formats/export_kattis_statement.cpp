// Turns a statement in Markdown into LaTeX, which is all that the legacy format and BAPCtools take.

#include <algorithm>
#include <map>

#include "checkers/tokens.hpp"
#include "judge/formats/export_kattis.hpp"

namespace gavel::kattis {
namespace {

const std::map<std::string_view, std::string_view>& spellings() {
  static const std::map<std::string_view, std::string_view> table{{"\\", "\\textbackslash{}"},
                                                                  {"_", "\\_"},
                                                                  {"%", "\\%"},
                                                                  {"&", "\\&"},
                                                                  {"#", "\\#"},
                                                                  {"{", "\\{"},
                                                                  {"}", "\\}"},
                                                                  {"$", "\\$"},
                                                                  {"^", "\\^{}"},
                                                                  {"~", "\\~{}"},
                                                                  {"<", "$<$"},
                                                                  {">", "$>$"},
                                                                  {"|", "$|$"},
                                                                  {"≤", "$\\le$"},
                                                                  {"≥", "$\\ge$"},
                                                                  {"≠", "$\\ne$"},
                                                                  {"−", "$-$"},
                                                                  {"·", "$\\cdot$"},
                                                                  {"×", "$\\times$"},
                                                                  {"…", "\\dots{}"},
                                                                  {"⁰", "$^0$"},
                                                                  {"¹", "$^1$"},
                                                                  {"²", "$^2$"},
                                                                  {"³", "$^3$"},
                                                                  {"⁴", "$^4$"},
                                                                  {"⁵", "$^5$"},
                                                                  {"⁶", "$^6$"},
                                                                  {"⁷", "$^7$"},
                                                                  {"⁸", "$^8$"},
                                                                  {"⁹", "$^9$"},
                                                                  {"⁻", "$^-$"}};
  return table;
}

std::string escaped(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto found =
        std::ranges::find_if(spellings(), [&](const auto& entry) { return text.starts_with(entry.first); });
    out += found == spellings().end() ? text.substr(0, 1) : found->second;
    text.remove_prefix(found == spellings().end() ? 1 : found->first.size());
  }
  return out;
}

std::string inline_text(std::string_view line) {
  const std::size_t open = line.find_first_of("`$*");
  if (open == std::string_view::npos) return escaped(line);
  const std::string_view mark = line.substr(open, line.substr(open).starts_with("**") ? 2 : 1);
  const std::size_t start = open + mark.size();
  const std::size_t close = line.find(mark, start);
  if (close == std::string_view::npos || line[start] == ' ')
    return escaped(line.substr(0, start)) + escaped(line.substr(start));
  const std::string_view inside = line.substr(start, close - start);
  const std::string command = mark == "`" ? "\\texttt{" : mark == "*" ? "\\emph{" : "\\textbf{";
  return escaped(line.substr(0, open)) +
         (mark == "$" ? "$" + std::string(inside) + "$" : command + escaped(inside) + "}") +
         inline_text(line.substr(close + mark.size()));
}

}  // namespace

std::string as_latex(std::string_view markdown, const std::string& title) {
  constexpr std::size_t kLongestMarkedLine = 10'000;
  std::string text = "\\problemname{" + escaped(title) + "}\n";
  bool in_code = false;
  for (TokenReader lines(markdown); !lines.rest().empty();) {
    const std::string_view line = without_trailing_space(lines.next_line());
    if (line.starts_with("```")) {
      in_code = !in_code;
      text += in_code ? "\\begin{verbatim}" : "\\end{verbatim}";
    } else if (in_code) {
      text += line;
    } else if (line.starts_with("##")) {
      text += "\\section*{" + escaped(line.substr(line.find(' ') + 1)) + "}";
    } else {
      text += line.starts_with("- ") || line.starts_with('|') ? "\\par " : "";
      text += line.size() > kLongestMarkedLine ? escaped(line) : inline_text(line);
    }
    text += '\n';
  }
  return text;
}

}  // namespace gavel::kattis
