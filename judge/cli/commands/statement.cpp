#include "judge/workflows/statement/statement.hpp"

#include <utility>

#include "checkers/word_list.hpp"
#include "judge/cli/setup.hpp"
#include "judge/formats/open_contest.hpp"
#include "judge/report/statement_views.hpp"
#include "judge/system/files.hpp"

namespace gavel::cli {
namespace {

StatementOptions statement_options(const Arguments& arguments) {
  StatementOptions options{.out = arguments.text("out").value_or(""),
                           .language = arguments.text("lang"),
                           .paper = arguments.text("paper").value_or("a4")};
  if (!is_one_of(options.out.extension().native(), {".html", ".pdf", ".tex"}))
    wrong_usage(arguments, "give --out with a name that ends in .html, .pdf or .tex");
  if (!is_one_of(options.paper, {"a4", "letter"})) wrong_usage(arguments, "--paper is a4 or letter");
  if (options.out.has_parent_path() && !fs::is_directory(options.out.parent_path()))
    throw UserError({options.out.parent_path()}, "there is no such folder");
  return options;
}

Status run_statement(const Arguments& arguments) {
  StatementOptions options = statement_options(arguments);
  Words rest = arguments.positional;
  if (rest.size() > 1) wrong_usage(arguments, "give one problem, or the folder of a contest");
  std::vector<Diagnostic> caveats;
  if (const fs::path path = rest.empty() ? "." : rest[0]; is_contest(path)) {
    Contest contest = read_contest(path);
    for (const ContestProblem& listed : contest.problems)
      options.problems.push_back({open_contest_problem(listed, overrides_of(arguments)), listed.letter});
    options.contest = contest.title;
    options.date = contest.start_time.substr(0, contest.start_time.find_first_of("T "));
    caveats = std::move(contest.caveats);
  } else {
    options.problems.push_back({take_problem(arguments, rest, false)});
    if (!rest.empty()) wrong_usage(arguments, "'" + rest[0] + "' is not a problem's folder");
  }
  CommandContext context(arguments);
  for (const Diagnostic& caveat : caveats) context.bar.warn(caveat);
  const StatementResult result = write_statements(context.runtime, context.bar, options);
  context.bar.clear();
  report::print(arguments.has("json") ? report::json(result) : report::text(result));
  return Status::fine;
}

}  // namespace

Command statement_command() {
  return {"statement",
          "Typeset a problem's statement, or a contest's booklet",
          "problems/stock --out stock.pdf",
          {"[PROBLEM | CONTEST] --out FILE.(html|pdf|tex)"},
          options::all_of({{{"out", "FILE", "a web page, a PDF or a LaTeX file"},
                            {"lang", "CODE", "only this language, such as de (default: each that there is)"},
                            {"paper", "SIZE", "a4 or letter (default: a4)"}},
                           options::limits(),
                           options::languages(),
                           options::running()}),
          run_statement};
}

}  // namespace gavel::cli
