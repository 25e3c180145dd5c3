#include "judge/workflows/contestant/listen.hpp"

#include "judge/cli/command.hpp"
#include "judge/report/contestant.hpp"
#include "judge/report/terminal.hpp"

namespace gavel::cli {
namespace {

Status run_listen(const Arguments& arguments) {
  if (!arguments.positional.empty()) wrong_usage(arguments, "problems are saved in the current folder");
  ListenOptions options{
      .once = arguments.has("once"),
      .on_listening =
          [](std::uint16_t port) {
            report::complain("", "Listening on 127.0.0.1:" + std::to_string(port) +
                                     ". Click Competitive Companion on a problem or a contest; Ctrl-C ends.");
          },
      .on_saved =
          [&](const SavedProblem& problem) {
            report::print(arguments.has("json") ? report::json(problem) : report::text(problem));
          },
      .on_refused = [](const std::string& cause) { report::complain("refused a message: ", cause); }};
  if (const auto port = arguments.integer("port", 0, UINT16_MAX)) options.port = *port;
  return listen_for_problems(options) ? Status::fine : Status::failure;
}

}  // namespace

Command listen_command() {
  return {"listen",
          "Save the problems that Competitive Companion sends",
          "--once",
          {"[--once] [--port N]"},
          {{"once", "", "stop after one problem, or one whole contest"},
           {"port", "N", "the port (default: a free one that the extension uses)"},
           {"json", "", "print a JSON object for each problem"}},
          run_listen};
}

}  // namespace gavel::cli
