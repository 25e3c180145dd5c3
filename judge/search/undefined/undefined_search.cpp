#include "judge/search/undefined/undefined_search.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "judge/run/sanitizer_report.hpp"
#include "judge/search/compare/own_source.hpp"
#include "judge/search/compare/shrinking.hpp"
#include "judge/search/stress/stress_search.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/sanitized_language.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// This search gets one part in this many of the time, and less of the time in which cheap cases are
/// favoured.
constexpr int kShareOfTime = 6;
constexpr int kShareOfCheapTime = 15;
/// Where cases are counted, it gets one for each thousand, within these bounds.
constexpr std::uint64_t kFewestSanitizedCases = 64;
constexpr std::uint64_t kMostSanitizedCases = 400;
constexpr Duration kLeastSanitizedTime = 200ms;
/// Shrinking gets twice the time of this search, within these bounds.
constexpr Duration kLeastShrinkingTime = 2s;
constexpr Duration kMostShrinkingTime = 25s;

/// After this many failures that the sanitizers caused themselves, the search gives up.
constexpr int kMostFalseAlarms = 3;
/// Naming the lines of a stack trace takes far longer than a run, so only the run that is reported does that.
constexpr std::string_view kWithoutLines = ":symbolize=0";

/// GCC has this since version 12.
constexpr const char* kPatternFlag = "-ftrivial-auto-var-init=pattern";

Language sanitized_language(Language language, bool with_pattern) {
  language = with_sanitizers(language);
  language.flags.emplace_back("-g1");
  if (with_pattern) language.flags.emplace_back(kPatternFlag);
  // A header takes longer to precompile than one program to build.
  language.precompiled.clear();
  for (std::string& variable : language.sanitized.environment) {
    if (variable.starts_with("ASAN_OPTIONS=")) variable += ":max_malloc_fill_size=4000000";
    if (variable.starts_with("ASAN_OPTIONS=") || variable.starts_with("UBSAN_OPTIONS="))
      variable += kWithoutLines;
  }
  language.usual = language.sanitized;
  return language;
}

/// Instrumented code needs more stack and memory, and the sanitizer frees what a program's own `operator new`
/// has handed out. So such reports say nothing of the ordinary build.
bool is_caused_by_sanitizer(std::string_view cause, std::string_view source) {
  if (cause.starts_with("alloc-dealloc") || cause.starts_with("attempting free"))
    return source.find("operator new") != std::string_view::npos;
  constexpr std::array kCauses{"stack-overflow", "out of memory", "out-of-memory", "alloc", "failed to"};
  return std::ranges::any_of(
      kCauses, [&](const char* one) { return cause.substr(0, 40).find(one) != std::string_view::npos; });
}

Job with_lines(Job job) {
  for (std::string& variable : job.command.environment) {
    if (variable.ends_with(kWithoutLines)) variable.resize(variable.size() - kWithoutLines.size());
  }
  return job;
}

}  // namespace

UndefinedBehaviourSearch::UndefinedBehaviourSearch(const PreparedProblem& prepared, const Program& solution,
                                                   Duration delay, Duration cheap_time)
    : prepared_(prepared), solution_(solution), cheap_time_(cheap_time) {
  const Language& language = *solution.plan->language;
  if (!language.sanitize_flags.empty())
    build_.emplace(prepared.builder, *solution.plan, sanitized_language(language, true), delay);
}

Duration UndefinedBehaviourSearch::share_of(Duration time) const {
  if (!build_ || time == Duration::max()) return 0s;
  const Duration cheap = std::min(time, cheap_time_);
  return cheap / kShareOfCheapTime + (time - cheap) / kShareOfTime;
}

const Program* UndefinedBehaviourSearch::sanitized_build() {
  if (const Program* program = build_->wait()) return program;
  return build_
      .emplace(prepared_.builder, *solution_.plan, sanitized_language(*solution_.plan->language, false), 0s)
      .wait();
}

SanitizedRuns UndefinedBehaviourSearch::run(StressTarget& target, SearchOptions options, Duration time) {
  SanitizedRuns runs{.applies = build_ && (target.description || !prepared_.problem.stress.empty())};
  const Program* sanitized = runs.applies ? sanitized_build() : nullptr;
  if (sanitized == nullptr) return runs;

  const Clock::time_point start = Clock::now();
  StressTarget checked(prepared_, *sanitized, &solution_, target.description);
  if (options.cases != UINT64_MAX)
    options.cases =
        std::min(options.cases, std::clamp(options.cases / 1000, kFewestSanitizedCases, kMostSanitizedCases));
  if (time != Duration::max()) {
    options.cpu_cap = std::max(share_of(time), kLeastSanitizedTime);
    options.deadline = deadline_after(options.cpu_cap);
  }
  options.probes_checker = options.may_run_alone = false;
  options.cheap_until = Clock::time_point::min();
  options.replays_corpus = true;
  options.overlooks = Overlooks::limits;
  options.meter = nullptr;
  for (int alarms = 0; alarms < kMostFalseAlarms && !runs.undefined && !runs.finding &&
                       runs.cases < options.cases && Clock::now() < options.deadline;
       ++alarms) {
    SearchOptions rest = options;
    rest.cases -= options.cases == UINT64_MAX ? 0 : runs.cases;
    rest.seed += alarms;
    StressSearchResult found = stress_search(checked, rest);
    // The input of a false alarm was not really checked.
    runs.cases += found.totals.cases - std::min<std::uint64_t>(found.totals.cases, found.finding ? 1 : 0);
    if (!found.finding) break;
    runs.finding = confirm_suspicion(target, {found.finding->input}, 0s, {}).finding;
    if (!runs.finding && found.finding->fault.side == Fault::Side::solution)
      runs.undefined =
          explain(checked, std::move(*found.finding),
                  2 * std::clamp(options.cpu_cap, kLeastShrinkingTime / 2, kMostShrinkingTime / 2));
    options.replays_corpus = false;
  }
  if (runs.undefined) runs.finding = confirm_suspicion(target, {runs.undefined->input}, 0s, {}).finding;
  if (runs.finding) runs.undefined.reset();
  runs.time = since(start);
  return runs;
}

std::optional<UndefinedBehaviour> UndefinedBehaviourSearch::explain(StressTarget& target, Finding finding,
                                                                    Duration shrinking_time) const {
  const auto report_on = [&](const std::string& input) -> std::optional<UndefinedBehaviour> {
    const FreshRuns runs = target.compare(input);
    if (!runs.finding || runs.finding->fault != finding.fault) return std::nullopt;
    UndefinedBehaviour report{solution_.plan->path.string()};
    std::optional<SanitizerReport> seen;
    if (runs.solution->crashed())
      seen = read_sanitizer_report(
          target.checker.run_reference(with_lines(target.solution.job()), {Blob::borrowed(input)})
              .run.errors);
    if (seen) {
      // With no call of the program's own, it is the sanitizer that could not start.
      if (seen->calls.empty() || is_caused_by_sanitizer(seen->cause, own_text(*solution_.plan)))
        return std::nullopt;
      report.message = seen->cause;
      const fs::path own = solution_.plan->files.files.at(own_file(*solution_.plan)).name;
      const auto call = std::ranges::find(seen->calls, own.filename().string(), &Place::file);
      if (call != seen->calls.end()) report.line = call->line;
    } else if (finding.fault.verdict != Verdict::WA) {
      return std::nullopt;
    }
    report.input = input;
    return report;
  };
  std::optional<UndefinedBehaviour> report = report_on(finding.input);
  if (!report) return std::nullopt;
  if (auto smaller = report_on(shrink_finding(target, finding, shrinking_time).input))
    report = std::move(smaller);
  if (!report->message.empty()) return report;

  // A random program can be right in one run and wrong in the next.
  finding.input = report->input;
  target.repeat(finding);
  if (finding.flaky()) return std::nullopt;
  UndefinedBehaviour read = uninitialised_read();
  read.input = std::move(report->input);
  return read;
}

/// No sanitizer of GCC sees such a read, but the compiler can often name its line.
UndefinedBehaviour UndefinedBehaviourSearch::uninitialised_read() const {
  Language language = *solution_.plan->language;
  language.link_flags.insert(language.link_flags.end(),
                             {"-Werror=uninitialized", "-Werror=maybe-uninitialized"});
  BackgroundBuild build(prepared_.builder, *solution_.plan, std::move(language), 0s);
  build.wait();
  const std::string& errors = build.errors();
  const std::string place = solution_.plan->files.files.at(own_file(*solution_.plan)).name + ":";
  UndefinedBehaviour report{
      solution_.plan->path.string(), 0,
      "its answer is wrong when variables start with a pattern, so it reads one that is "
      "uninitialised, or depends on the compiler's flags or on the clock"};
  const std::size_t error = errors.find(" uninitialized");
  if (error == std::string::npos) return report;
  const std::size_t start = errors.rfind('\n', error) + 1;
  const std::size_t cause = errors.find("error: ", start);
  if (cause > error) return report;
  report.message = errors.substr(cause + 7, error - cause - 7) +
                   " uninitialised, and the answer is wrong when it starts with a pattern";
  // An error within an inlined function of the library is preceded by the calls that lead there.
  const std::size_t own = errors.rfind(place, error);
  if (own != std::string::npos) report.line = std::strtoul(errors.c_str() + own + place.size(), nullptr, 10);
  return report;
}

}  // namespace gavel
