#include <algorithm>

#include "judge/formats/kattis/statement.hpp"
#include "judge/formats/statement_files.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/escaping.hpp"
#include "judge/system/files.hpp"

namespace gavel::kattis {
namespace {

/// Fills in the constants, and turns the format's commands into Gavel's marks.
std::string with_marks_of_gavel(std::string_view source, const std::map<std::string, std::string>& constants,
                                const std::string& title) {
  return statement::rewritten(
      source,
      R"(\\constant\{([\w.]+)\}|\{\{([\w.]+)\}\}|\\(nextsample|remainingsamples|problemyamlname)(?![a-zA-Z])(?:\{\})?)",
      [&](const RegexMatch& found) {
        const std::string name = found[1] + found[2] + found[3];
        if (name == "nextsample" || name == "remainingsamples")
          return std::string(name == "nextsample" ? " {{sample}}" : " {{samples}}");
        if (found[3] == "problemyamlname") return statement::latex_text(title);
        return constants.contains(name) ? constants.at(name) : found[0];
      });
}

void read_shown_samples(const PackageFolder& package) {
  std::map<std::string, ShownSample> by_name;
  for (const std::string& file : package.entries("data/sample")) {
    const auto parts = infer::search(file, R"(^(.+?)\.(interaction|in\.statement|ans\.statement|out)$)");
    if (!parts) continue;
    ShownSample& shown = by_name[(*parts)[1]];
    shown.name = "sample/" + (*parts)[1];
    fs::path& part = (*parts)[2] == "interaction"    ? shown.dialogue
                     : (*parts)[2] == "in.statement" ? shown.input
                                                     : shown.output;
    if (part.empty()) part = package.path("data/sample/" + file);
  }
  for (const auto& [name, shown] : by_name) package.problem.shown_samples.push_back(shown);
}

}  // namespace

void read_statement(const PackageFolder& package, const yaml::Node* name) {
  Problem& problem = package.problem;
  std::vector<fs::path>& files = problem.statement;
  for (const fs::path folder : {"statement", "problem_statement"}) {
    for (const std::string& entry : package.entries(folder)) {
      if (fs::is_regular_file(fs::symlink_status(package.path(folder) / entry)))
        files.push_back(package.path(folder / entry));
    }
  }
  for (const char* start : {"problem.", "problem.en."})
    std::stable_partition(files.begin(), files.end(),
                          [&](const fs::path& file) { return file.filename().native().starts_with(start); });
  // The folder also holds pictures, and often the slides that explain the solution.
  std::vector<fs::path> texts = files;
  std::erase_if(texts, [](const fs::path& file) {
    return !infer::has(file.filename().native(),
                       R"(^problem(?:\.[a-z]{2,3}(?:-[A-Z]{2})?)?\.(?:tex|md|pdf)$)");
  });
  find_statement_texts(texts, problem);
  for (StatementText& text : problem.statement_texts) {
    const yaml::Node* own =
        name != nullptr && name->kind() == yaml::Node::Kind::map ? name->find(text.language) : nullptr;
    if (own != nullptr && own->kind() == yaml::Node::Kind::scalar) text.title = own->text();
    text.rewrite = [constants = problem.languages.additions.constants,
                    title = text.title.empty() ? problem.name : text.title](std::string_view source) {
      return with_marks_of_gavel(source, constants, title);
    };
  }
  read_shown_samples(package);
}

}  // namespace gavel::kattis
