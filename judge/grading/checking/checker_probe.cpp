#include "judge/grading/checking/checker_probe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "checkers/number.hpp"
#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "checkers/word_list.hpp"
#include "judge/grading/prepared_problem.hpp"

namespace gavel {
namespace {

constexpr std::size_t kTestsLookedAt = 50;
constexpr const char* kRemedy =
    "a checker must exit with status 0 for a right output and 1 for a wrong one, and what it prints is only "
    "the "
    "message, unless gavel.yaml has 'protocol: cms' or 'protocol: tcframe'; if it is right to accept this, "
    "give --trust-checker or write 'trust_checker: true' in "
    "gavel.yaml";

/// Whether what a checker printed is the way in which checkers word a rejection, such as "WA" or a score of
/// 0.
bool reads_as_rejection(std::string remark) {
  std::ranges::transform(remark, remark.begin(), [](unsigned char c) { return std::tolower(c); });
  TokenReader tokens(remark);
  const std::string_view first = tokens.next();
  if (first == "ok") return false;
  if (parse_real(first) == 0.0 || (first == "no" && tokens.next().empty())) return true;
  std::ranges::replace_if(
      remark, [](unsigned char c) { return std::isalpha(c) == 0; }, ' ');
  for (TokenReader words(remark); words.skip_space();) {
    if (is_one_of(words.next(),
                  {"wa", "wrong", "incorrect", "fail", "failed", "false", "bad", "rejected", "mismatch"}))
      return true;
  }
  return false;
}

/// The answer with `word` in place of each of its words.
std::string each_word_as(std::string_view answer, std::string_view word) {
  std::string output;
  bool in_word = false;
  for (const char c : answer) {
    const bool blank = std::isspace(static_cast<unsigned char>(c)) != 0;
    if (blank) output += c;
    if (!blank && !in_word) output += word;
    in_word = !blank;
  }
  return output;
}

std::string with_other_digits(std::string_view answer) {
  std::string output(answer);
  for (char& c : output) {
    if (c >= '0' && c <= '9') c = c == '9' ? '1' : static_cast<char>(c + 1);
  }
  return output;
}

struct WrongOutput {
  const char* name;
  std::string (*from)(std::string_view answer);
};

/// Its last line shows up a checker that quotes the output and states no points of its own.
constexpr WrongOutput kGarbage{"garbage",
                               [](std::string_view) { return std::string("?! \x01\xff%s{ ]\npoints 1\n"); }};
constexpr WrongOutput kNan{"'nan' for every word of the answer",
                           [](std::string_view answer) { return each_word_as(answer, "nan"); }};
constexpr WrongOutput kNothing{"an empty output", [](std::string_view) { return std::string(); }};
constexpr WrongOutput kTrailing{"the answer followed by garbage",
                                [](std::string_view answer) { return std::string(answer) + "\n?!\n"; }};
/// These three have the answer's layout, so they get past a checker's parsing.
constexpr WrongOutput kHuge{"huge numbers",
                            [](std::string_view answer) { return each_word_as(answer, "2000000000"); }};
constexpr WrongOutput kNegative{"negative numbers",
                                [](std::string_view answer) { return each_word_as(answer, "-2000000000"); }};
constexpr WrongOutput kOtherDigits{"the answer with all its digits changed", with_other_digits};

/// What came of one wrong output, on the cases up to the first that did not accept it.
struct ProbeResult {
  enum class Kind : std::uint8_t { not_tried, accepted, rejected, crashed };

  Kind kind = Kind::not_tried;
  std::string what;  ///< The output and the case, and then the checker's message if it crashed.
};

class CheckerProbe {
 public:
  CheckerProbe(const PreparedProblem& prepared, const std::vector<ProbeCase>& cases)
      : prepared_(prepared), checker_(prepared.checker()), cases_(cases) {}

  ProbeResult run(const WrongOutput& wrong) const {
    using enum ProbeResult::Kind;
    ProbeResult result;
    for (const auto& [name, trial] : cases_) {
      const std::string_view answer = trial.answer->view();
      const std::string output = wrong.from(answer);
      if (output == answer) continue;
      const Words said = ask(trial, output);
      const std::string what = wrong.name + (name.empty() ? "" : " (test " + name + ")");
      if (said[0] == name_of(Verdict::JE)) return {crashed, what + ": " + said[1]};
      if (said[0] != name_of(Verdict::AC)) return {rejected, what};
      if (result.kind == not_tried) result = {accepted, what};
    }
    return result;
  }

  /// Why the checker's verdicts mean nothing, if that is so.
  std::optional<Diagnostic> refusal(LaxChecker lax = LaxChecker::refused) const {
    if (const ProbeResult garbage = run(kGarbage);
        garbage.kind == ProbeResult::Kind::accepted && lax == LaxChecker::refused)
      return accepts(garbage, kRemedy);
    // Some problems have so many right answers that any of these may be one. But a checker that calls an
    // output wrong and exits as if it were right can never be relied on.
    for (std::size_t index = 0; index < cases_.size(); ++index) {
      const Trial& trial = cases_[index].trial;
      for (const std::string& output : well_formed_outputs(index)) {
        const Words said = ask(trial, output);
        if (said[0] != name_of(Verdict::AC) || !reads_as_rejection(said[1])) continue;
        if (has_plain_outputs() && reads_as_rejection(ask(trial, std::string(trial.answer->view()))[1]))
          break;
        return accepts({.what = fmt::format("the output '{}', of which it prints '{}'", excerpt(output),
                                            excerpt(said[1]))},
                       kRemedy);
      }
    }
    return std::nullopt;
  }

  /// Whether the answers are what solutions write, which they are not where there are dialogues or passes.
  bool has_plain_outputs() const { return !prepared_.problem.is_interactive_or_multi_pass(); }

  /// A warning if numbers that have nothing to do with the answer pass on every case.
  std::optional<Diagnostic> doubt_about_numbers() const {
    const ProbeResult huge = run(kHuge);
    if (huge.kind != ProbeResult::Kind::accepted || run(kOtherDigits).kind == ProbeResult::Kind::rejected)
      return std::nullopt;
    return accepts(huge, "does it ever compare the output with anything?");
  }

  Diagnostic accepts(const ProbeResult& result, const std::string& hint = "") const {
    const Source* program = checker_.deciding_program();
    const std::string who = program == prepared_.problem.interactor() ? "the interactor" : "the checker";
    return {{program->path}, who + " accepts " + result.what, hint};
  }

 private:
  static std::string excerpt(std::string_view text) {
    text = without_trailing_space(text.substr(std::min(text.size(), text.find_first_not_of('\n'))));
    return printable(text.substr(0, text.find('\n')), 60);
  }

  /// Outputs that are most likely wrong for one case, and that get past a checker's parsing. Only the first
  /// two cases get any, since each costs a run of the checker.
  Words well_formed_outputs(std::size_t index) const {
    if (index >= 2) return {};
    if (!has_plain_outputs()) return {index == 0 ? "1\n" : "2000000000\n"};
    const std::string_view answer = cases_[index].trial.answer->view();
    Words outputs{kOtherDigits.from(answer),
                  std::string(cases_[(index + 1) % cases_.size()].trial.answer->view())};
    if (index == 0) outputs.push_back(kHuge.from(answer));
    std::erase(outputs, answer);
    return outputs;
  }

  /// The verdict's name, and the message or the remark. A score of any kind shows that the checker has
  /// weighed the output.
  Words ask(const Trial& trial, const std::string& output) const {
    Cache& cache = prepared_.runtime.cache;
    Key key("wrong output");
    key.add({checker_.key(), hash_of(trial.input.view()), hash_of(trial.answer->view()), hash_of(output),
             key_of(trial.options != nullptr ? *trial.options : prepared_.problem.usual)});
    if (auto known = cache.recall(key.hash())) return *known;
    const Judgement judgement = checker_.check_fixed_output(trial, Blob::borrowed(output));
    const bool scored = judgement.points || judgement.fraction.value_or(1) < 1;
    Words said{std::string(name_of(scored ? Verdict::WA : judgement.verdict)),
               judgement.verdict == Verdict::AC ? judgement.remark : judgement.message};
    if (judgement.verdict != Verdict::JE) cache.remember(key.hash(), said);
    return said;
  }

  const PreparedProblem& prepared_;
  const Checker& checker_;
  const std::vector<ProbeCase>& cases_;
};

bool is_probed(const PreparedProblem& prepared) {
  // Which of its pipes a manager reads is not known, so it cannot be given a fixed output.
  return !prepared.problem.trusts_checker && prepared.checker().deciding_program() != nullptr &&
         !prepared.checker().has_manager();
}

}  // namespace

std::vector<ProbeCase> probe_cases(const PreparedProblem& prepared, const std::vector<Test>& tests) {
  if (!is_probed(prepared)) return {};
  std::vector<const Test*> by_size;
  by_size.reserve(tests.size());
  for (const Test& test : tests) by_size.push_back(&test);
  std::ranges::stable_sort(by_size, {},
                           [](const Test* test) { return test->input.size + test->answer.size; });
  by_size.resize(std::min(by_size.size(), kTestsLookedAt));

  std::vector<const Test*> chosen;
  for (const Test* test : by_size) {
    const auto same = [&](const Test* other) { return other->answer.hash == test->answer.hash; };
    // An answer of one byte is a line break alone.
    if (test->answer.size > 1 && std::ranges::none_of(chosen, same)) chosen.push_back(test);
  }
  if (chosen.size() < 2) chosen = by_size;
  const std::size_t count = std::min(chosen.size(), kProbeCases);
  std::vector<ProbeCase> cases;
  for (std::size_t index = 0; index < count; ++index) {
    const Test& test = *chosen[index * chosen.size() / count];
    cases.push_back({test.name(), prepared.trial(test)});
  }
  return cases;
}

void require_discerning_checker(const PreparedProblem& prepared, const std::vector<ProbeCase>& cases,
                                LaxChecker lax) {
  if (!is_probed(prepared)) return;
  const CheckerProbe probe(prepared, cases);
  if (const std::optional<Diagnostic> refusal = probe.refusal(lax)) throw UserError(*refusal);
  if (const ProbeResult garbage = probe.run(kGarbage); garbage.kind == ProbeResult::Kind::accepted)
    return prepared.progress.warn(probe.accepts(garbage, "it may accept wrong submissions"));
  if (!probe.has_plain_outputs()) return;
  if (const std::optional<Diagnostic> doubt = probe.doubt_about_numbers()) prepared.progress.warn(*doubt);
  for (const WrongOutput& wrong : {kNan, kNothing}) {
    if (const ProbeResult result = probe.run(wrong); result.kind == ProbeResult::Kind::accepted)
      prepared.progress.warn(probe.accepts(result, "it may accept wrong submissions"));
  }
}

Judgement review_empty_output(const PreparedProblem& prepared, const std::vector<ProbeCase>& cases) {
  const CheckerProbe probe(prepared, cases);
  if (!is_probed(prepared) || !probe.has_plain_outputs() ||
      probe.run(kNothing).kind != ProbeResult::Kind::accepted)
    return {};
  return {Verdict::JE,
          "the output is empty, and the checker accepts that whatever the answer is; if it is right to, give "
          "--trust-checker or write 'trust_checker: true' in gavel.yaml"};
}

std::optional<Diagnostic> rejection_of_own_answers(const PreparedProblem& prepared,
                                                   const std::vector<ProbeCase>& cases) {
  if (cases.empty() || prepared.problem.is_interactive_or_multi_pass()) return std::nullopt;
  Judgement judgement;
  for (const auto& [name, trial] : cases) {
    judgement = prepared.checker().check(trial.input, *trial.answer, *trial.answer, trial.options);
    if (judgement.verdict != Verdict::WA) return std::nullopt;
  }
  return Diagnostic{{prepared.checker().deciding_program()->path},
                    "no test was passed, and the checker rejects even the answer of test " +
                        cases.back().name + (judgement.message.empty() ? "" : ": ") + judgement.message,
                    "unless the answers are not meant to be outputs, the checker is at fault"};
}

CheckerAudit audit_checker(const PreparedProblem& prepared, const std::vector<ProbeCase>& cases) {
  CheckerAudit audit;
  if (!is_probed(prepared)) return audit;
  const CheckerProbe probe(prepared, cases);
  if (const std::optional<Diagnostic> refusal = probe.refusal()) audit.errors.push_back(*refusal);
  if (!probe.has_plain_outputs()) return audit;
  if (const std::optional<Diagnostic> doubt = probe.doubt_about_numbers()) audit.warnings.push_back(*doubt);

  // Returns whether the checker crashed. One crash is reported, since the others most likely have its cause.
  const auto crashes = [&](const WrongOutput& wrong, std::vector<Diagnostic>* if_accepted,
                           std::vector<Diagnostic>& if_crashed) {
    const ProbeResult result = probe.run(wrong);
    if (result.kind == ProbeResult::Kind::accepted && if_accepted != nullptr)
      if_accepted->push_back(probe.accepts(result));
    if (result.kind != ProbeResult::Kind::crashed) return false;
    if_crashed.push_back({{prepared.checker().deciding_program()->path},
                          "the checker crashes on " + result.what,
                          "it must reject any output, however malformed"});
    return true;
  };
  if (crashes(kGarbage, nullptr, audit.errors) || crashes(kNan, &audit.errors, audit.errors) ||
      crashes(kNothing, &audit.warnings, audit.errors) || crashes(kTrailing, &audit.warnings, audit.errors))
    return audit;
  // A huge or a negative number may look so good that the checker blames the jury for it.
  if (!crashes(kHuge, nullptr, audit.warnings)) crashes(kNegative, nullptr, audit.warnings);
  return audit;
}

}  // namespace gavel
