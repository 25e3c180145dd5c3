// Turns a statement in Markdown into LaTeX, which is all that the legacy format and BAPCtools take.

#include <algorithm>
#include <cctype>
#include <utility>

#include "checkers/tokens.hpp"
#include "judge/formats/kattis/writer.hpp"

namespace gavel::kattis {
namespace {

/// Each character that LaTeX takes for a command or lacks in its text font, and its spelling.
constexpr std::pair<std::string_view, std::string_view> kSpellings[] = {
    {"\\", "\\textbackslash{}"},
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
    {"⁻", "$^-$"},
    {"⌊", "$\\lfloor$"},
    {"⌋", "$\\rfloor$"},
    {"→", "$\\to$"},
    {"±", "$\\pm$"},
};

std::string escaped(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto* found =
        std::ranges::find_if(kSpellings, [&](const auto& entry) { return text.starts_with(entry.first); });
    out += found == std::end(kSpellings) ? text.substr(0, 1) : found->second;
    text.remove_prefix(found == std::end(kSpellings) ? 1 : found->first.size());
  }
  return out;
}

std::string inline_text(std::string_view text);

/// LaTeX for the mark of code, mathematics or emphasis at the start of `text`, which moves past its end.
/// A mark that does not close is itself.
std::string marked_text(std::string_view& text) {
  const std::string_view mark = text.substr(0, text.starts_with("**") || text.starts_with("$$") ? 2 : 1);
  text.remove_prefix(mark.size());
  const std::size_t close = text.find(mark);
  if (close == std::string_view::npos || (mark[0] == '*' && is_space(text[0]))) return escaped(mark);
  const std::string inside(text.substr(0, close));
  text.remove_prefix(close + mark.size());
  if (mark == "$") return "$" + inside + "$";
  if (mark == "$$") return "\\[" + inside + "\\]";
  if (mark == "`") return "\\texttt{" + escaped(inside) + "}";
  return (mark == "*" ? "\\emph{" : "\\textbf{") + inline_text(inside) + "}";
}

std::string inline_text(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::size_t plain = std::min(text.find_first_of("`$*\\"), text.size());
    out += escaped(text.substr(0, plain));
    text.remove_prefix(plain);
    if (text.starts_with('\\')) {
      const bool is_escape = text.size() > 1 && std::ispunct(static_cast<unsigned char>(text[1])) != 0;
      out += escaped(text.substr(is_escape ? 1 : 0, 1));
      text.remove_prefix(is_escape ? 2 : 1);
    } else if (!text.empty()) {
      out += marked_text(text);
    }
  }
  return out;
}

using Lines = std::vector<std::string_view>;

std::string paragraph(const Lines& lines) {
  std::string text;
  for (const std::string_view line : lines) text.append(line) += '\n';
  return inline_text(text);
}

/// The length of the "- " or "1. " that makes the line an item; 0 if it is none.
std::size_t item_mark(std::string_view line) {
  if (line.starts_with("- ") || line.starts_with("* ")) return 2;
  const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  return digits > 0 && line.substr(digits).starts_with(". ") ? digits + 2 : 0;
}

std::string list(const Lines& lines) {
  std::vector<Lines> items;
  for (const std::string_view line : lines) {
    if (item_mark(line) > 0) items.emplace_back();
    items.back().push_back(line.substr(item_mark(line)));
  }
  const std::string kind = item_mark(lines[0]) == 2 ? "{itemize}\n" : "{enumerate}\n";
  std::string text = "\\begin" + kind;
  for (const Lines& item : items) text += "\\item{} " + paragraph(item);
  return text + "\\end" + kind;
}

std::string table(const Lines& lines) {
  std::string rows;
  std::size_t columns = 1;
  for (std::string_view line : lines) {
    if (line.find_first_not_of("|-: ") == std::string_view::npos) {
      rows += "\\hline\n";
      continue;
    }
    line.remove_prefix(1);
    for (std::size_t cells = 1; !line.empty(); ++cells) {
      std::size_t end = line.find('|');
      while (end != std::string_view::npos && end > 0 && line[end - 1] == '\\') end = line.find('|', end + 1);
      rows += (cells == 1 ? "{}" : "&") + inline_text(line.substr(0, end));
      line.remove_prefix(std::min(end, line.size() - 1) + 1);
      columns = std::max(columns, cells);
    }
    rows += "\\\\\n";
  }
  return "\\begin{tabular}{" + std::string(columns, 'l') + "}\n" + rows + "\\end{tabular}\n";
}

/// Lines with no blank one among them.
std::string block(const Lines& lines) {
  const auto start = std::ranges::find_if(lines, [](std::string_view line) { return item_mark(line) == 2; });
  if (lines[0].starts_with('|')) return table(lines);
  if (item_mark(lines[0]) > 0) return list(lines);
  return paragraph({lines.begin(), start}) + (start == lines.end() ? "" : list({start, lines.end()}));
}

/// LaTeX for a line that stands by itself: a heading or a picture.
std::optional<std::string> lone_line(std::string_view line) {
  if (const std::size_t level = line.find_first_not_of('#');
      level > 0 && level < line.size() && line[level] == ' ')
    return (level > 2 ? "\\subsection*{" : "\\section*{") + inline_text(line.substr(level + 1)) + "}\n";
  const std::size_t link = line.find("](");
  if (!line.starts_with("![") || link == std::string_view::npos || !line.ends_with(')')) return std::nullopt;
  const std::filesystem::path file = line.substr(link + 2, line.size() - link - 3);
  return "\\begin{center}\\includegraphics[width=0.7\\textwidth]{" + file.filename().string() +
         "}\\end{center}\n";
}

}  // namespace

std::string as_latex(std::string_view markdown, const std::string& title) {
  std::string text = "\\problemname{" + escaped(title) + "}\n";
  Lines open;
  const auto close_block = [&] {
    if (!open.empty()) text += block(std::exchange(open, {}));
  };
  TokenReader lines(markdown);
  if (markdown.starts_with("# ")) lines.next_line();
  for (bool in_code = false; !lines.rest().empty();) {
    const std::string_view line = without_trailing_space(lines.next_line());
    if (line.starts_with("```")) {
      close_block();
      in_code = !in_code;
      text += in_code ? "\\begin{verbatim}\n" : "\\end{verbatim}\n";
    } else if (in_code) {
      text.append(line) += '\n';
    } else if (const auto lone = lone_line(line); lone || line.empty()) {
      close_block();
      text += lone.value_or("\n");
    } else {
      open.push_back(line);
    }
  }
  close_block();
  return text;
}

}  // namespace gavel::kattis
