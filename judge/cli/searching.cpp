#include "judge/cli/searching.hpp"

#include <algorithm>
#include <array>

#include "judge/cli/inferring.hpp"
#include "judge/cli/setup.hpp"
#include "judge/formats/open.hpp"
#include "judge/problem/problem_folder.hpp"
#include "judge/workflows/submissions.hpp"

namespace gavel::cli {
namespace {

bool names_a_problem(const Arguments& arguments) {
  return !arguments.positional.empty() && names_problem(arguments.positional.front());
}

/// Whether the flags alone describe the problem, because none is named and the current folder has none.
bool is_ad_hoc(const Arguments& arguments) {
  return !names_a_problem(arguments) && !describes_problem(".") &&
         (arguments.has("input") || arguments.has("gen") || !arguments.positional.empty());
}

bool has_option(const Arguments& arguments, const std::string& name) {
  const Command& command = *std::ranges::find(commands(), arguments.words.at(0), &Command::name);
  return std::ranges::count(command.options, name, &Option::name) != 0;
}

}  // namespace

Option options::against() { return {"against", "OTHER", "the program that gives the right answers"}; }
Option options::trust_other() {
  return {.name = "trust-other",
          .help = "take the second program's answers even where it has undefined behaviour",
          .name_only = true};
}
Option options::save() { return {"save", "", "add what is found to the problem's tests"}; }
Option options::narrowing() {
  return {"set", "NAME=RANGE", "narrow bounds, or widen guessed ones: n=1..20", true};
}

input::Recipe pins_of(const Arguments& arguments) {
  input::Recipe recipe;
  for (const std::string& pin : arguments.all("set")) {
    const std::size_t equals = pin.find('=');
    if (equals == std::string::npos)
      throw UserError({"--set"}, "'" + pin + "' has no '='", "write it like n=max or n=1..20");
    recipe.pins.push_back({pin.substr(0, equals), pin.substr(equals + 1), {"--set"}});
  }
  return recipe;
}

Target take_target(const Arguments& arguments, bool needs_solution) {
  Words rest = arguments.positional;
  Target target{take_problem(arguments, rest, is_ad_hoc(arguments))};
  if (rest.size() == 2 && !arguments.has("against") && has_option(arguments, "against"))
    wrong_usage(arguments, "name one solution; to compare it with another, write --against " + rest[1]);
  if (rest.size() > 1) wrong_usage(arguments, "name one solution");
  if (rest.empty() && (needs_solution || is_ad_hoc(arguments))) wrong_usage(arguments, "name a solution");

  const ProblemFolder here({});
  StressOptions& options = target.options;
  if (!rest.empty())
    options.solution = names_a_problem(arguments) ? lone_submission(rest[0]) : here.program(rest[0], {});
  if (auto& tested = options.solution ? options.solution : target.problem.reference)
    tested->build = build_kind(arguments);
  if (const auto file = arguments.text("against")) options.against = here.program(*file, {"--against"});
  options.pins = pins_of(arguments);
  options.cases = search_cases(arguments);
  options.seed = seed(arguments);
  options.trusts_other = arguments.has("trust-other");
  options.save = wants_saving(arguments);
  if (has_option(arguments, "statement")) infer_if_needed(arguments, is_ad_hoc(arguments), target);
  return target;
}

std::uint64_t search_cases(const Arguments& arguments) {
  return arguments.integer("cases", 1, UINT64_MAX).value_or(UINT64_MAX);
}

std::optional<Duration> search_time(const Arguments& arguments) {
  if (const auto text = arguments.text("time")) return parse_duration(*text, {"--time"});
  return arguments.has("cases") ? std::optional(Duration::max()) : std::nullopt;
}

bool wants_saving(const Arguments& arguments) {
  if (!arguments.has("save")) return false;
  if (is_ad_hoc(arguments) ||
      (names_a_problem(arguments) && !std::filesystem::is_directory(arguments.positional[0])))
    wrong_usage(arguments, "--save adds tests to a problem, so name its folder first");
  return true;
}

Status status_of(const Arguments& arguments, const std::optional<Finding>& finding,
                 const SearchSummary& summary) {
  constexpr std::array by_side{Status::finding, Status::usage, Status::failure};
  if (finding) return by_side[static_cast<std::size_t>(finding->fault.side)];
  if (summary.sanitized.undefined && arguments.has("sanitize")) return Status::finding;
  // Outputs that differed are never an all-clear, even if it is the second program that cannot be trusted.
  return summary.totals.unanswered > 0 ? Status::usage : Status::fine;
}

}  // namespace gavel::cli
