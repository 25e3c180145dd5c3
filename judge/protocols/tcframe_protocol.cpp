// The protocol of tcframe. A scorer always exits with status 0, and prints AC, WA, or OK with the points on
// the next line. A communicator writes the same to standard error.

#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "judge/protocols/protocol.hpp"

namespace gavel {
namespace {

/// `text` starts with a number of points, or with a percentage such as "50%".
Judgement tcframe_points(std::string_view text) {
  const std::string_view word = TokenReader(text.substr(0, text.find('\n'))).next();
  const bool is_percent = word.ends_with('%');
  const std::optional<double> given = only_number(word.substr(0, word.size() - (is_percent ? 1 : 0)));
  if (!given || *given < 0 || (is_percent && *given > 100))
    return {Verdict::JE, "it printed OK and then '" + printable(word, 60) + "', where points belong"};
  const std::string message = "partly correct: " + shortened_message(text);
  if (!is_percent) return {Verdict::WA, message, {}, given};
  return *given == 100 ? Judgement() : Judgement{Verdict::WA, message, *given / 100};
}

Judgement read_tcframe(const CheckerRun& run) {
  if (run.result.code != 0) return run.unknown_status();
  const std::string_view text = run.from_interactor ? run.result.errors : run.result.output.view();
  const std::size_t end = text.find('\n');
  const std::string_view verdict = without_trailing_space(text.substr(0, end));
  const std::string_view rest = end == std::string_view::npos ? "" : text.substr(end + 1);
  if (verdict == "AC") return {};
  if (verdict == "OK") return tcframe_points(rest);
  if (verdict != "WA")
    return {Verdict::JE, "it printed '" + printable(verdict, 60) + "' where AC, WA or OK belongs"};
  return {Verdict::WA, shortened_message(rest.empty() && !run.from_interactor ? run.result.errors : rest)};
}

}  // namespace

Protocol tcframe_protocol() {
  using enum Protocol::Argument;
  // Nothing in the code of a scorer shows in which order it takes the files, so this one is never guessed.
  return {.name = "tcframe",
          .checker_arguments = {input, answer, output},
          .interactor_arguments = {input},
          .valid_input_statuses = {0},
          .detect = [](const BuildPlan&) { return Protocol::Sign::none; },
          .status_decides = [](const BuildPlan&) { return false; },
          .verdict_of_status = [](int status) { return status == 0 ? Verdict::AC : Verdict::JE; },
          .read = read_tcframe,
          .is_niche = true};
}

}  // namespace gavel
