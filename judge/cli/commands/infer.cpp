#include "checkers/text.hpp"
#include "judge/cli/inferring.hpp"
#include "judge/cli/setup.hpp"
#include "judge/report/inference.hpp"

namespace gavel::cli {
namespace {

Status run_infer(const Arguments& arguments) {
  Words rest = arguments.positional;
  const bool in_folder = rest.empty() || std::filesystem::is_directory(rest[0]);
  const Problem problem = take_problem(arguments, rest, false);
  if (!rest.empty())
    wrong_usage(arguments, "name only the problem's folder; a statement follows --statement");
  if (arguments.has("save") && !in_folder)
    wrong_usage(arguments, "--save needs the problem's folder, so unpack it first");
  InferResult result = infer_input(problem, arguments.text("statement").value_or(""));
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
          {"[PROBLEM]"},
          {options::statement(),
           {"save", "", "add the description to gavel.yaml"},
           {"json", "", "print one JSON object"}},
          run_infer};
}

}  // namespace gavel::cli
