// Takes a statement that is in LaTeX already: fills in its marks and the files that it names, and drops its
// comments.

#include "checkers/text.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/body_builder.hpp"
#include "judge/statement/source/escaping.hpp"
#include "judge/statement/source/labels.hpp"
#include "judge/system/files.hpp"

namespace gavel::statement {
namespace {

constexpr int kMostInputs = 100;

/// The parts of LaTeX that matter here. The numbers of their groups are below.
constexpr std::string_view kLatexPart =
    R"((?s)\\begin\{(verbatim|Verbatim|lstlisting)\}(?:\[[^\]\n]*\])?\n?(.*?)\\end\{\1\})"
    R"(|\\verb\*?([^a-zA-Z\s]).*?\3|\\(?:url|href)\{[^{}]*\})"
    R"(|(\\includegraphics\*?\s*(?:\[[^\]]*\])?\s*|\\illustration\s*\{[^{}]*\}\s*)\{([^{}\\#]*)\})"
    R"(|\\(input|include|VerbatimInput|verbatiminput|lstinputlisting)\s*(?:\[[^\]]*\])?\s*\{([^{}\\#]*)\})"
    R"(|\\problemname\s*(\{((?:[^{}\\]++|\\.|(?8))*+)\})?)"
    R"(|\\(begin|end)\{(Input|Output|Interaction)\})"
    R"(|\\(?:sub)?section\*?(?=\{([^{}]*)\}))"
    R"(|(?<![\w}\]^])\{\{ *(samples?|groups|constraints|bounds +[\w.]+) *\}\})"
    R"(|\{([^{}\\#\s]+\.(?:png|jpe?g))\})"
    R"(|\\(documentclass|usepackage|endinput|(?:begin|end)\{document\})|\\.|(%[^\n]*(?:\n[ \t]*+(?!\n))?))";

enum LatexGroup : std::size_t {
  kVerbatimKind = 1,
  kVerbatimText,
  kPictureCommand = 4,
  kPictureName,
  kInputCommand,
  kInputName,
  kTitleText = 9,
  kBeginOrEnd,
  kSectionKind,
  kHeadingText,
  kMarkWords,
  kLoosePictureName,
  kDocumentCommand,
  kCommentText,
};

class LatexReader {
 public:
  explicit LatexReader(BodyBuilder& builder) : builder_(builder) {}

  /// Faults in a file that the statement takes in are given at `outer_line`, the line that names it.
  std::string read(std::string_view source, std::size_t outer_line = 0) {
    std::size_t line = 1;
    std::size_t counted = 0;
    return rewritten(source, kLatexPart, [&](const RegexMatch& part) {
      line += line_at(source.substr(counted), part.begin - counted) - 1;
      counted = part.begin;
      return replacement(part, outer_line != 0 ? outer_line : line);
    });
  }

 private:
  std::string replacement(const RegexMatch& part, std::size_t line) {
    const auto has = [&](LatexGroup group) { return !part[group].empty(); };
    if (has(kCommentText)) return part[0].find('\n') == std::string::npos ? "" : "%\n";
    if (has(kMarkWords)) return builder_.mark(part[kMarkWords], line);
    if (has(kInputCommand)) return input(part[kInputCommand], part[kInputName], line);
    if (part[0].starts_with("\\problemname")) return take_title(part[kTitleText]);
    if (has(kPictureCommand)) {
      const auto name = builder_.picture(infer::replaced(part[kPictureName], R"(^[\s"]+|[\s"]+$)", ""), line);
      return part[kPictureCommand] + "{" + name.value_or("") + "}";
    }
    // The statement's own command may hand this name on to \includegraphics.
    if (std::error_code none; has(kLoosePictureName) &&
                              fs::exists(builder_.text.file.parent_path() / part[kLoosePictureName], none))
      return "{" + builder_.picture(part[kLoosePictureName], line).value_or("") + "}";
    if (has(kSectionKind)) {
      const std::string& kind = part[kSectionKind];
      const char* key = kind == "Input" ? "input" : kind == "Output" ? "output" : "interaction";
      return part[kBeginOrEnd] == "begin" ? heading(builder_.text.language, key) : "\n\n";
    }
    if (has(kDocumentCommand))
      builder_.fault(line, "a statement cannot have " + part[0],
                     "it is only a part of a document; the usual packages are loaded");
    if (has(kHeadingText)) heading_ = part[kHeadingText];
    if (has(kVerbatimKind)) builder_.body.blocks.push_back({part[kVerbatimText], line, heading_});
    return part[0];
  }

  std::string take_title(const std::string& latex) {
    if (latex.empty()) return "";
    builder_.body.latex_title = latex;
    if (!infer::has(latex, R"([\\${}~])")) builder_.body.title = latex;
    return "";
  }

  std::string input(const std::string& command, const std::string& name, std::size_t line) {
    const bool is_latex = command == "input" || command == "include";
    const auto file = builder_.file(name, is_latex ? Words{".tex", ""} : Words{""}, line);
    if (!file) return "";
    const Blob text = read_text(*file);
    if (++inputs_ > kMostInputs || text.size() > mib(1).count) {
      if (inputs_ <= kMostInputs + 1)
        builder_.fault(line, "a statement may take in at most 100 files of 1 MiB each");
      return "";
    }
    if (infer::has(text.view(), R"([\x00-\x08])")) {
      builder_.fault(line, "'" + printable(name, 80) + "' is not text");
      return "";
    }
    return is_latex ? read(text.view(), line)
                    : "\\begin{verbatim}\n" + std::string(text.view()) + "\\end{verbatim}\n";
  }

  BodyBuilder& builder_;
  std::string heading_;
  int inputs_ = 0;
};

}  // namespace

void read_latex(std::string_view source, BodyBuilder& builder) {
  builder.body.latex = LatexReader(builder).read(source);
}

}  // namespace gavel::statement
