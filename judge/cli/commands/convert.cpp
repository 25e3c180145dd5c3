#include "judge/workflows/convert.hpp"

#include <algorithm>

#include "checkers/suggestion.hpp"
#include "judge/cli/setup.hpp"
#include "judge/system/files.hpp"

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
  if (fs::exists(*folder) && (!fs::is_directory(*folder) || !fs::is_empty(*folder)))
    throw UserError({*folder}, "something is here already, so nothing was written",
                    "name a new or an empty folder");
  if (folder->ends_with(".zip"))
    throw UserError({*folder}, "a package is written as a folder", "leave out '.zip', and zip it afterwards");

  Words rest = arguments.positional;
  Problem problem = take_problem(arguments, rest, false);
  if (!rest.empty()) wrong_usage(arguments, "'" + rest[0] + "' is not a problem's folder");
  show(arguments, work_on(std::move(problem), arguments, [&](Workbench& bench) {
         return convert_problem(bench, static_cast<Format>(format - formats.begin()), *folder);
       }));
  return Status::fine;
}

}  // namespace

Command convert_command() {
  return {"convert",
          "Write a problem in another format",
          "problems/stock --to kattis --out stock",
          {"[PROBLEM] --to (gavel | kattis | kattis-legacy) --out DIR"},
          options::all_of({{{"to", "FORMAT", "gavel, kattis (2025-09) or kattis-legacy"},
                            {"out", "DIR", "a new folder for the package"}},
                           options::limits(),
                           options::languages(),
                           options::running()}),
          run_convert};
}

}  // namespace gavel::cli
