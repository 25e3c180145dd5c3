#include "judge/search/profile/profiler.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "judge/grading/validation.hpp"
#include "judge/search/hack/seeded_input.hpp"
#include "judge/search/loop/search_totals.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// Even a short profile waits this long for an input to be made.
constexpr Duration kLeastTimeToMake = 2s;
/// A small input that a validator refuses is made again with other seeds.
constexpr std::uint64_t kSeedsIfRefused = 8;
constexpr Bytes kCheapToRemake = kib(1);
/// A curve stops growing once a run takes one part in this many of the curve's time.
constexpr int kRunsInCurve = 16;
/// If N has no more values than this, each of them is measured.
constexpr std::uint64_t kFewSizes = 64;
/// This many of the largest sizes are never skipped.
constexpr std::size_t kLastSizes = 8;
constexpr int kMostRepeats = 40;
/// What a process's time and memory vary by, even in the best of several runs.
constexpr Duration kTimeNoise = 40us;
constexpr double kStartNoise = 0.08;
constexpr Bytes kMemoryNoise = kib(600);

/// Sizes from `smallest` to `largest`, two for each doubling, and every one while they are few.
std::vector<std::uint64_t> sizes_between(std::uint64_t smallest, std::uint64_t largest) {
  std::vector<std::uint64_t> sizes;
  for (std::uint64_t size = largest; size > smallest;) {
    sizes.insert(sizes.begin(), size);
    size = largest <= kFewSizes ? size - 1
                                : static_cast<std::uint64_t>(static_cast<double>(size) / std::sqrt(2));
  }
  sizes.insert(sizes.begin(), smallest);
  return sizes;
}

}  // namespace

Profiler::Profiler(const PreparedProblem& prepared, const std::optional<input::Description>& description,
                   const input::RecipeSpace& space, const Program& program, Duration time, std::uint64_t seed)
    : prepared_(prepared),
      description_(description),
      space_(space),
      job_(prepared.solution_job(program, prepared.problem.limits)),
      time_(time),
      seed_(seed),
      ranges_(*description) {}

const input::ObservedRange& Profiler::reach() const {
  const std::vector<input::ObservedRange>& all = ranges_.variables();
  return all.at(std::ranges::find(all, space_.variable(), &input::ObservedRange::name) - all.begin());
}

std::optional<std::string> Profiler::input_at(const InputFamily& shape, std::uint64_t size,
                                              Clock::time_point deadline) {
  for (std::uint64_t seed = seed_; seed - seed_ < kSeedsIfRefused; ++seed) {
    std::optional<std::string> input;
    try {
      input = make_input(prepared_, description_, shape.at(size, seed), deadline);
    } catch (const UserError&) {
      // A generator need not work at every size.
    }
    if (!input || !ask_validators(prepared_, Blob::borrowed(*input), "an input of the profile")) return input;
    ++refused_;
    if (input->size() > kCheapToRemake.count) break;
  }
  return std::nullopt;
}

Attempt Profiler::measure(const std::string& input, Duration cpu) const {
  Job job = job_;
  job.limits.cpu = cpu;
  Attempt attempt = prepared_.checker().run_reference(job, {Blob::borrowed(input)});
  require_sound_machine(attempt.run, job.limits);
  if (attempt.judgement.verdict == Verdict::JE) throw std::runtime_error(attempt.judgement.message);
  return attempt;
}

void Profiler::add_point(Series& series, std::uint64_t size, std::string input, const RunResult& run) {
  printed_ |= !is_blank(run.output.view());
  ranges_.add(input);
  series.curve.points.push_back({size, run.cpu, run.memory});
  series.inputs.push_back(std::move(input));
}

void Profiler::note_failure(Curve& curve, std::uint64_t size, const Judgement& judgement) const {
  curve.failure = std::string(name_of(judgement.verdict)) + " at " + space_.variable() + " = " +
                  with_commas(size) + ": " + judgement.message.substr(0, judgement.message.find('\n'));
}

Profiler::Series Profiler::measure_sizes(const InputFamily& shape) {
  Series series{{shape.name, shape.recipe}};
  Curve& curve = series.curve;
  const std::vector<Measurement>& points = curve.points;
  const Clock::time_point deadline = Clock::now() + std::max(2 * time_, kLeastTimeToMake);
  std::vector<std::uint64_t> sizes = sizes_between(space_.smallest(), space_.largest());
  std::size_t passed = 0;
  for (std::size_t at = 0; at < sizes.size(); ++at) {
    std::optional<std::string> input = input_at(shape, sizes[at], deadline);
    if (!input && !points.empty() && series.inputs.back().size() > mib(32).count) break;
    if (!input) continue;
    const Attempt attempt =
        measure(*input, points.empty() ? std::max(time_ / 2, job_.limits.cpu) : time_ / 2);
    const RunResult& run = attempt.run;
    if (run.timed_out() && !points.empty()) {
      series.unfinished = sizes[at];
      break;
    }
    if (attempt.judgement.verdict != Verdict::AC) {
      note_failure(curve, sizes[at], attempt.judgement);
      curve.fails_at_once = points.empty();
      if (curve.fails_at_once) curve.points.push_back({sizes[at], run.cpu, run.memory});
      // The sizes that were skipped are measured now, to see where the failure begins.
      sizes.resize(curve.fails_at_once ? 0 : at);
      at = passed;
      continue;
    }
    passed = at;
    add_point(series, sizes[at], std::move(*input), run);
    if (run.cpu - points[0].cpu > time_ / kRunsInCurve) break;
    // Sizes at which the program only starts and ends say little, so most of them are skipped.
    if (run.cpu < scaled(points[0].cpu, 1 + kStartNoise) && at + kLastSizes < sizes.size() &&
        sizes.back() > kFewSizes && curve.failure.empty())
      at += 2;
  }
  return series;
}

void Profiler::repeat(Series& series, Clock::time_point deadline) const {
  std::vector<Measurement>& points = series.curve.points;
  for (int round = 0; round < kMostRepeats && (round == 0 || Clock::now() < deadline); ++round) {
    for (std::size_t at = 0; at < series.inputs.size(); ++at) {
      const RunResult run = measure(series.inputs[at], time_ / 2).run;
      if (run.succeeded()) points[at].cpu = std::min(points[at].cpu, run.cpu);
    }
  }
}

void Profiler::try_size(Series& series, const InputFamily& shape, std::uint64_t size) {
  Curve& curve = series.curve;
  if (curve.largest_fitting < size || curve.points.back().size >= size) return;
  std::optional<std::string> input = input_at(shape, size, Clock::now() + std::max(time_, kLeastTimeToMake));
  if (!input) {
    curve.cut_short = true;
    curve.largest_fitting = curve.points.back().size;
    return;
  }
  const Attempt attempt = measure(*input, job_.limits.cpu);
  if (attempt.judgement.verdict == Verdict::AC) {
    add_point(series, size, std::move(*input), attempt.run);
  } else {
    note_failure(curve, size, attempt.judgement);
  }
  fit(curve);
}

void Profiler::fit(Curve& curve) const {
  std::vector<Growth::Point> times;
  std::vector<Growth::Point> memories;
  for (const Measurement& point : curve.points) {
    times.push_back({static_cast<double>(point.size), seconds(point.cpu)});
    memories.push_back({static_cast<double>(point.size), static_cast<double>(point.memory.count)});
  }
  const double start = std::ranges::min(times, {}, &Growth::Point::cost).cost;
  curve.time = fit_growth(times, start, seconds(kTimeNoise) + kStartNoise * start);
  curve.memory = fit_growth(memories, memories[0].cost, kMemoryNoise.count);
  const auto largest = static_cast<double>(space_.largest());
  const bool reached = curve.points.back().size == space_.largest();
  curve.predicted_seconds = reached ? times.back().cost : curve.time.at(largest);
  curve.predicted_bytes = reached ? memories.back().cost : curve.memory.at(largest);
  const auto memory_limit = static_cast<double>(job_.limits.memory.count);
  double fitting = curve.failure.empty() ? largest : times.back().size;
  if (curve.fails_at_once) fitting = 0;
  if (curve.predicted_seconds > seconds(job_.limits.cpu))
    fitting = std::min(fitting, curve.time.size_at(seconds(job_.limits.cpu), largest));
  if (curve.predicted_bytes > memory_limit)
    fitting = std::min(fitting, curve.memory.size_at(memory_limit, largest));
  curve.largest_fitting = fitting >= largest ? space_.largest() : static_cast<std::uint64_t>(fitting);
}

Curve Profiler::trace(const InputFamily& shape) {
  const Clock::time_point deadline = Clock::now() + time_;
  Series series = measure_sizes(shape);
  if (series.curve.points.empty()) return std::move(series.curve);
  repeat(series, deadline);
  fit(series.curve);
  // A fitted curve knows nothing of a sudden rise beyond its last point, so it never decides that a size
  // fits.
  if (series.unfinished) try_size(series, shape, *series.unfinished);
  try_size(series, shape, space_.largest());
  return std::move(series.curve);
}

std::vector<const InputFamily*> Profiler::costliest(const std::vector<InputFamily>& shapes,
                                                    const Curve& random, std::size_t count) {
  const Duration each = time_ / static_cast<Duration::rep>(3 * shapes.size());
  Measurement usual = random.points[0];
  for (const Measurement& point : random.points) {
    if (point.cpu - random.points[0].cpu <= each) usual = point;
  }
  const Clock::time_point deadline = Clock::now() + std::max(2 * time_, kLeastTimeToMake);
  std::vector<Duration> costs(shapes.size());
  std::vector<Verdict> verdicts(shapes.size());
  prepared_.runtime.cores.for_each(shapes.size() - 1, [&](std::size_t task) {
    const auto input =
        Clock::now() < deadline ? input_at(shapes[task + 1], usual.size, deadline) : std::nullopt;
    if (!input && Clock::now() >= deadline) ++untried_shapes_;
    if (!input) return;
    const Attempt attempt = measure(*input, 2 * usual.cpu + time_ / kRunsInCurve);
    const bool fails = attempt.judgement.verdict != Verdict::AC && !attempt.run.timed_out();
    costs[task + 1] = fails ? Duration::max() : attempt.run.cpu;
    verdicts[task + 1] = attempt.judgement.verdict;
  });
  // The curve of a shape that is small at every size would claim a run at the largest N.
  const auto grows = [&](const InputFamily& shape) {
    const std::uint64_t half = usual.size / 2;
    const Clock::time_point made_by = Clock::now() + kLeastTimeToMake;
    return half <= space_.smallest() ||
           input_at(shape, half, made_by) != input_at(shape, usual.size, made_by);
  };
  std::vector<const InputFamily*> chosen;
  while (chosen.size() < count) {
    const auto most = std::ranges::max_element(costs);
    if (std::exchange(*most, 0s) == 0s) break;
    const std::size_t index = most - costs.begin();
    if (verdicts[index] != Verdict::AC || grows(shapes[index])) chosen.push_back(&shapes[index]);
  }
  return chosen;
}

}  // namespace gavel
