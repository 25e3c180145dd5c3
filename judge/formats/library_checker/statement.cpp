#include "judge/formats/library_checker/statement.hpp"

#include <fmt/core.h>

#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/escaping.hpp"
#include "judge/statement/source/labels.hpp"

namespace gavel::library_checker {
namespace {

std::string value_of_parameter(const std::string& name, const std::string& header,
                               const std::string& otherwise) {
  const auto found = infer::search(header, "(?m)^#define " + name + R"re( (?:\(long long\)|")?(.*?)"?$)re");
  return found ? (*found)[1] : otherwise;
}

std::string task_in_markdown(std::string_view source, const std::string& language,
                             const std::string& header) {
  std::string text = statement::rewritten(
      source, R"((?s)@\{lang\.(?!end)(\w+)\}\n?(.*?)(?=@\{lang\.|\z)(?:@\{lang\.end\}\n?)?)",
      [&](const RegexMatch& part) { return part[1] == language ? part[2] : ""; });
  text = infer::replaced(text, R"(@\{lang\.end\}|(?m)^#+ *@\{keyword\.(?:statement|sample)\} *$)", "");
  int examples = 0;
  text = statement::rewritten(text, R"(@\{(keyword|param|example)\.(\w+)\})", [&](const RegexMatch& mark) {
    // Gavel refuses a mark that it does not know, and so one that cannot be filled in.
    const std::string unknown = "{{" + mark[1] + "." + mark[2] + "}}";
    if (mark[1] == "param") return value_of_parameter(mark[2], header, unknown);
    if (mark[1] == "example")
      return mark[2] == fmt::format("example_{:02}", examples++) ? "{{sample}}" : unknown;
    return infer::has(mark[2], "^(?:constraints|input|output)$") ? statement::label(language, mark[2])
                                                                 : unknown;
  });
  // The site typesets the formulas in a block of code, which shows the layout of a file.
  return statement::rewritten(text, R"((?sm)^(```|~~~)[^\n]*\n(.*?)^\1 *$)", [](const RegexMatch& block) {
    if (block[2].find('$') == std::string::npos) return block[0];
    return "\n" + infer::replaced(block[2], R"((?m)^ *(.+)$)", "> $1  ");
  });
}

}  // namespace

std::vector<StatementText> statements_in(const std::filesystem::path& file, const Info& info) {
  std::vector<StatementText> texts;
  for (const std::string language : {"en", "ja"}) {
    texts.push_back(
        {file, language, info.title, [language, header = info.params_header](std::string_view source) {
           return task_in_markdown(source, language, header);
         }});
  }
  return texts;
}

}  // namespace gavel::library_checker
