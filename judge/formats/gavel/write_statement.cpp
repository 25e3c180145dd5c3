#include "judge/formats/gavel/write_statement.hpp"

#include <algorithm>

#include "checkers/word_list.hpp"
#include "judge/formats/statement_files.hpp"
#include "judge/statement/source/body.hpp"
#include "judge/system/files.hpp"

namespace gavel::gavel_yaml {

Words write_statement(const Problem& problem, ExportedFiles& out) {
  Words paths;
  const auto add = [&](const fs::path& name, const Blob& bytes) {
    const std::string path = "statement" / name;
    if (is_one_of(path, paths)) return;
    out.add(paths.emplace_back(path), bytes);
  };
  const std::vector<StatementText>& texts = problem.statement_texts;
  for (const StatementText& text : texts) {
    // The name must say the language, and the same stem as that of the main text makes it a translation.
    const std::string named = language_in_name(text.file);
    const bool keeps_name = named == text.language || (named.empty() && text.language == "en");
    const fs::path stem = named.empty() ? texts[0].file.stem() : texts[0].file.stem().stem();
    const fs::path name =
        keeps_name ? text.file.filename()
                   : fs::path(stem.string() + "." + text.language + text.file.extension().string());
    add(name, statement::is_typeset(text) && text.rewrite ? Blob(statement::source_of(text))
                                                          : read_file(text.file));
  }
  for (const fs::path& file : problem.statement) {
    if (std::ranges::count(texts, file, &StatementText::file) == 0) add(file.filename(), read_file(file));
  }
  for (const StatementText& text : texts) {
    if (!statement::is_typeset(text)) continue;
    const statement::Body body = statement::read_body(problem, text);
    for (const statement::Picture& picture : body.pictures) {
      const fs::path name =
          picture.file.lexically_relative(body.file.has_parent_path() ? body.file.parent_path() : ".");
      const auto there = out.files.find("statement" / name);
      if (name.empty() || *name.begin() == ".." ||
          (there != out.files.end() && there->second.bytes().view() != picture.bytes.view())) {
        out.note_loss("the picture " + picture.file.string() +
                      ", which has no place of its own beside the statement");
      } else {
        add(name, picture.bytes);
      }
    }
  }
  if (!problem.shown_samples.empty())
    out.note_loss("the files that the statement shows in place of the samples");
  return paths;
}

}  // namespace gavel::gavel_yaml
