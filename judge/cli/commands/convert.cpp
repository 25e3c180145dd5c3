#include "judge/workflows/convert.hpp"

#include <algorithm>

#include "checkers/suggestion.hpp"
#include "judge/cli/setup.hpp"
#include "judge/system/files.hpp"
#include "judge/system/new_files.hpp"

namespace gavel::cli {
namespace {

Status run_convert(const Arguments& arguments) {
  const auto target = arguments.text("to");
  const auto folder = arguments.text("out");
  if (!target || !folder || folder->empty()) wrong_usage(arguments, "give --to and --out");
  const Words formats{"gavel", "kattis", "kattis-legacy"};
  const auto format = std::ranges::find(formats, *target);
  if (format == formats.end())
    throw UserError({"--to"}, "unknown format '" + *target + "'", suggestion(*target, formats));
  if (!is_vacant(*folder) || (folder->ends_with(".zip") && fs::exists(*folder)))
    throw UserError({*folder}, "something is here already, so nothing was written",
                    "name a new zip, or a new or empty folder");

  Words rest = arguments.positional;
  Problem problem = take_problem(arguments, rest, false);
  if (!rest.empty()) wrong_usage(arguments, "'" + rest[0] + "' is not a problem's folder");
  show(arguments, work_on(std::move(problem), arguments, [&](const PreparedProblem& prepared) {
         return convert_problem(prepared, static_cast<Format>(format - formats.begin()), *folder);
       }));
  return Status::fine;
}

}  // namespace

Command convert_command() {
  return {"convert",
          "Write a problem in another format",
          "problems/stock --to kattis --out stock",
          {"[PROBLEM] --to FORMAT --out (DIR | FILE.zip)"},
          options::all_of({{{"to", "FORMAT", "gavel, kattis (2025-09) or kattis-legacy"},
                            {"out", "PATH", "a new folder or zip for the package"}},
                           options::limits(),
                           options::languages(),
                           options::running()}),
          run_convert};
}

}  // namespace gavel::cli
