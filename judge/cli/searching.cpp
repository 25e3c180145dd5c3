#include "judge/cli/searching.hpp"

#include "judge/cli/setup.hpp"
#include "judge/formats/open.hpp"
#include "judge/problem/problem_folder.hpp"
#include "judge/workflows/submissions.hpp"

namespace gavel::cli {
namespace {

bool names_a_problem(const Arguments& arguments) {
  return !arguments.positional.empty() && names_problem(arguments.positional.front());
}

/// Whether the flags describe the problem, so that the current folder is not taken for it.
bool is_ad_hoc(const Arguments& arguments) {
  return !names_a_problem(arguments) && (arguments.has("input") || arguments.has("gen") ||
                                         (!arguments.positional.empty() && !describes_problem(".")));
}

}  // namespace

Option options::against() { return {"against", "OTHER", "the program that gives the right answers"}; }
Option options::save() { return {"save", "", "add what is found to the problem's tests"}; }

Target take_target(const Arguments& arguments, bool needs_solution) {
  Words rest = arguments.positional;
  Target target{take_problem(arguments, rest, is_ad_hoc(arguments))};
  if (rest.size() == 2 && !arguments.has("against") && arguments.words[0] != "profile")
    wrong_usage(arguments, "name one solution; to compare it with another, write --against " + rest[1]);
  if (rest.size() > 1) wrong_usage(arguments, "name one solution");
  if (rest.empty() && (needs_solution || is_ad_hoc(arguments))) wrong_usage(arguments, "name a solution");

  const ProblemFolder here({});
  StressOptions& options = target.options;
  if (!rest.empty())
    options.solution = names_a_problem(arguments) ? lone_submission(rest[0]) : here.program(rest[0], {});
  if (const auto file = arguments.text("against")) options.against = here.program(*file, {"--against"});
  options.search.seed = seed(arguments);
  options.search.jobs = jobs(arguments);
  options.save = wants_saving(arguments);
  return target;
}

std::optional<Duration> search_time(const Arguments& arguments) {
  const auto text = arguments.text("time");
  return text ? std::optional(parse_duration(*text, {"--time"})) : std::nullopt;
}

bool wants_saving(const Arguments& arguments) {
  if (!arguments.has("save")) return false;
  if (is_ad_hoc(arguments) ||
      (names_a_problem(arguments) && !std::filesystem::is_directory(arguments.positional[0])))
    wrong_usage(arguments, "--save adds tests to a problem, so name its folder first");
  return true;
}

Status status_of(const std::optional<Finding>& finding) {
  constexpr std::array by_side{Status::finding, Status::usage, Status::failure};
  return finding ? by_side[static_cast<std::size_t>(finding->fault.side)] : Status::fine;
}

}  // namespace gavel::cli
