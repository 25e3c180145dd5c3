// The protocol of Kattis and DOMjudge. The exit status is 42 or 43, and the message and the score are files
// in a feedback folder, which here is the working folder.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "checkers/tokens.hpp"
#include "judge/protocols/code_search.hpp"
#include "judge/protocols/protocol.hpp"

namespace gavel {
namespace {

constexpr int kKattisAccepted = 42;
constexpr int kKattisWrong = 43;

/// Whether `number` stands in the code where an exit status could, and not only in arithmetic or as an index.
bool has_status(const BuildPlan& program, int number) {
  static constexpr std::array<std::string_view, 14> kOperators{"+", "-",  "*",  "/",  "%",  "<",  ">",
                                                               "[", "<=", ">=", "==", "!=", "//", "**"};
  const std::string text = std::to_string(number);
  return code_has(program, text, [&](const Lexeme& before, const Lexeme& lexeme, const Lexeme& after) {
    return lexeme.text == text && std::ranges::count(kOperators, before.text) == 0 &&
           std::ranges::count(kOperators, after.text) == 0;
  });
}

Protocol::Sign sign_of_kattis(const BuildPlan& program) {
  if (code_has(program, "judgemessage")) return Protocol::Sign::file_names;
  return has_status(program, kKattisAccepted) && has_status(program, kKattisWrong)
             ? Protocol::Sign::exit_statuses
             : Protocol::Sign::none;
}

/// The usual header has a function that gives a score, whether or not the program calls it.
bool gives_no_score(const BuildPlan& program) { return !code_has(program, "score", {}, "validate.h"); }

Verdict kattis_verdict(int status) {
  if (status == kKattisAccepted) return Verdict::AC;
  return status == kKattisWrong ? Verdict::WA : Verdict::JE;
}

/// The number in a file. Where the problem checks scores, the file may hold nothing else.
std::optional<double> number_in(const Blob& file, const PointsBounds& bounds) {
  TokenReader words(file.view());
  words.next();
  return bounds.checked && words.skip_space() ? std::nullopt : first_number(file.view());
}

/// Puts the score into `judgement`, and returns what is wrong with it, if anything is.
std::string read_score(const CheckerRun& run, Judgement& judgement) {
  const PointsBounds& bounds = run.points_bounds;
  const Blob* points = run.file("score.txt");
  const Blob* fraction = run.file("score_multiplier.txt");
  const bool accepts = judgement.verdict == Verdict::AC;
  if (bounds.checked && (points != nullptr || fraction != nullptr)) {
    const std::string wrote = points != nullptr ? "it wrote score.txt" : "it wrote score_multiplier.txt";
    if (!accepts) return wrote + " for an output that it rejected";
    if (!bounds.most) return wrote + ", but the package lets it give no score on this test";
  }
  if (!accepts) return "";
  if (points != nullptr && fraction != nullptr) return "it wrote score.txt and score_multiplier.txt";
  if (points != nullptr) {
    judgement.points = number_in(*points, bounds);
    if (!judgement.points) return "its score.txt does not hold a number";
    if (bounds.most && *judgement.points > *bounds.most * (1 + 1e-6))
      return fmt::format("it gave {} points on a test that is worth {:g}", *judgement.points, *bounds.most);
    if (bounds.most && !bounds.may_be_negative && *judgement.points < 0) return "it gave a negative score";
  } else if (run.needs_points && run.file(kNextPassFile) == nullptr) {
    return "it accepted the output but wrote no score.txt";
  } else if (fraction != nullptr) {
    judgement.fraction = number_in(*fraction, bounds);
    if (!judgement.fraction || *judgement.fraction < 0 || *judgement.fraction > 1)
      return "its score_multiplier.txt does not hold a number in 0..1";
  }
  return "";
}

Judgement read_kattis(const CheckerRun& run) {
  Judgement judgement{kattis_verdict(run.result.code)};
  for (const char* name : {"judgemessage.txt", "teammessage.txt", "judgeerror.txt"}) {
    const Blob* file = run.file(name);
    if (file != nullptr && judgement.message.empty()) judgement.message = shortened_message(file->view());
  }
  if (judgement.verdict == Verdict::JE)
    return {Verdict::JE,
            run.unknown_status().message + (judgement.message.empty() ? "" : "\n") + judgement.message};
  if (judgement.verdict == Verdict::WA && judgement.message.empty()) judgement.message = run.message();
  const Blob* for_judges = run.file("judgemessage.txt");
  judgement.for_judges = for_judges != nullptr ? *for_judges : Blob();
  const std::string fault = read_score(run, judgement);
  return fault.empty() ? judgement : Judgement{Verdict::JE, fault};
}

}  // namespace

Protocol kattis_protocol() {
  using enum Protocol::Argument;
  return {.name = "kattis",
          .checker_arguments = {input, answer, working_folder},
          .interactor_arguments = {input, answer, working_folder},
          .valid_input_statuses = {kKattisAccepted},
          .answers_in_files = true,
          .detect = sign_of_kattis,
          .status_decides = gives_no_score,
          .verdict_of_status = kattis_verdict,
          .read = read_kattis};
}

}  // namespace gavel
