#include "judge/statement/source/typed_facts.hpp"

#include <algorithm>
#include <cmath>

#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "judge/infer/text/markup.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/escaping.hpp"

namespace gavel::statement {
namespace {

constexpr std::string_view kScoringWords =
    R"((?i)sub-?task|scoring|\bpoints\b(?! (?:are|is|in|on|with|of|lie))|\d ?% of|\bgroups?\b ?\d|teilaufgabe|punkte|bewertung|poäng)"
    R"(|barème|puntos|pontos|punti\b|punkt|балл|одзадач|оценк|Βαθμ|βαθμ|子任务|部分点)";

/// A setter who uses no formulas writes a bound with Markdown's own means, as in "1 ≤ *n* ≤ 10<sup>5</sup>".
std::string without_emphasis(std::string text) {
  text = infer::replaced(text, R"((?<![\w*])(\*{1,2}|_{1,2})([A-Za-z]\w{0,12}?)\1(?![\w*]))", "$2");
  text = infer::replaced(text, R"(<sup>([^<\n]*)</sup>)", "^{$1}");
  text = infer::replaced(text, R"(<sub>([^<\n]*)</sub>)", "_{$1}");
  text = infer::replaced(text, R"(`([^`\n]*(?:<=|≤| < )[^`\n]*)`|`[^`\n]*`(*SKIP)(*F))", "$1");
  return infer::replaced(text, R"(\\([<>|]))", "$1");
}

/// `source` with empty lines in place of what is not running text, and with simple commands expanded.
std::string running_text(std::string_view source, bool is_latex) {
  const std::string_view hidden = is_latex
                                      ? R"((?s)\\begin\{(verbatim|lstlisting)\}.*?\\end\{\1\}|(?<!\\)%[^\n]*)"
                                      : R"((?sm)<!--.*?-->|^ *(```|~~~)(?!math).*?^ *\1)";
  std::string text = rewritten(source, hidden, [](const RegexMatch& part) {
    return std::string(line_at(part[0], part[0].size()) - 1, '\n');
  });
  if (!is_latex) text = without_emphasis(text);
  const auto commands = infer::search_all(
      text, R"(\\(?:newcommand|def)\{?\\([a-zA-Z]+)\}?\{((?:[^{}\n]|\{[^{}\n]*\}){1,40})\})");
  for (std::size_t at = 0; at < std::min<std::size_t>(commands.size(), 50) && text.size() < 2 * source.size();
       ++at) {
    text = rewritten(text, "\\\\" + commands[at][1] + R"((?![a-zA-Z])(?:\{\})?)",
                     [&](const RegexMatch&) { return commands[at][2]; });
  }
  return text;
}

/// The amounts of a passage that match `pattern`, whose groups are a number and a unit. `scale` gives a
/// unit's size.
template <typename Scale>
void check_amount(const Passage& passage, std::string_view pattern, Scale scale, double real,
                  const std::string& says, const std::string& file, std::vector<Diagnostic>& warnings) {
  const std::vector<RegexMatch> typed = infer::search_all(passage.text, pattern);
  const auto agrees = [&](const RegexMatch& amount) {
    return std::abs(std::stod(infer::replaced(amount[1], ",", ".")) * scale(amount[2]) - real) < real * 1e-9;
  };
  if (!typed.empty() && std::ranges::none_of(typed, agrees))
    warnings.push_back({{file, passage.line},
                        "the statement says " + printable(typed[0][0]) + ", but " + says,
                        "leave it out, since 'gavel statement' adds the limits"});
}

void check_points(const Problem& problem, const Passage& passage, const std::string& file,
                  std::vector<Diagnostic>& warnings) {
  const std::vector<Group>& groups = problem.scoring.groups;
  // Elsewhere a text may well speak of the points of one test, or of a formula for them.
  if (groups.empty() || std::ranges::any_of(groups, [](const Group& group) {
        return group.open_ended || group.rule == Group::Rule::sum;
      }))
    return;
  for (const RegexMatch& typed : infer::search_all(
           passage.text,
           R"((?i)(?<![\w.,^])(\d{1,6}(?:\.\d+)?) (?:points?|punkte|poäng|puntos|pontos)(?![a-z]))")) {
    const double points = std::stod(typed[1]);
    double so_far = 0;
    const auto is_meant = [&](const Group& group) {
      return group.points == points || (so_far += group.points) == points;
    };
    if (points != 0 && std::ranges::none_of(groups, is_meant))
      warnings.push_back({{file, passage.line},
                          "the statement says " + printable(typed[0]) + ", but no group is worth that",
                          "{{groups}} gives the table of groups"});
  }
}

}  // namespace

std::vector<Passage> passages_of(std::string_view source, bool is_latex, const std::string& file) {
  const std::string text = running_text(source, is_latex);
  std::vector<Passage> passages;
  bool may_continue = false;
  std::size_t number = 0;
  for (TokenReader lines(text); !lines.rest().empty();) {
    const std::string_view line = without_trailing_space(lines.next_line());
    const bool is_heading = infer::has(line, R"(^ *(?:#|\\(?:sub)*section|\\begin\{(?:In|Out)put\}))");
    const bool starts = is_heading || infer::has(line, R"(^\s*(?:[-*+] |\d+\. |\||\\item)|\\\\)");
    ++number;
    if (may_continue && !starts && !line.empty()) {
      passages.back().text.append(" ").append(line);
    } else if (!line.empty()) {
      passages.push_back({infer::replaced(line, R"(^\s*[-*+] )", ""), number});
    }
    may_continue = !line.empty() && !is_heading;
  }
  std::string heading;
  for (Passage& passage : passages) {
    // The formula shows that this is no pasted text, in which 109 would be read as 10^9.
    passage.text = infer::replaced(infer::without_markup(passage.text + " $ $", file).text, R"(\s+)", " ");
    if (const auto found = infer::search(passage.text, R"(^ *#+ *(.*?) *$)")) heading = (*found)[1];
    passage.heading = heading;
    passage.is_about_scoring =
        infer::has(heading, kScoringWords) || infer::has(passage.text, R"(^ ?\|| & )") ||
        (infer::has(passage.text, kScoringWords) && !infer::has(heading, "(?i)^input"));
  }
  return passages;
}

std::vector<Diagnostic> check_typed_limits(const Problem& problem, const std::vector<Passage>& passages,
                                           const std::string& file) {
  std::vector<Diagnostic> warnings;
  for (const Passage& passage : passages) {
    if (infer::has(passage.heading, kScoringWords)) check_points(problem, passage, file, warnings);
    if (!infer::has(passage.heading, R"((?i)^(?:(?:time|memory) )?limits?\b)") &&
        !infer::has(passage.text, R"((?i)(?:time|memory|zeit|speicher).?limit)"))
      continue;
    if (!problem.timing || !problem.timing->derived) {
      check_amount(
          passage, R"((?i)(?<![\w.,^])(\d{1,9}(?:[.,]\d+)?) ?(ms|millise\w+|s|secs?|seconds?|sekunden?)\b)",
          [](const std::string& unit) { return infer::has(unit, "^[mM]") ? 1e-3 : 1.0; },
          seconds(problem.limits.cpu), "the time limit is " + to_text(problem.limits.cpu), file, warnings);
    }
    check_amount(
        passage, R"((?i)(?<![\w.,^])(\d{1,9}(?:[.,]\d+)?) ?([MG]i?B|(?:mega|mebi|giga|gibi)bytes?)\b)",
        [](const std::string& unit) {
          return static_cast<double>(mib(infer::has(unit, "^[mM]") ? 1 : 1024).count);
        },
        static_cast<double>(problem.limits.memory.count),
        "the memory limit is " + to_text(problem.limits.memory), file, warnings);
  }
  return warnings;
}

}  // namespace gavel::statement
