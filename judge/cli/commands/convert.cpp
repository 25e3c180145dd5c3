#include "judge/workflows/convert.hpp"

#include <algorithm>

#include "checkers/suggestion.hpp"
#include "judge/cli/setup.hpp"
#include "judge/system/files.hpp"
#include "judge/system/new_files.hpp"

namespace gavel::cli {
namespace {

FormatWriter writer_named(const std::string& name) {
  Words names;
  for (const FormatWriter& writer : all_writers()) {
    if (writer.name == name) return writer;
    names.push_back(writer.name);
  }
  throw UserError({"--to"}, "unknown format '" + name + "'", suggestion(name, names));
}

std::string list_of_writers() {
  Words names;
  for (const FormatWriter& writer : all_writers())
    names.push_back(writer.name + (writer.version.empty() ? "" : " (" + writer.version + ")"));
  return one_of_text(names);
}

/// It names the first format that can be written.
std::string convert_example() {
  const auto format =
      std::ranges::find_if_not(all_formats(), [](const ProblemFormat& row) { return row.writers.empty(); });
  return "problems/stock --to " + format->writers.front().name + " --out stock";
}

Status run_convert(const Arguments& arguments) {
  const auto target = arguments.text("to");
  const auto folder = arguments.text("out");
  if (!target || !folder || folder->empty()) wrong_usage(arguments, "give --to and --out");
  const FormatWriter writer = writer_named(*target);
  if (!is_vacant(*folder) || (folder->ends_with(".zip") && fs::exists(*folder)))
    throw UserError({*folder}, "something is here already, so nothing was written",
                    "name a new zip, or a new or empty folder");

  Words rest = arguments.positional;
  Problem problem = take_problem(arguments, rest, false);
  if (!rest.empty()) wrong_usage(arguments, "'" + rest[0] + "' is not a problem's folder");
  show(arguments, work_on(std::move(problem), arguments, [&](const PreparedProblem& prepared) {
         return convert_problem(prepared, writer, *folder);
       }));
  return Status::fine;
}

}  // namespace

Command convert_command() {
  return {"convert",
          "Write a problem in another format",
          convert_example(),
          {"[PROBLEM] --to FORMAT --out (DIR | FILE.zip)"},
          options::all_of(
              {{{"to", "FORMAT", list_of_writers()}, {"out", "PATH", "a new folder or zip for the package"}},
               options::limits(),
               options::languages(),
               options::running()}),
          run_convert};
}

}  // namespace gavel::cli
