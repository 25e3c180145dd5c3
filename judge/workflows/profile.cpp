#include "judge/workflows/profile.hpp"

#include <algorithm>
#include <cmath>

#include "generators/input/sample/recipe_space.hpp"
#include "judge/grading/prepared_problem.hpp"
#include "judge/grading/validation.hpp"
#include "judge/search/origin.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// Random inputs, and this many of the costliest shapes.
constexpr std::size_t kWorstShapes = 2;
/// A curve stops growing once a run takes this part of the curve's time.
constexpr int kRunsInCurve = 16;
constexpr std::uint64_t kFewSizes = 64;
constexpr std::size_t kLastRungs = 8;
constexpr int kMostRepeats = 40;
/// What a process's time and memory vary by, even in the best of several runs.
constexpr Duration kTimeNoise = 40us;
constexpr double kStartNoise = 0.08;
constexpr Bytes kMemoryNoise = kib(600);

/// Sizes from `smallest` to `largest`, two for each doubling, and every one while they are few.
std::vector<std::uint64_t> ladder(std::uint64_t smallest, std::uint64_t largest) {
  std::vector<std::uint64_t> sizes;
  for (std::uint64_t size = largest; size > smallest;) {
    sizes.insert(sizes.begin(), size);
    size = largest <= kFewSizes ? size - 1
                                : static_cast<std::uint64_t>(static_cast<double>(size) / std::sqrt(2));
  }
  sizes.insert(sizes.begin(), smallest);
  return sizes;
}

/// The points of a curve, with their inputs for further runs.
struct Series {
  Curve curve;
  std::vector<std::string> inputs;
};

class Profiler {
 public:
  Profiler(const PreparedProblem& prepared, const ProfileOptions& options, const Program& program)
      : prepared_(prepared),
        options_(options),
        space_(*prepared.problem.input, options.variable),
        limits_(program.plan->limits(prepared.problem.limits)),
        job_(prepared.solution_job(program, prepared.problem.limits)),
        share_(options.time / (kWorstShapes + 2)) {
    if (space_.variable().empty())
      throw UserError({prepared.problem.folder}, "nothing in the input can grow",
                      "name a variable with --vary");
  }

  ProfileResult run() {
    prepared_.progress.begin("measuring", kWorstShapes + 2);
    const std::vector<input::NamedRecipe> shapes = space_.starts();
    ProfileResult result{
        options_.solution.path, space_.variable(), space_.largest(), limits_, {trace(shapes[0])}};
    if (const Curve& random = result.curves[0]; random.points.empty() || random.fails_at_once) {
      throw UserError({result.solution},
                      random.failure.empty() ? "found no valid input to measure it on" : random.failure);
    }
    for (const input::NamedRecipe* shape : costliest(shapes, result.curves[0])) {
      if (Curve curve = trace(*shape); !curve.points.empty()) result.curves.push_back(std::move(curve));
    }
    std::ranges::stable_sort(result.curves, std::greater(), [](const Curve& curve) {
      return curve.fails_at_once ? 0 : curve.predicted_seconds;
    });
    return result;
  }

 private:
  std::optional<std::string> input_at(const input::Recipe& recipe, std::uint64_t size) const {
    std::optional<std::string> input =
        make_input(prepared_, SampledInput{space_.at_size(recipe, size), options_.seed});
    return input && !ask_validators(prepared_, Blob::borrowed(*input), "") ? std::move(input) : std::nullopt;
  }

  /// The problem's time limit does not apply: a curve may go past it.
  RunResult measure(const std::string& input, Duration cpu) const {
    Job job = job_;
    job.limits.cpu = cpu;
    if (prepared_.problem.is_staged()) return prepared_.checker().attempt(job, {Blob::borrowed(input)}).run;
    return prepared_.runtime.runner.run(job.request(Blob::borrowed(input)));
  }

  /// Goes up the sizes until a run is long or fails.
  Series climb(const input::NamedRecipe& shape) const {
    Series series{{shape.name, shape.recipe.text()}};
    Curve& curve = series.curve;
    std::vector<Measurement>& points = curve.points;
    std::vector<std::uint64_t> sizes = ladder(space_.smallest(), space_.largest());
    std::size_t passed = 0;
    for (std::size_t rung = 0; rung < sizes.size(); ++rung) {
      std::optional<std::string> input = input_at(shape.recipe, sizes[rung]);
      if (!input && !points.empty() && series.inputs.back().size() > mib(32).count) break;
      if (!input) continue;
      const RunResult run = measure(*input, points.empty() ? std::max(share_ / 2, limits_.cpu) : share_ / 2);
      const Measurement point{sizes[rung], run.cpu, run.memory};
      if (run.timed_out() && !points.empty()) break;
      if (!run.succeeded()) {
        curve.failure = std::string(name_of(verdict_of(run))) + " at " + space_.variable() + " = " +
                        with_commas(point.size) + ": " + describe(run, limits_);
        curve.fails_at_once = points.empty();
        if (curve.fails_at_once) points.push_back(point);
        // Back to the sizes that were passed over, to see where it begins.
        sizes.resize(curve.fails_at_once ? 0 : rung);
        rung = passed;
        continue;
      }
      passed = rung;
      points.push_back(point);
      series.inputs.push_back(std::move(*input));
      if (run.cpu - points[0].cpu > share_ / kRunsInCurve) break;
      // Sizes at which the program only starts and ends say little.
      if (run.cpu < scaled(points[0].cpu, 1 + kStartNoise) && rung + kLastRungs < sizes.size() &&
          sizes.back() > kFewSizes && curve.failure.empty())
        rung += 2;
    }
    return series;
  }

  /// Runs all sizes again, and keeps the least times: what disturbs a run only ever adds to it.
  void repeat(Series& series, Clock::time_point deadline) const {
    std::vector<Measurement>& points = series.curve.points;
    for (int round = 0; round < kMostRepeats && (round == 0 || Clock::now() < deadline); ++round) {
      for (std::size_t at = 0; at < series.inputs.size(); ++at) {
        const RunResult run = measure(series.inputs[at], share_ / 2);
        if (run.succeeded()) points[at].cpu = std::min(points[at].cpu, run.cpu);
      }
    }
  }

  void fit(Curve& curve) const {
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
    const auto memory_limit = static_cast<double>(limits_.memory.count);
    double fitting = curve.failure.empty() ? largest : times.back().size;
    if (curve.fails_at_once) fitting = 0;
    if (curve.predicted_seconds > seconds(limits_.cpu))
      fitting = std::min(fitting, curve.time.size_at(seconds(limits_.cpu), largest));
    if (curve.predicted_bytes > memory_limit)
      fitting = std::min(fitting, curve.memory.size_at(memory_limit, largest));
    curve.largest_fitting = fitting >= largest ? space_.largest() : static_cast<std::uint64_t>(fitting);
  }

  Curve trace(const input::NamedRecipe& shape) const {
    const Clock::time_point deadline = Clock::now() + share_;
    Series series = climb(shape);
    if (!series.curve.points.empty()) {
      repeat(series, deadline);
      fit(series.curve);
    }
    prepared_.progress.advance(1);
    return std::move(series.curve);
  }

  /// Runs each shape once, at the largest size at which there is time for them all.
  std::vector<const input::NamedRecipe*> costliest(const std::vector<input::NamedRecipe>& shapes,
                                                   const Curve& random) const {
    const Duration each = share_ / static_cast<Duration::rep>(3 * shapes.size());
    Measurement usual = random.points[0];
    for (const Measurement& point : random.points) {
      if (point.cpu - random.points[0].cpu <= each) usual = point;
    }
    const Clock::time_point deadline = Clock::now() + 2 * share_;
    std::vector<Duration> costs(shapes.size());
    prepared_.runtime.cores.for_each(shapes.size() - 1, [&](std::size_t task) {
      const auto input =
          Clock::now() < deadline ? input_at(shapes[task + 1].recipe, usual.size) : std::nullopt;
      if (input) costs[task + 1] = measure(*input, 2 * usual.cpu + share_ / kRunsInCurve).cpu;
    });
    prepared_.progress.advance(1);
    std::vector<const input::NamedRecipe*> chosen;
    while (chosen.size() < kWorstShapes) {
      const auto most = std::ranges::max_element(costs);
      if (std::exchange(*most, 0s) == 0s) break;
      chosen.push_back(&shapes[most - costs.begin()]);
    }
    return chosen;
  }

  const PreparedProblem& prepared_;
  const ProfileOptions& options_;
  input::RecipeSpace space_;
  Limits limits_;
  Job job_;
  Duration share_;  ///< Of each curve, and of choosing the shapes.
};

}  // namespace

ProfileResult profile_solution(const PreparedProblem& prepared, const ProfileOptions& options) {
  if (!prepared.problem.input) {
    throw UserError({prepared.problem.folder}, "profile needs a description of the input",
                    "add 'input' to gavel.yaml, or give --input");
  }
  return Profiler(prepared, options, prepared.builder.require(options.solution)).run();
}

}  // namespace gavel
