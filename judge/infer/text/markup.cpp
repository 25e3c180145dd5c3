#include "judge/infer/text/markup.hpp"

#include <initializer_list>
#include <set>
#include <utility>

#include "checkers/diagnostic.hpp"
#include "judge/infer/text/html.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/system/module.hpp"

namespace gavel::infer {
namespace {

constexpr std::size_t kLargestSource = 8 << 20;
constexpr std::size_t kLargestText = 256 << 10;

using Rewrite = std::pair<std::string_view, std::string_view>;

void rewrite(std::string& text, std::initializer_list<Rewrite> rewrites) {
  for (const auto& [pattern, replacement] : rewrites) text = replaced(text, pattern, replacement);
}

/// A browser copies each subscript and power of a KaTeX formula onto a line of its own.
void join_copied_lines(std::string& text) {
  rewrite(text, {{R"((?<=\w) \n([^\n]{1,12})\n\xE2\x80\x8B\s?\n ?)", "_{$1}"},
                 {R"((?<=\d) \n(-?\w{1,3})\n )", "^{$1}"}});
}

void spell_in_ascii(std::string& text) {
  rewrite(text, {{"\r\n?", "\n"},
                 {R"(\xE2\x80[\x8B-\x8F]|\xE2\x81[\xA0-\xA4]|\xEF\xBB\xBF)", ""},
                 {R"(\xE2\x80[\x80-\x8A\xAF]|\xC2\xA0|\xE3\x80\x80|[\x00-\x09\x0B-\x1F\x7F])", " "},
                 {"≤|≦|⩽", " <= "},
                 {"≥|≧|⩾", " >= "},
                 {"≠", " != "},
                 {"＜", "<"},
                 {"×|·|⋅|∙|∗", "*"},
                 {"—|––|(?<= )–(?= [a-z]{2})", " -- "},
                 {"−|–|‐", "-"},
                 {"…|⋯|‥", "..."},
                 {"⋮|：", ":"},
                 {"，|、", ", "},
                 {"（", "("},
                 {"）", ")"},
                 {"∣|｜", "|"},
                 {"‘|’|′", "'"},
                 {"“|”|«|»", "\""},
                 {"⌊", "("},
                 {"⌋", ")"},
                 {"∈", " \\in "},
                 {"∑|Σ", "\\sum "}});
  if (!has(text, "⁰|¹|²|³|⁴|⁵|⁶|⁷|⁸|⁹")) return;
  rewrite(text, {{"(?:⁰|¹|²|³|⁴|⁵|⁶|⁷|⁸|⁹)+", "^$0"},
                 {"⁰", "0"},
                 {"¹", "1"},
                 {"²", "2"},
                 {"³", "3"},
                 {"⁴", "4"},
                 {"⁵", "5"},
                 {"⁶", "6"},
                 {"⁷", "7"},
                 {"⁸", "8"},
                 {"⁹", "9"}});
}

void drop_latex(std::string& text) {
  rewrite(
      text,
      {{R"((?m)^%.*$|^ *```.*$)", ""},
       {R"(\\InputFile\b)", "\n# Input\n"},
       {R"(\\OutputFile\b)", "\n# Output\n"},
       {R"(\\Examples?\b)", "\n# Examples\n"},
       {R"(\\Notes?\b)", "\n# Notes\n"},
       {R"(\\exmpfile(?:\{[^{}]*\})*)", ""},
       {R"(\\(?:(?:sub)*section|paragraph)\*?\{([^{}\n]*)\})", "\n# $1\n"},
       {R"(\\begin\{(Input|Output)\})", "\n# $1\n"},
       {R"(\\(?:begin|end)\{\w+\*?\}|\\item\b|\\\\(?=\s))", "\n\n"},
       {R"(\\(?:texttt|mathtt|t|tt)\{((?:[^{}\\\n]|\\.){1,200})\})", "`$1`"},
       {R"(\\verb(\S)(.{1,200}?)\1)", "`$2`"},
       {R"(``(`[^`\n]+`|[^`'\n]+)''|<<(`[^`\n]+`)>>)", "\"$1$2\""},
       {R"(\\(?:leq?q?|leqslant)(?![a-z]))", " <= "},
       {R"(\\(?:geq?q?|geqslant)(?![a-z]))", " >= "},
       {R"(\\(?:neq?(?![a-z])|not ?=))", " != "},
       {R"(\\lt(?![a-z]))", " < "},
       {R"(\\gt(?![a-z]))", " > "},
       {R"(\\(?:[lcd]?dots[cb]?)(?![a-z]))", "..."},
       {R"(\\vdots)", ":"},
       {R"(= ?\\pm ?(\d+))", "= $1 or -$1"},
       {R"(\\(?:cdot|times|ast)(?![a-z]))", "*"},
       {R"(\\(?:[lr]?vert|mid)(?![a-z]))", "|"},
       {R"(\\(?:left|right|[bB]igg?[lr]?|displaystyle|limits|rm|it|bf)(?![a-z]) ?)", ""},
       {R"(\\(?:text(?:bf|it|rm|sf)?|math(?:rm|it|bf|sf)|emph|operatorname|mbox|underline) ?\{([^{}]*)\})",
        "$1"},
       {R"(\\[dt]?frac ?\{((?:[^{}]|\{[^{}]*\})*)\} ?\{((?:[^{}]|\{[^{}]*\})*)\})", "($1)/($2)"},
       {R"(\\lfloor)", "("},
       {R"(\\rfloor)", ")"},
       {R"(\\(min|max|gcd|ell|alpha|beta)(?![a-z]))", "$1"},
       {R"(\\[,;:! ]|\\q?quad|\\[hv]space\{[^{}]*\}|(?<![`'"])~(?![`'"]))", " "},
       {R"((?<![`'"\\])\$+|\$+(?![`'"])|\\[()\[\]])", ""},
       {R"(\\([{}#%&_*]))", "$1"},
       {R"(\*\*(?=\w)([^*\n]+)\*\*)", "$1"},
       {R"( ---? )", " -- "}});
}

void tidy_formulas(std::string& text) {
  rewrite(
      text,
      {{R"( {2,})", " "},
       {R"((?<=\d)\{,\}(?=\d))", ","},
       {R"((?<=[\w}]) ?([_^]) ?\{ ?([a-zA-Z]|\d+) ?\}(?!\w))", "$1$2"},
       {R"((?<=\w) ([_^]) ?(?=[\w{]))", "$1"},
       {R"((?<=\w)\[(\w+)\]\[(\w+)\])", "_{$1,$2}"},
       {R"((?<=[a-zA-Z])\[(\w+)\])", "_$1"},
       {R"((?<![\w^{.,])(\d{1,3})[ ,'](\d{3})(?:[ ,'](\d{3}))?(?:[ ,'](\d{3}))?(?:[ ,'](\d{3}))?(?:[ ,'](\d{3}))?(?:[ ,'](\d{3}))?(?!\d))",
        "$1$2$3$4$5$6$7"},
       {R"((?<=[\w,}] )\.\.(?= ?,? ?\w+_)|\. \. \.|\.{4,})", "..."},
       {R"(\( )", "("},
       {R"((<=?|\+) ?\.\.\. ?(?=\w))", "$1 ... $1 "},
       {R"((?<=\w) ?\.\.\. ?(<=?|\+))", " $1 ... $1"},
       {R"( ([,)]))", "$1"},
       {R"((?<![<>!=])(<=|>=|!=|<|>|=)(?![=`'"<>]))", " $1 "},
       {R"( {2,})", " "},
       {R"((?m)(?<=[<=] )([A-Z]) ([A-Z])(?= ?$))", "$1*$2"},
       {R"((<=?) ?,? ?\.\.\.,? (<=?))", "$1 ... $2"},
       {R"((\w+(?:_\{[^{}]*\})?) = (-?\d+),? or (-?\d+)\b(?! [<=>]))", "$1 = $2 or $1 = $3"}});
}

/// Text that was copied from a page has lost its subscripts and powers, and MathJax gives each formula twice.
bool restore_flattened(std::string& text) {
  if (has(text, R"(\w[_^][\w{])")) return false;
  rewrite(text, {{R"((?<![\w|])([^\s(][^\n]{0,60}?(?:<|>|\.\.\.)[^\n]{1,60}?)\1(?!\w))", "$1"}});
  if (has(text, R"(\b(?:nn|tt|NN)\b)"))
    rewrite(text, {{R"(\b([a-zA-Z][ij\d]?|[a-z] ?[-+*] ?\w|\d ?\* ?10\d\d?|10\d{1,4})\1\b)", "$1"}});
  std::set<std::string> families;
  for (const Match& match : search_all(text, R"(\b([a-zA-Z]+)[012], ?(?:\1[123]\b|\.\.\.))"))
    families.insert(match[1]);
  for (const Match& match :
       search_all(text, R"((?:[<>]=? |\|)(?:\w+, ?)*\b([a-zA-Z]{1,4}?)i,?j?\b(?=(?:, ?\w+)*(?: [<>]|\|)))")) {
    for (const Match& name : search_all(match[0], R"(\b([a-zA-Z]{1,4}?)i,?j?\b)")) families.insert(name[1]);
  }
  for (const Match& match : search_all(text, R"(\b([a-zA-Z])[ij]\b)")) families.insert(match[1]);
  for (const std::string& family : families) {
    text = replaced(text, "\\b" + family + "(i,j|ij)\\b", family + "_{i,j}");
    text = replaced(text, "\\b" + family + "(i ?[-+] ?1)\\b", family + "_{$1}");
    text = replaced(text, "(?<=\\.\\.\\.[ ,]|\\.\\.\\., |< |<= )" + family + "([a-zA-Z](?: ?- ?1)?)\\b",
                    family + "_{$1}");
    text = replaced(text, "\\b" + family + "([ij]|\\d+)\\b", family + "_$1");
  }
  text = replaced(text, R"(_\{(\w)\})", "_$1");
  const std::string before = text;
  text = replaced(text, R"(((?:[<=*-]|exceeds?|than|most|to|and) ?)10([2-9]|1[0-8])\b(?!\.\d))", "$110^$2");
  text = replaced(text, R"((<=? ?)2(3[0-2]|6[0-4])\b)", "$12^$2");
  return text != before;
}

}  // namespace

PlainText without_markup(std::string_view source, const std::string& name) {
  if (source.size() > kLargestSource) throw UserError({name}, "a statement may have at most 8 MiB");
  if (source.starts_with("%PDF") || source.find('\0') != std::string_view::npos)
    throw UserError({name}, "this is not text", "give the statement as text, Markdown, LaTeX or HTML");
  PlainText plain;
  if (!has(source, R"((?i)</(?:p|div|span|var|li|h\d|body|pre|su[bp])>)")) {
    plain.text = source;
  } else if (!module_function<decltype(gavel_read_html)>("html", "gavel_read_html")(source, plain.text)) {
    throw UserError({name}, "this page is nested too deeply to be read");
  }
  if (plain.text.size() > kLargestText)
    throw UserError({name}, "a statement may have at most 256 KiB of text");
  join_copied_lines(plain.text);
  spell_in_ascii(plain.text);
  drop_latex(plain.text);
  tidy_formulas(plain.text);
  // A source that has markup for its formulas has lost nothing.
  if (!has(source, R"(</(?:var|span|su[bp])>|\$.*\$|\\le)"))
    plain.restored_powers = restore_flattened(plain.text);
  return plain;
}

}  // namespace gavel::infer
