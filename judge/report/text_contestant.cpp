// Terminal views of one solution's runs, and of the problems that `listen` saves.

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "judge/report/contestant.hpp"
#include "judge/report/terminal.hpp"

namespace gavel::report {
namespace {

constexpr std::size_t kExcerptIndent = 13;
constexpr std::size_t kExcerptLines = 12;
constexpr std::size_t kLinesBeforeMark = 4;

std::size_t excerpt_columns() {
  winsize window{};
  const bool is_known = ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col >= 40;
  return (is_known ? window.ws_col : 120) - kExcerptIndent;
}

std::string excerpt_line(std::string_view line, std::size_t columns) {
  return safe_lines(without_trailing_space(line), "", 1, columns);
}

/// The line that has the first difference, cut so that the difference can be seen.
std::string marked_line(std::string_view line, std::size_t start, std::size_t size, bool starts_earlier) {
  const std::size_t columns = excerpt_columns();
  std::string_view before = line.substr(0, start);
  if (before.size() + size > columns * 3 / 4 && before.size() > columns / 3) {
    before.remove_prefix(before.size() - columns / 3);
    before.remove_prefix(before.find(' ') + 1);
    starts_earlier = true;
  }
  const std::string_view marked = line.substr(start, size);
  const std::size_t room = columns - std::min(columns - 1, before.size() + marked.size() + 2);
  return (starts_earlier ? "… " : "") + safe_lines(before, "", 1, columns) +
         tinted(printable(marked, columns / 2), Tone::bad) +
         excerpt_line(line.substr(start + marked.size()), room);
}

/// A labelled part of a text: the lines `wanted`, or those around its mark, or else its first. If some of the
/// text is left out, a last line says which lines these are.
std::string excerpt_rows(std::string_view label, const Excerpt& excerpt,
                         const std::optional<LineRange>& wanted = {}) {
  const std::string text = excerpt.before + excerpt.marked + excerpt.after;
  const std::size_t mark_line = excerpt.line + std::ranges::count(excerpt.before, '\n');
  LineRange range = wanted.value_or(LineRange{1, SIZE_MAX});
  const bool is_whole = text.size() == excerpt.whole;
  const bool is_short = is_whole && static_cast<std::size_t>(std::ranges::count(text, '\n')) <= kExcerptLines;
  if (excerpt.has_mark && !is_short)
    range.first = std::max(range.first, mark_line - std::min(mark_line, kLinesBeforeMark));
  range.first = std::max<std::size_t>(range.first, excerpt.line);
  range.last = std::min(range.last, range.first + kExcerptLines - 1);

  Words rows;
  bool is_cut = !is_whole;
  for (TokenReader lines(text, excerpt.line); !lines.rest().empty();) {
    const std::size_t number = lines.line();
    const std::string_view line = lines.next_line();
    const std::size_t offset = line.data() - text.data();
    if (number < range.first || number > range.last) {
      is_cut = true;
    } else if (excerpt.has_mark && number == mark_line) {
      rows.push_back(marked_line(line, excerpt.before.size() - offset, excerpt.marked.size(),
                                 offset == 0 && excerpt.offset > 0));
    } else {
      rows.push_back(excerpt_line(line, excerpt_columns()));
    }
  }
  const std::size_t last = range.first + rows.size() - 1;
  if (rows.empty()) {
    rows.push_back(tinted(is_cut ? "(nothing more)" : "(nothing)", Tone::faint));
  } else if (is_cut) {
    const std::string which =
        last == range.first ? fmt::format("line {}", last) : fmt::format("lines {} to {}", range.first, last);
    rows.push_back(tinted(fmt::format("({}; {} in all)", which, to_text(Bytes{excerpt.whole})), Tone::faint));
  }
  std::string shown;
  for (const std::string& row : rows) {
    shown += fmt::format("  {:<{}}{}", shown.empty() ? label : "", kExcerptIndent - 2, row);
    shown.erase(shown.find_last_not_of(' ') + 1);
    shown += '\n';
  }
  return shown;
}

/// The lines of `text` from `first` on, of which a long one is cut and does not hide those after it.
Excerpt lines_from(std::string_view text, std::size_t first) {
  constexpr std::size_t kLongestLine = 2000;
  TokenReader lines(text);
  while (lines.line() < first && !lines.rest().empty()) lines.next_line();
  Excerpt excerpt{.offset = text.size() - lines.rest().size(), .line = first, .whole = text.size()};
  for (std::size_t count = 0; count <= kExcerptLines && !lines.rest().empty(); ++count) {
    const std::string_view line = lines.next_line();
    excerpt.after.append(line.substr(0, kLongestLine)).append(line.size() > kLongestLine ? "\n" : "");
  }
  return excerpt;
}

/// The end of standard error, unless the message of a crash has quoted it already.
std::string errors_rows(const ShownRun& run) {
  const Excerpt& errors = run.evidence.errors;
  const std::string_view text = without_trailing_space(errors.before);
  const std::string_view last_line = text.substr(text.rfind('\n') + 1);
  if (text.empty() || (run.result.verdict == Verdict::RE && run.result.message.ends_with(last_line)))
    return "";
  const std::size_t last = errors.line + std::ranges::count(text, '\n');
  return excerpt_rows("stderr", errors, LineRange{last - std::min(last, kExcerptLines - 1), last});
}

std::string shown_run_text(const ShownRun& run, const std::string& remark) {
  const Evidence& evidence = run.evidence;
  std::string text = "\nTest " + printable(run.result.name) +
                     (run.file.empty() ? "" : " (" + printable(run.file.string()) + ")");
  std::optional<LineRange> input;
  std::optional<LineRange> answer;
  if (const std::optional<FailingCase>& found = run.failing_case) {
    text += fmt::format(", case {} of {}", found->number, found->cases);
    input = found->input;
    answer = found->answer;
  }
  text +=
      remark + ":\n" + excerpt_rows("input", lines_from(run.input.view(), input ? input->first : 1), input);
  if (evidence.answer.whole > 0 || evidence.answer.has_mark)
    text += excerpt_rows("expected", evidence.answer, answer);
  const auto line_of_mark = [](const Excerpt& one) {
    return one.line + std::ranges::count(one.before, '\n');
  };
  if (evidence.output.whole > 0 || evidence.output.has_mark || run.result.verdict == Verdict::AC) {
    // The case's lines in the answer are those in the output only if the two are laid out alike.
    text +=
        excerpt_rows("got", evidence.output,
                     line_of_mark(evidence.output) == line_of_mark(evidence.answer) ? answer : std::nullopt);
  }
  return text + errors_rows(run);
}

/// The compiler's lines are not indented, so that an editor can follow them.
std::string warnings_text(const BuildNotes& notes) {
  return notes.warnings.empty() ? "" : "The compiler warned:\n" + safe_lines(notes.warnings) + "\n";
}

std::string advice_on_crash(const BuildNotes& notes, std::string_view message, bool has_saved_input) {
  // A program that exits by itself leaves no line to find.
  if (!notes.debug_would_find_line || message.find("killed by") == std::string_view::npos) return "";
  return notes.gdb_can_open && has_saved_input
             ? "Add --debug to find the line, or --gdb to open gdb on this input.\n"
             : "Add --debug to find the line.\n";
}

}  // namespace

std::string text(const OwnSolutionResult& result) {
  const SubmissionResult& submission = result.submission;
  std::string details;
  for (const ShownRun& run : result.unanswered) {
    details += shown_run_text(run, fmt::format(" has no answer; the run took {} and {}",
                                               to_text(run.result.cpu), to_text(run.result.memory)));
  }
  if (result.failure) details += shown_run_text(*result.failure, "");
  const bool crashed = submission.verdict == Verdict::RE;
  const std::string notes = (crashed || result.notes.is_debug ? warnings_text(result.notes) : "") +
                            (crashed ? advice_on_crash(result.notes, submission.message, true) : "");
  if (!notes.empty()) details += "\n" + notes;
  if (submission.verdict == Verdict::SKIP) {
    return fmt::format("{} ({})\n{}\n{}: no test has an answer\n", printable(submission.path.string()),
                       printable(submission.language), details, tinted("Not judged", Tone::doubtful));
  }
  return submission_text(submission, details.empty() ? "" : details + "\n");
}

std::string text(const ProgramRun& run, bool has_saved_input) {
  if (run.verdict == Verdict::CE) return safe_lines(run.message) + "\nCE\n";
  const std::string used = to_text(run.usage.cpu) + " and " + to_text(run.usage.memory);
  if (run.verdict == Verdict::AC && !run.was_judged) return "Finished in " + used + "\n";
  std::string text = run.message.empty() ? "" : safe_lines(run.message) + "\n";
  // A debug build's warnings have come before the run.
  if (run.verdict == Verdict::RE && !run.notes.is_debug)
    text += warnings_text(run.notes) +
            advice_on_crash(run.notes, run.message, has_saved_input && !run.was_judged);
  return text + fmt::format("{} after {}\n", name_of(run.verdict), used);
}

std::string text(const SavedProblem& problem) {
  std::string text = fmt::format("{} {}: {}", problem.is_new ? "Saved" : "Already in",
                                 printable(problem.folder.string()), counted(problem.samples, "sample"));
  if (problem.time_limit) text += ", " + to_text(*problem.time_limit);
  if (problem.memory_limit) text += ", " + to_text(*problem.memory_limit);
  for (const std::string& note : problem.notes) text += "\n  " + printable(note, 300);
  return text + "\n";
}

}  // namespace gavel::report
