#include "judge/search/hunt.hpp"

#include <algorithm>
#include <thread>

#include "judge/grading/validation.hpp"
#include "judge/search/climb.hpp"
#include "judge/search/minimise.hpp"
#include "judge/search/mutants.hpp"
#include "judge/search/timekeeper.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// Small inputs come first, for a third of the time or this long, and have a long hunt's last sixth too.
constexpr Duration kLongestOpening = 1500ms;
constexpr std::uint64_t kLargestSmallCase = 2000;
/// A finding that does not shrink to this is better kept as its recipe.
constexpr Bytes kReadable = kib(4);
/// A scaled-down run is stopped at this part of the limit.
constexpr int kGaugeShare = 5;
/// Smaller numbers are all met among the small inputs.
constexpr double kLeastLandmark = 8;
constexpr std::size_t kMostLandmarks = 20;

bool is_excess(const Fault& fault) {
  return fault.side == Fault::Side::solution &&
         (fault.verdict == Verdict::TLE || fault.verdict == Verdict::MLE);
}

/// The numbers on those lines of the solution that the reference lacks. Random values never meet a threshold.
std::vector<std::int64_t> landmarks(const Program& solution, const Program* reference) {
  const std::string_view source = own_text(*solution.plan);
  const std::string_view known = reference == nullptr ? "" : own_text(*reference->plan);
  std::vector<std::int64_t> numbers;
  for (const Lexeme& lexeme : lex(source, syntax_of(*solution.plan->language))) {
    std::string digits(lexeme.text);
    std::erase_if(digits, [](char c) { return c == '\'' || c == '_'; });
    const double value = lexeme.kind == Lexeme::Kind::number ? std::strtod(digits.c_str(), nullptr) : 0;
    if (value < kLeastLandmark || value > 9e18 || numbers.size() == kMostLandmarks) continue;
    const std::size_t at = lexeme.text.data() - source.data();
    const std::size_t start = source.rfind('\n', at) + 1;
    const bool is_new =
        known.find(source.substr(start, source.find('\n', at) - start)) == std::string_view::npos;
    const auto number = static_cast<std::int64_t>(value);
    if (is_new && std::ranges::count(numbers, number) == 0) numbers.push_back(number);
  }
  return numbers;
}

/// What the threads of one hunt share.
class Hunt {
 public:
  Hunt(const PreparedProblem& prepared, const Program& solution, const Program* reference,
       const SearchOptions& options)
      : prepared_(prepared),
        options_(options),
        arena_(prepared, solution, reference),
        alone_(prepared, solution, nullptr),
        landmarks_(landmarks(solution, reference)) {}

  HuntResult run() {
    const std::jthread timer = keep_time(options_.progress, [&] {
      if (since(start_) >= large_until_.load()) stop_.request_stop();
      return seconds(since(start_)) / seconds(options_.time);
    });
    const Duration opening = std::min(options_.time / 3, kLongestOpening);
    large_until_ = opening < kLongestOpening ? options_.time : options_.time * 5 / 6;
    search_small(opening, options_.seed);
    if (!result_.finding) search_large();
    if (!result_.finding && large_until_.load() < options_.time)
      search_small(options_.time - since(start_), options_.seed + 1);
    result_.time = since(start_);
    if (result_.finding) shrink();
    return std::move(result_);
  }

 private:
  void search_small(Duration time, std::uint64_t seed) {
    if (time <= 0s || (!prepared_.problem.input && prepared_.problem.stress.empty())) return;
    SearchResult found =
        search(arena_, {.time = time, .seed = seed, .jobs = options_.jobs, .largest = kLargestSmallCase});
    result_.cases += found.cases;
    result_.finding = std::move(found.finding);
  }

  void search_large() {
    Climb climb(prepared_, options_.seed, landmarks_);
    if (climb.empty()) return;
    parallel_for(options_.jobs, options_.jobs, [&](std::size_t /*job*/) {
      try {
        work(climb);
      } catch (...) {
        stop_.request_stop();
        throw;
      }
    });
  }

  void work(Climb& climb) {
    Duel against_reference(arena_);
    Duel alone(alone_);
    std::unique_lock lock(mutex_);
    while (!stop_.stop_requested()) {
      const Probe probe = climb.next();
      lock.unlock();
      const Clock::time_point start = Clock::now();
      Duration cost{};
      if (const auto input = make_input(prepared_, probe.origin, stop_.get_token()))
        cost = probe.scaled_down ? gauge(probe, *input, against_reference, alone) : try_whole(probe, *input);
      lock.lock();
      climb.record(probe, cost, since(start));
    }
  }

  /// The solution's time on a scaled-down input, warm. Too much time or memory is left for full size to show.
  Duration gauge(const Probe& probe, std::string_view input, Duel& against_reference, Duel& alone) {
    const Duration cap = arena_.solution.job().limits.cpu / kGaugeShare;
    Duel* duel = input.size() < unanswered_from_ ? &against_reference : &alone;
    Bout bout = duel->run({&input, 1}, cap, stop_.get_token());
    if (bout.too_slow) bout = (duel = &alone)->run({&input, 1}, cap, stop_.get_token());
    if (stop_.stop_requested()) return 0s;
    if (bout.fault && is_excess(*bout.fault)) return 2 * cap;
    if (bout.fault) keep(duel->confirm(input), probe, duel == &alone ? alone_ : arena_);
    const std::scoped_lock lock(mutex_);
    result_.cases += bout.compared;
    return bout.solution.cpu;
  }

  /// The solution's time at full size, in a fresh run under the real limits.
  Duration try_whole(const Probe& probe, std::string_view input) {
    if (ask_validators(prepared_, Blob::borrowed(input), "")) return 0s;
    Arena* arena = input.size() < unanswered_from_ ? &arena_ : &alone_;
    Arena::Round round = arena->play(input, Duration::max(), settled_.get_token());
    if (round.reference.timed_out()) {
      note_slow_reference(probe, input);
      round = (arena = &alone_)->play(input, Duration::max(), settled_.get_token());
    }
    if (settled_.stop_requested()) return 0s;
    keep(std::move(round.finding), probe, *arena);
    const Usage usage = round.solution.value_or(Usage());
    const std::scoped_lock lock(mutex_);
    ++result_.cases;
    if (!probe.at_landmark) ++result_.large_cases;
    if (!result_.slowest || usage.cpu > result_.slowest->usage.cpu)
      result_.slowest = {probe.origin, {input.size()}, usage};
    return usage.cpu;
  }

  /// One such input may be the reference's own worst case. After two, it is taken for a brute force.
  void note_slow_reference(const Probe& probe, std::string_view input) {
    const std::scoped_lock lock(mutex_);
    if (result_.beyond_reference) unanswered_from_ = std::min(unanswered_from_.load(), input.size() / 16);
    if (!result_.beyond_reference) result_.beyond_reference = probe.origin;
  }

  void keep(std::optional<Finding> finding, const Probe& probe, Arena& arena) {
    const std::scoped_lock lock(mutex_);
    if (!finding || result_.finding) return;
    result_.finding = std::move(finding);
    result_.origin = probe.origin;
    found_in_ = &arena;
    settled_.request_stop();
    stop_.request_stop();
  }

  /// A smaller input is a clearer proof of a wrong answer, but not of too much time or memory.
  void shrink() {
    Finding& finding = *result_.finding;
    if (result_.origin && is_excess(finding.fault)) return;
    if (options_.progress != nullptr) options_.progress->begin("shrinking", 0);
    Finding smaller = minimise(*found_in_, finding, std::clamp<Duration>(options_.time, 1s, 4s));
    if (result_.origin && smaller.input.size() > kReadable.count) return;
    finding = std::move(smaller);
    result_.origin.reset();
  }

  const PreparedProblem& prepared_;
  const SearchOptions& options_;
  Arena arena_;
  Arena alone_;  ///< For inputs that are too much for the reference.
  std::vector<std::int64_t> landmarks_;
  const Clock::time_point start_ = Clock::now();
  std::atomic<Duration> large_until_ = Duration::max();
  std::atomic<std::size_t> unanswered_from_ = SIZE_MAX;
  std::stop_source stop_;
  std::stop_source settled_;  ///< Only a finding cuts a full-size run short; the end of the time does not.

  std::mutex mutex_;
  HuntResult result_;
  Arena* found_in_ = &arena_;
};

}  // namespace

bool can_hunt(const Problem& problem) {
  return problem.input || !problem.stress.empty() ||
         std::ranges::any_of(problem.tests, [](const TestSpec& test) {
           const auto* generated = std::get_if<GeneratedInput>(&test.input);
           return generated != nullptr && generated->call.appends_seed;
         });
}

HuntResult hunt(const PreparedProblem& prepared, const Program& solution, const Program* reference,
                const SearchOptions& options) {
  if (!can_hunt(prepared.problem)) {
    throw UserError({prepared.problem.folder}, "there is nothing to make inputs from",
                    "describe them with 'input' in gavel.yaml, or with --input");
  }
  return Hunt(prepared, solution, reference, options).run();
}

}  // namespace gavel
