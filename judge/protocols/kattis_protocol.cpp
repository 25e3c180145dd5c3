// The protocol of Kattis and DOMjudge. The exit status is 42 or 43, and the message and the score are files
// in a feedback folder, which here is the working folder.

#include <algorithm>
#include <array>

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

Verdict kattis_verdict(int status) {
  if (status == kKattisAccepted) return Verdict::AC;
  return status == kKattisWrong ? Verdict::WA : Verdict::JE;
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
  if (judgement.verdict == Verdict::WA)
    return {Verdict::WA, judgement.message.empty() ? run.message() : judgement.message};

  const Blob* points = run.file("score.txt");
  const Blob* fraction = run.file("score_multiplier.txt");
  if (points != nullptr && fraction != nullptr)
    return {Verdict::JE, "it wrote score.txt and score_multiplier.txt"};
  if (points != nullptr) {
    judgement.points = first_number(points->view());
    if (!judgement.points) return {Verdict::JE, "its score.txt does not hold a number"};
  } else if (run.needs_points && run.file(kNextPassFile) == nullptr) {
    return {Verdict::JE, "it accepted the output but wrote no score.txt"};
  } else if (fraction != nullptr) {
    judgement.fraction = first_number(fraction->view());
    if (!judgement.fraction || *judgement.fraction < 0 || *judgement.fraction > 1)
      return {Verdict::JE, "its score_multiplier.txt does not hold a number in 0..1"};
  }
  return judgement;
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
          .status_decides = [](const BuildPlan&) { return false; },
          .verdict_of_status = kattis_verdict,
          .read = read_kattis};
}

}  // namespace gavel
