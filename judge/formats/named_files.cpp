#include "judge/formats/named_files.hpp"

#include "judge/formats/detection.hpp"

namespace gavel {

void require_named_files(Problem& problem) {
  if ((problem.input_file.empty() && problem.output_file.empty()) || problem.interactor()) return;
  const auto opens_a_file = [](const std::filesystem::path& source) {
    return file_matches(source,
                        "open[_a-z]* *\\(|fstream +[[:alpha:]_]|File|[Aa]ssign *\\( *(in|out|f)|\\.txt");
  };
  // A grader may open the files for the solution.
  const bool is_evident = !problem.reference || !problem.languages.additions.files.empty() ||
                          opens_a_file(problem.reference->path);
  if (is_evident) {
    problem.requires_files = true;
    problem.missing_file_verdict = Verdict::WA;
    return;
  }
  const std::string& name = problem.input_file.empty() ? problem.output_file : problem.input_file;
  problem.caveats.push_back({{problem.reference->path},
                             "solutions should use " + name +
                                 ", but this one opens no file, so the standard streams are accepted too"});
}

}  // namespace gavel
