// The protocol of testlib and of <gavel/check.hpp>. The exit status is the verdict, and standard error is the
// message.
//
// A partial score is a part of the message, and a checker may quote the submission's output there. So a score
// is read only where the exit status says that there is one, and never from a line that the submission could
// have written.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <set>
#include <utility>

#include "checkers/outcome.hpp"
#include "checkers/tokens.hpp"
#include "judge/protocols/code_search.hpp"
#include "judge/protocols/protocol.hpp"

namespace gavel {
namespace {

/// testlib's presentation error, which is a wrong answer like any other.
constexpr int kBadFormat = 2;
/// Built with -DTESTSYS, testlib adds this to the exit status of `_pc(n)`.
constexpr int kShareOffset = 50;
/// The status with which the guards of languages.yaml end a checker after an uncaught error.
constexpr int kUncaughtError = 250;
constexpr std::string_view kPointsLead = "points ";
/// What `quitpi` writes before its text, which counts as points if it is a number.
constexpr std::string_view kInfoLead = "points_info=";
constexpr std::string_view kShareLead = "partially correct (";

/// A number that follows a lead somewhere in the message.
struct StatedNumber {
  double value = 0;
  bool starts_line = false;
  /// The output has the lead's first word and the number, so the checker may only have quoted them. They need
  /// not stand together, since a checker may change the spacing and the case of what it quotes.
  bool in_output = false;
};

std::vector<StatedNumber> numbers_after(std::string_view lead, const CheckerRun& run) {
  const std::string_view text = run.result.errors;
  if (text.find(lead) == std::string_view::npos) return {};
  const auto same_letter = [](unsigned char written, char wanted) { return std::tolower(written) == wanted; };
  const std::string_view word = lead.substr(0, lead.find(' '));
  const bool has_word = std::search(run.output.begin(), run.output.end(), word.begin(), word.end(),
                                    same_letter) != run.output.end();
  std::vector<StatedNumber> found;
  for (std::size_t at = text.find(lead); at != std::string_view::npos; at = text.find(lead, at + 1)) {
    std::string_view rest = text.substr(at + lead.size());
    if (lead == kPointsLead && rest.starts_with(kInfoLead)) rest.remove_prefix(kInfoLead.size());
    const std::string_view number = rest.substr(0, rest.find_first_of(") \t\r\n"));
    if (const std::optional<double> value = parse_real(number)) {
      found.push_back({*value, at == 0 || text[at - 1] == '\n',
                       has_word && run.output.find(number) != std::string_view::npos});
    }
  }
  return found;
}

Verdict testlib_verdict(int code) {
  const auto status = static_cast<CheckerExit>(code);
  if (status == CheckerExit::accepted) return Verdict::AC;
  return status == CheckerExit::wrong || status == CheckerExit::partial || code == kBadFormat ? Verdict::WA
                                                                                              : Verdict::JE;
}

/// testlib has other statuses for a rejection if it is built with ENABLE_UNEXPECTED_EOF or for ejudge. Any
/// program may end with those, so they count only with testlib's own words.
bool rejects_by_rare_status(const RunResult& run) {
  constexpr std::array<std::pair<int, std::string_view>, 3> kRejections{
      {{4, "wrong output format "}, {5, "wrong answer "}, {8, "unexpected eof "}}};
  return std::ranges::any_of(kRejections, [&](const auto& rejection) {
    return run.code == rejection.first && run.errors.starts_with(rejection.second);
  });
}

/// The n of `_pc(n)`, whose exit status is n too, so that only the message tells it from other verdicts.
std::optional<double> share_of(const CheckerRun& run) {
  const int code = run.result.code;
  if (run.status_decides || code == kUncaughtError) return std::nullopt;
  for (const char* other :
       {"ok", "wrong answer", "wrong output format", "unexpected eof", "FAIL", "points "}) {
    if (run.result.errors.starts_with(other)) return std::nullopt;
  }
  const bool has_other_meaning =
      code <= static_cast<int>(CheckerExit::jury_failure) || code == static_cast<int>(CheckerExit::partial);
  for (const auto& [value, starts_line, in_output] : numbers_after(kShareLead, run)) {
    const bool fits = std::fmod(value, 256) == code || std::fmod(value + kShareOffset, 256) == code;
    // A share of 0 is always believed, since ignoring it would turn its exit status 0 into AC.
    if (fits && (starts_line || value == 0) && !(in_output && has_other_meaning && value > 0)) return value;
  }
  return std::nullopt;
}

/// The different values that the checker may have meant as its points.
std::set<double> points_of(const CheckerRun& run) {
  std::set<double> all;
  std::set<double> own;
  std::set<double> own_lines;
  for (const auto& [value, starts_line, in_output] : numbers_after(kPointsLead, run)) {
    all.insert(value);
    if (!in_output) own.insert(value);
    if (!in_output && starts_line) own_lines.insert(value);
  }
  // The checker's words start a line, unless they follow a quoted output that has no final newline.
  if (!own_lines.empty()) return own_lines;
  // The middle of a long message is not kept, and the checker's own line may have been there.
  if (!own.empty() || all.empty() || run.result.errors.size() >= kib(16).count) return own;
  // Any of these lines may be the submission's, and the checker's own words may follow on one of them. So the
  // lowest value is taken. With absolute points a lower score may be the better one, so there the values must
  // agree.
  return run.scale == PointsScale::absolute ? all : std::set<double>{*all.begin()};
}

Judgement scored(const CheckerRun& run, double given, bool is_percent) {
  if (given < 0) return {Verdict::JE, "it gave negative points: " + run.message()};
  if (run.scale == PointsScale::absolute)
    return {given > 0 ? Verdict::AC : Verdict::WA, run.message(), {}, given};
  const double fraction = is_percent ? given / 100 : given;
  if (fraction > 1) {
    return {Verdict::JE, "it gave more than the test is worth (" + run.message() +
                             "); if that is meant, set 'checker_points' to percent or absolute"};
  }
  return {fraction == 1 ? Verdict::AC : Verdict::WA, run.message(), fraction};
}

Judgement read_testlib(const CheckerRun& run) {
  if (const std::optional<double> share = share_of(run)) return scored(run, *share, true);
  const auto status = static_cast<CheckerExit>(run.result.code);
  if (status == CheckerExit::partial) {
    const std::set<double> points = points_of(run);
    if (points.size() == 1) return scored(run, *points.begin(), run.scale == PointsScale::percent);
    return {Verdict::JE, fmt::format("it ended with status 7 but gave {}: {}",
                                     points.empty() ? "no points" : "points more than once", run.message())};
  }
  const Verdict verdict = rejects_by_rare_status(run.result) ? Verdict::WA : testlib_verdict(run.result.code);
  if (verdict != Verdict::JE) return {verdict, verdict == Verdict::AC ? "" : run.message()};
  Judgement failure = run.unknown_status();
  // <gavel/check.hpp> begins its message so when the fault is not in the answer.
  const std::string& message = run.result.errors;
  failure.blames_answer = status == CheckerExit::jury_failure && !message.starts_with("input line ") &&
                          !message.starts_with("the checker threw");
  return failure;
}

Protocol::Sign sign_of_testlib(const BuildPlan& program) {
  return includes_header(program, "testlib.h") || includes_header(program, "gavel/check.hpp")
             ? Protocol::Sign::library
             : Protocol::Sign::usual;
}

bool gives_no_shares(const BuildPlan& program) {
  const auto is_call = [](const Lexeme&, const Lexeme& lexeme, const Lexeme&) {
    return lexeme.text == "_pc" || lexeme.text == "_partially";
  };
  return !code_has(program, "_p", is_call, "testlib.h") &&
         !code_has(program, "partially correct", {}, "testlib.h");
}

}  // namespace

Protocol testlib_protocol() {
  using enum Protocol::Argument;
  // No validator refuses an input with status 42, so a problem may mix validators of both families.
  return {.name = "testlib",
          .checker_arguments = {input, output, answer},
          .interactor_arguments = {input, log, answer},
          .valid_input_statuses = {0, 42},
          .detect = sign_of_testlib,
          .status_decides = gives_no_shares,
          .verdict_of_status = testlib_verdict,
          .read = read_testlib};
}

}  // namespace gavel
