#include "judge/workflows/convert.hpp"

#include <algorithm>

#include "checkers/suggestion.hpp"
#include "judge/cli/contests.hpp"
#include "judge/cli/setup.hpp"
#include "judge/formats/open_contest.hpp"
#include "judge/system/files.hpp"
#include "judge/system/new_files.hpp"
#include "judge/workflows/contest/convert_contest.hpp"
#include "judge/workflows/contest/kit.hpp"

namespace gavel::cli {
namespace {

constexpr const char* kKitName = "kit";

FormatWriter writer_named(const std::string& name) {
  Words names;
  for (const FormatWriter& writer : all_writers()) {
    if (writer.name == name) return writer;
    names.push_back(writer.name);
  }
  names.emplace_back(kKitName);
  throw UserError({"--to"}, "unknown format '" + name + "'", suggestion(name, names));
}

std::string list_of_writers() {
  Words names;
  for (const FormatWriter& writer : all_writers())
    names.push_back(writer.name + (writer.version.empty() ? "" : " (" + writer.version + ")"));
  names.push_back(std::string(kKitName) + " (only what contestants may see)");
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
  const std::optional<FormatWriter> writer =
      *target == kKitName ? std::nullopt : std::optional(writer_named(*target));
  if (!is_vacant(*folder) || (folder->ends_with(".zip") && fs::exists(*folder)))
    throw UserError({*folder}, "something is here already, so nothing was written",
                    "name a new zip, or a new or empty folder");

  Words rest = arguments.positional;
  if (const std::string first = rest.empty() ? "." : rest[0]; rest.size() < 2 && is_contest(first)) {
    show(arguments, work_on_contest(take_contest(first), arguments,
                                    [&](const Contest& contest, const PreparedProblems& problems) {
                                      return write_package(writer ? package_of(contest, problems, *writer)
                                                                  : kit_of(contest, problems),
                                                           *folder, jobs(arguments));
                                    }));
    return Status::fine;
  }
  Problem problem = take_problem(arguments, rest, false);
  if (!rest.empty()) wrong_usage(arguments, "'" + rest[0] + "' is not a problem's folder");
  show(arguments, work_on(std::move(problem), arguments, [&](const PreparedProblem& prepared) {
         return write_package(writer ? package_of(prepared, *writer) : kit_of(prepared), *folder,
                              jobs(arguments));
       }));
  return Status::fine;
}

}  // namespace

Command convert_command() {
  return {"convert",
          "Write a problem or a contest in another format",
          convert_example(),
          {"[PROBLEM | CONTEST] --to FORMAT --out (DIR | FILE.zip)"},
          options::all_of(
              {{{"to", "FORMAT", list_of_writers()}, {"out", "PATH", "a new folder or zip for the package"}},
               options::limits(),
               options::languages(),
               options::running()}),
          run_convert};
}

}  // namespace gavel::cli
