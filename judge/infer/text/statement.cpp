#include "judge/infer/text/statement.hpp"

#include <cstdint>
#include <map>
#include <optional>

#include "checkers/diagnostic.hpp"
#include "judge/infer/text/markup.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

constexpr std::size_t kLongestSentence = 1000;
constexpr std::size_t kMostSentences = 300;

enum class Section : std::uint8_t { legend, constraints, input, output, examples, other };

/// The section that a line opens, if it is a heading. `rest` gets what follows the heading on its line.
std::optional<Section> section_opened_by(const std::string& line, std::string& rest) {
  const auto heading = search(line, R"(^(#*)[ *_]*([^:.#*]{2,32}?)[ *_#]*(?::[ *]*(.*))?$)");
  if (!heading) return std::nullopt;
  const std::string& title = (*heading)[2];
  rest = (*heading)[3];
  // The header of a page says that the input is "standard input".
  if (title == "input" || title == "output" || has(rest, R"((?i)^(?:standard|std|\w+\.\w+$))"))
    return std::nullopt;
  if (has(title,
          R"((?i)^(?:(?:the )?input(?: format| specification| description| data| and output)?|inputs|入力|输入格式|Входные данные)$)"))
    return Section::input;
  if (has(title, R"((?i)^(?:(?:input )?constraints?|limits|restrictions|制約|数据范围|Ограничения)$)"))
    return Section::constraints;
  if (has(title,
          R"((?i)^(?:(?:the )?output(?: format| specification| description| data)?|outputs|出力|输出格式|Выходные данные)$)"))
    return Section::output;
  if (has(title,
          R"((?i)^(?:samples?|examples?|(?:sample|example) (?:in|out)put|(?:in|out)put example|入力例|Примеры?) ?#?\d*$)") &&
      rest.empty())
    return Section::examples;
  if (has(title, R"((?i)^(?:partial (?:scores?|points?)|scoring|subtasks?|部分点) ?#?\d*$)") && rest.empty())
    return Section::other;
  if ((*heading)[1].empty()) return std::nullopt;
  return has(title, R"((?i)statement|description|problem|task|story|問題)") ? Section::legend
                                                                            : Section::other;
}

/// Whether a line has only names and dots, as in a block that shows the format.
bool is_format_line(const std::string& line) {
  return has(line,
             R"(^(?:(?:[A-Za-z]+_(?:\{(?:[^{}]|\{[^{}]*\})*\}|\w+)|[A-Za-z]{1,2}\d?(?![A-Za-z])|\d(?= )|\.{2,3}|\.(?= |$)|:)[ ,]*+)++$)") ||
         has(line, R"(^[A-Za-z]{1,6}(?: [A-Za-z]{1,2}){0,8}$)");
}

std::vector<std::string> sentences_of(const std::string& paragraph) {
  std::vector<std::string> sentences;
  std::size_t start = 0;
  // Code and quoted characters are matched only so that a full stop among them is passed over.
  for (const Match& match :
       search_all(paragraph, R"(`[^`]*`|'.'|"."|\.{3}|\b(?:i\. ?e|e\. ?g)\.|(\.|。) ?(?=[A-Z]|$))")) {
    if (match[1].empty()) continue;
    sentences.push_back(paragraph.substr(start, match.end - start));
    start = match.end;
  }
  if (start < paragraph.size()) sentences.push_back(paragraph.substr(start));
  std::vector<std::string> pieces;
  for (const std::string& sentence : sentences) {
    for (std::size_t from = 0; from < sentence.size(); from += kLongestSentence)
      pieces.push_back(replaced(sentence.substr(from, kLongestSentence), " +$", ""));
  }
  return pieces;
}

/// The paragraphs of each section. Lines that were wrapped are joined again.
std::map<Section, std::vector<std::string>> sections_of(const std::string& text) {
  std::map<Section, std::vector<std::string>> sections;
  Section current = Section::legend;
  bool may_continue = false;
  for (const Match& match : search_all(text, R"((?m)^ *((?:[-*+] |\xE2\x80\xA2 ?)(?! ?\d))?(.*?) *$)")) {
    std::string line = match[2];
    if (std::string rest; const auto opened = section_opened_by(line, rest)) {
      // Each sample has headings of its own.
      const bool again =
          *opened != Section::constraints && *opened != Section::legend && !sections[*opened].empty();
      current = again && *opened != Section::other ? Section::examples : *opened;
      may_continue = false;
      line = rest;
    }
    if (current == Section::constraints) line = replaced(line, R"(^[-*+] (?=[01] ))", "");
    std::vector<std::string>& paragraphs = sections[current];
    const bool wrapped = may_continue && match[1].empty() && !line.empty() &&
                         (current != Section::constraints || has(line, "^[a-z]{2,} "));
    if (wrapped) {
      paragraphs.back() += " " + line;
    } else if (!line.empty()) {
      paragraphs.push_back(line);
    }
    may_continue = line.size() > 40 && !has(line, "[.:;]$") && !is_format_line(line);
  }
  return sections;
}

}  // namespace

Statement read_statement(std::string_view source, const std::string& name) {
  const PlainText plain = without_markup(source, name);
  std::map<Section, std::vector<std::string>> sections = sections_of(plain.text);
  // With no heading, the text may be nothing but the section on the input.
  if (sections[Section::input].empty()) std::swap(sections[Section::input], sections[Section::legend]);
  Statement statement{.restored_powers = plain.restored_powers};
  for (const Section section : {Section::input, Section::constraints}) {
    for (const std::string& paragraph : sections[section]) {
      if (section == Section::input && is_format_line(paragraph)) {
        statement.format.push_back(paragraph);
        continue;
      }
      for (std::string& text : sentences_of(paragraph))
        statement.sentences.push_back({std::move(text), section == Section::constraints});
    }
  }
  if (statement.sentences.size() + statement.format.size() > kMostSentences) {
    throw UserError({name}, "a statement may have at most 300 sentences on its input",
                    "give one problem's statement, with a heading 'Input'");
  }
  for (const std::string& paragraph : sections[Section::legend]) {
    for (std::string& text : sentences_of(paragraph)) statement.legend.push_back(std::move(text));
  }
  for (const std::string& paragraph : sections[Section::output]) {
    for (std::string& text : sentences_of(paragraph)) statement.output.push_back(std::move(text));
  }
  for (const Section section : {Section::output, Section::other}) {
    for (const std::string& paragraph : sections[section]) statement.notes += paragraph + " ";
  }
  for (const std::string& paragraph : sections[Section::examples]) {
    statement.has_several_problems = has(
        paragraph,
        R"(^(?:The (?:first|only|single) (?:input )?line|(?:The )?[Ii]nput is given)\b.*(?:\d <|Standard Input))");
    if (statement.has_several_problems) break;
    statement.examples += paragraph + " ";
  }
  return statement;
}

}  // namespace gavel::infer
