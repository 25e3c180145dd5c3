#include "judge/formats/polygon/statement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/escaping.hpp"
#include "judge/statement/source/labels.hpp"
#include "judge/system/files.hpp"

namespace gavel::polygon {
namespace {

/// Empty for a language that is not known here.
std::string code_of_language(const std::string& name) {
  static const std::map<std::string, std::string> codes{
      {"arabic", "ar"},    {"armenian", "hy"},   {"azerbaijani", "az"}, {"belarusian", "be"},
      {"bulgarian", "bg"}, {"chinese", "zh"},    {"croatian", "hr"},    {"czech", "cs"},
      {"dutch", "nl"},     {"english", "en"},    {"estonian", "et"},    {"french", "fr"},
      {"georgian", "ka"},  {"german", "de"},     {"greek", "el"},       {"hebrew", "he"},
      {"hungarian", "hu"}, {"indonesian", "id"}, {"italian", "it"},     {"japanese", "ja"},
      {"kazakh", "kk"},    {"korean", "ko"},     {"latvian", "lv"},     {"lithuanian", "lt"},
      {"persian", "fa"},   {"polish", "pl"},     {"portuguese", "pt"},  {"romanian", "ro"},
      {"russian", "ru"},   {"serbian", "sr"},    {"spanish", "es"},     {"swedish", "sv"},
      {"turkish", "tr"},   {"ukrainian", "uk"},  {"uzbek", "uz"},       {"vietnamese", "vi"}};
  return codes.contains(name) ? codes.at(name) : "";
}

/// Turns the commands of olymp.sty into plain LaTeX. The limits and the examples are left for Gavel to add.
std::string without_olymp_commands(std::string_view source, const std::string& language) {
  std::string latex = infer::replaced(source, R"(\\begin\{problem\}\s*(\{(?:[^{}]++|(?1))*\})(?:\s*(?1)){4})",
                                      "\\problemname$1");
  latex =
      infer::replaced(latex, R"((?s)(?:\\Examples?\s*)?\\begin\{(example(?:wide|three)?)\}.*?\\end\{\1\})",
                      "\n{{samples}}\n");
  latex = infer::replaced(latex, R"(\\end\{problem\}|\\def\s*\\htmlPixelsInCm\{\d+\})", "");
  latex = infer::replaced(latex, R"(\\t\{(?!oo\}))", "\\texttt{");
  // Polygon's typesetting makes these into quotation marks.
  latex = infer::replaced(
      latex,
      R"((?s)(?:\$\$?(?:[^$\\]|\\.)*\$\$?|\\begin\{(verbatim|lstlisting)\}.*?\\end\{\1\})(*SKIP)(*F)|<<([^<>]{1,200})>>)",
      "«$2»");
  return statement::rewritten(
      latex, R"(\\(InputFile|OutputFile|Interaction|Scoring|Constraints|Notes?|Explanations?)(?![a-zA-Z]))",
      [&](const RegexMatch& found) {
        static const std::map<std::string, std::string> keys{{"InputFile", "input"},
                                                             {"OutputFile", "output"},
                                                             {"Interaction", "interaction"},
                                                             {"Scoring", "scoring"},
                                                             {"Constraints", "constraints"}};
        return statement::heading(language, keys.contains(found[1]) ? keys.at(found[1]) : "note");
      });
}

/// The files beside a statement hold the samples as the setter wants them shown.
void read_examples(const ProblemXml& xml, const fs::path& folder) {
  std::size_t number = 0;
  for (const TestSpec& test : xml.problem.tests) {
    if (!test.sample) continue;
    const std::string name = (folder / fmt::format("example.{:02}", ++number)).string();
    if (xml.package.has(name) && xml.package.has(name + ".a"))
      xml.problem.shown_samples.push_back({test.name, xml.package.path(name), xml.package.path(name + ".a")});
  }
}

}  // namespace

void read_statements(const ProblemXml& xml) {
  std::vector<StatementText>& texts = xml.problem.statement_texts;
  fs::path main_folder;
  for (const Node node : xml.root().child("statements").children("statement")) {
    const std::string path = attribute(node, "path");
    if (attribute(node, "type") != "application/x-tex" || !xml.package.has(path)) continue;
    const std::string language = attribute(node, "language");
    // "und" is the code for a language that is not determined.
    const std::string code = language.empty()                     ? "en"
                             : code_of_language(language).empty() ? "und"
                                                                  : code_of_language(language);
    if (std::ranges::count(texts, code, &StatementText::language) > 0) continue;
    const Node name = xml.root().child("names").find_child_by_attribute("name", "language", language.c_str());
    if (texts.empty() || code == "en") main_folder = fs::path(path).parent_path();
    texts.insert(code == "en" ? texts.begin() : texts.end(),
                 {xml.package.path(path), code, attribute(name, "value"),
                  [code](std::string_view source) { return without_olymp_commands(source, code); }});
  }
  if (texts.empty()) return;
  xml.problem.statement = {texts.front().file};
  read_examples(xml, main_folder);
}

}  // namespace gavel::polygon
