#include <utility>

#include "checkers/text.hpp"
#include "checkers/word_list.hpp"
#include "judge/cli/inferring.hpp"
#include "judge/cli/setup.hpp"
#include "judge/formats/open.hpp"
#include "judge/formats/solution_problem.hpp"
#include "judge/report/inference.hpp"

namespace gavel::cli {
namespace {

Status run_infer(const Arguments& arguments) {
  Words rest = arguments.positional;
  const bool in_folder = rest.empty() || std::filesystem::is_directory(rest[0]);
  const bool of_solution =
      rest.size() == 1 && std::filesystem::is_regular_file(rest[0]) && !names_problem(rest[0]);
  if (of_solution && arguments.has("save"))
    wrong_usage(arguments, "--save is for a problem's own folder; give this description to --input");
  // A statement that is named like a solution would be passed over.
  if (of_solution && is_one_of(std::filesystem::path(rest[0]).extension().string(),
                               {".md", ".txt", ".tex", ".html", ".htm", ".pdf", ".in"}))
    wrong_usage(arguments, "name the problem's folder or a solution; a statement follows --statement");
  const std::filesystem::path solution = of_solution ? rest[0] : "";
  const Problem problem =
      of_solution ? samples_for(std::exchange(rest, {})[0]) : take_problem(arguments, rest, false);
  if (!of_solution) require_one_problem(problem);
  if (!rest.empty())
    wrong_usage(arguments, "name only the problem's folder; a statement follows --statement");
  if (arguments.has("save") && !in_folder)
    wrong_usage(arguments, "--save needs the problem's folder, so unpack it first");
  InferResult result = infer_and_warn(problem, {arguments.text("statement").value_or(""), solution});
  if (arguments.has("save")) save_description(problem, result);
  if (arguments.has("json")) {
    report::print(report::json(result));
    return Status::fine;
  }
  // Standard output has the description alone, so that it can be given to --input.
  report::print(result.description.text());
  const std::string saved = result.saved.empty() ? "" : ", and saved in " + printable(result.saved.string());
  report::complain("", "Inferred " + report::sources_text(result) + saved + ".");
  return Status::fine;
}

}  // namespace

Command infer_command() {
  return {"infer",
          "Describe the input from the samples and the statement",
          "--statement problem.html --save",
          {"[PROBLEM | SOLUTION]"},
          {options::statement(),
           {"save", "", "add the description to gavel.yaml"},
           {"json", "", "print one JSON object"}},
          run_infer};
}

}  // namespace gavel::cli
