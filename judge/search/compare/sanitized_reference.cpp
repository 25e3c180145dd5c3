#include "judge/search/compare/sanitized_reference.hpp"

#include <algorithm>
#include <cstdlib>

#include "checkers/word_list.hpp"
#include "judge/search/compare/own_source.hpp"
#include "judge/toolchain/lexer.hpp"
#include "judge/toolchain/sanitized_language.hpp"

namespace gavel {
namespace {

/// A sanitized run gets this much CPU time to start, and this many times that of an ordinary run. Some
/// programs cannot run under a sanitizer at all, and a finding must not wait for them.
constexpr Duration kSanitizerStart = std::chrono::seconds(2);
constexpr int kSanitizerSlowdown = 20;

constexpr std::size_t kAgreementsKept = 4;

/// UBSan's report on the negations that `with_checked_shifts` adds.
constexpr std::string_view kNegatedSignBit = "negation of -2147483648";

/// The index of the first lexeme after the right operand of the shift at `shift`.
std::size_t end_of_shift(const std::vector<Lexeme>& all, std::size_t shift) {
  std::size_t end = shift + 1;
  const auto continues = [&](const Lexeme& next) {
    if (next.kind == Lexeme::Kind::end || next.depth < all[shift].depth) return false;
    return next.depth > all[shift].depth || next.kind == Lexeme::Kind::word ||
           next.kind == Lexeme::Kind::number ||
           is_one_of(next.text, {"(", ")", "[", "]", ".", "->", "::", "+", "-", "*", "/"});
  };
  while (continues(all[end])) ++end;
  return end;
}

/// C++ defines `1 << 31` as the least int, so no sanitizer objects, yet a loop up to `1 << n` then does
/// nothing. This negates such a bound twice, which changes no other value and makes UBSan report that one.
std::string with_checked_shifts(std::string_view source) {
  const std::vector<Lexeme> all = lex(source, Syntax::c);
  std::string checked;
  const char* copied = source.data();
  for (std::size_t at = 2; at + 2 < all.size(); ++at) {
    if (all[at].text != "1" || all[at + 1].text != "<<" || all[at + 2].kind == Lexeme::Kind::number) continue;
    const std::string_view before = all[all[at - 1].text == "(" ? at - 2 : at - 1].text;
    const std::size_t end = end_of_shift(all, at + 1);
    if (!is_one_of(before, {"<", "<=", "=", ","}) || end == at + 2) continue;
    const char* stop = all[end - 1].text.data() + all[end - 1].text.size();
    checked.append(copied, all[at].text.data())
        .append("(-(-(")
        .append(all[at].text.data(), stop)
        .append(")))");
    copied = stop;
    at = end;
  }
  return checked.append(copied, source.data() + source.size());
}

/// The language with `flags` at the end of its compiler's command, where they do not change which
/// precompiled header is used.
Language sanitizing(Language language, Words flags) {
  language = ready_for_sanitizers(std::move(language));
  language.link_flags = std::move(flags);
  language.warm = WarmLoading::none;
  return language;
}

Words instrumenting_flags(Words flags) {
  std::erase_if(flags, [](const std::string& flag) { return !flag.starts_with("-f"); });
  return flags;
}

/// What follows `mark` in `text`, up to the first of the characters `ends`.
std::string_view text_after(std::string_view text, std::string_view mark, const char* ends) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + mark.size());
  return text.substr(0, text.find_first_of(ends));
}

std::optional<UndefinedBehaviour> report_in(const RunResult& run, const BuildPlan& plan) {
  if (!run.crashed()) return std::nullopt;
  const std::string_view errors = run.errors;
  UndefinedBehaviour report{plan.path.string()};
  report.message = text_after(errors, ": runtime error: ", "\n");
  if (report.message.starts_with(kNegatedSignBit)) report.message = "2^31 does not fit in an int";
  if (report.message.empty()) {
    report.message = text_after(errors, "ERROR: AddressSanitizer: ", " \n");
    // The ordinary run ended well, so the sanitizer itself may be what caused these.
    if (is_one_of(report.message,
                  {"", "SEGV", "ABRT", "ILL", "stack-overflow", "out", "allocator", "requested", "failed"}))
      return std::nullopt;
  }
  const std::string& name = plan.files.files.at(own_file(plan)).name;
  report.line = std::strtoul(std::string(text_after(errors, name + ":", "\n")).c_str(), nullptr, 10);
  return report;
}

}  // namespace

SanitizedReference::SanitizedReference(const PreparedProblem& prepared, const Program& reference)
    : prepared_(prepared),
      original_(*reference.plan),
      quick_{sanitizing(*original_.language, instrumenting_flags(original_.language->sanitize_flags)), {}},
      full_{sanitizing(*original_.language, original_.language->sanitize_flags), {}} {}

std::optional<RunResult> SanitizedReference::run(const Build& build, std::string_view input,
                                                 Duration cpu) const {
  const std::optional<BuildPlan>& plan = build.plan.get([&]() -> std::optional<BuildPlan> {
    if (!prepared_.builder.tools(build.language).missing.empty()) return std::nullopt;
    SourceFiles files = original_.files;
    if (&build == &quick_)
      files.files.at(own_file(original_)).bytes = Blob(with_checked_shifts(own_text(original_)));
    return prepared_.builder.plan(original_.path, build.language, std::move(files));
  });
  const Program program = plan ? prepared_.builder.compile(*plan) : Program();
  if (!program.compiled()) return std::nullopt;
  Job job = prepared_.solution_job(program, prepared_.problem.limits);
  job.limits.cpu = std::min(std::max(job.limits.cpu, kSanitizerStart), cpu);
  return prepared_.checker().run_reference(job, {Blob::borrowed(input)}).run;
}

void SanitizedReference::note_agreement(std::string_view input) const {
  const std::scoped_lock lock(mutex_);
  if (agreed_.size() < kAgreementsKept) agreed_.emplace(input);
}

SanitizedReference::Result SanitizedReference::check(std::string_view input, Duration usual) const {
  const Language& language = *original_.language;
  if (language.sanitize_flags.empty() || prepared_.builder.sanitizes(language)) return {};
  const auto report_on = [&](std::string_view one) {
    return reports_.get(hash_of(one),
                        [&] { return run_and_read(one, kSanitizerStart + kSanitizerSlowdown * usual); });
  };
  Result result = report_on(input);
  if (!result.undefined) return result;
  result.undefined->input = input;
  std::unique_lock lock(mutex_);
  const std::set<std::string> agreed = agreed_;
  lock.unlock();
  result.seems_harmless = std::ranges::any_of(agreed, [&](const std::string& other) {
    const Result there = report_on(other);
    return other != input && there.undefined && there.undefined->line == result.undefined->line;
  });
  return result;
}

SanitizedReference::Result SanitizedReference::run_and_read(std::string_view input, Duration cpu) const {
  std::optional<RunResult> result = run(quick_, input, cpu);
  std::optional<UndefinedBehaviour> report = result ? report_in(*result, original_) : std::nullopt;
  if (!result || (report && report->line == 0)) {
    result = run(full_, input, cpu);
    if (auto located = result ? report_in(*result, original_) : std::nullopt) report = std::move(located);
  }
  return {.undefined = report, .timed_out = !report && result && result->timed_out()};
}

}  // namespace gavel
