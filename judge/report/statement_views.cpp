#include "judge/report/statement_views.hpp"

#include "checkers/counting.hpp"
#include "checkers/text.hpp"
#include "judge/report/json_values.hpp"

namespace gavel::report {

std::string text(const StatementResult& result) {
  std::string lines;
  for (const auto& [path, language] : result.files)
    lines += "Wrote " + printable(path.string()) + ": " + counted(result.problems, "problem") + " in " +
             printable(language) + ".\n";
  return result.pictures.empty()
             ? lines
             : lines + "The pictures are in " + printable(result.pictures.string()) + ".\n";
}

std::string json(const StatementResult& result) {
  const auto file = [](const StatementResult::File& made) {
    return Json{{"path", made.path.string()}, {"language", made.language}};
  };
  return dump({{"files", list(result.files, file)},
               {"pictures", result.pictures.empty() ? Json() : Json(result.pictures.string())},
               {"problems", result.problems}});
}

}  // namespace gavel::report
