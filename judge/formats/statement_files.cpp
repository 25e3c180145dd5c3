#include "judge/formats/statement_files.hpp"

#include <algorithm>

#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/body.hpp"
#include "judge/system/files.hpp"

namespace gavel {

std::string language_in_name(const fs::path& file) {
  const auto code = infer::search(file.stem().native(), R"(.\.([a-z]{2,3}(?:-[A-Z]{2})?)$)");
  return code ? (*code)[1] : "";
}

void find_statement_texts(const std::vector<fs::path>& files, Problem& problem) {
  const auto stem_of = [](const fs::path& file) {
    return language_in_name(file).empty() ? file.stem() : file.stem().stem();
  };
  std::vector<StatementText>& texts = problem.statement_texts;
  texts.clear();
  for (const fs::path& file : files) {
    const std::string language = language_in_name(file);
    const StatementText text{file, language.empty() ? "en" : language};
    if (!texts.empty() &&
        (stem_of(file) != stem_of(files[0]) || (!statement::is_typeset(text) && file.extension() != ".pdf")))
      continue;
    const auto earlier = std::ranges::find(texts, text.language, &StatementText::language);
    if (earlier == texts.end()) {
      texts.push_back(text);
    } else if (!statement::is_typeset(*earlier)) {
      *earlier = text;
    } else if (statement::is_typeset(text) && !fs::equivalent(file, earlier->file)) {
      problem.warnings.push_back({{file.lexically_normal()},
                                  "this statement is not used, since " + earlier->file.filename().string() +
                                      " is taken to be in '" + text.language + "' too",
                                  "put the code of its language in each name, as in statement.de.md"});
    }
  }
}

}  // namespace gavel
