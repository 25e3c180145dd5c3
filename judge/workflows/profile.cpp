#include "judge/workflows/profile.hpp"

#include <algorithm>
#include <utility>

#include "judge/search/compare/stress_target.hpp"
#include "judge/search/loop/search_totals.hpp"
#include "judge/search/profile/profiler.hpp"

namespace gavel {
namespace {

/// There is a curve for random inputs, and one for each of this many of the costliest shapes.
constexpr std::size_t kWorstShapes = 2;
/// The curves and the choice of the shapes get equal parts of the time.
constexpr std::size_t kStages = kWorstShapes + 2;

}  // namespace

const Curve& ProfileResult::tightest() const {
  return *std::ranges::min_element(curves, {}, [&](const Curve& curve) {
    return std::pair(curve.cut_short,
                     curve.cut_short ? largest - curve.largest_fitting : curve.largest_fitting);
  });
}

std::optional<bool> ProfileResult::fits() const {
  const Curve& curve = tightest();
  return curve.cut_short ? std::nullopt : std::optional(curve.largest_fitting == largest);
}

ProfileResult profile_solution(const PreparedProblem& prepared, const ProfileOptions& options) {
  const Problem& problem = prepared.problem;
  if (!problem.input) {
    throw UserError({problem.folder}, "profile needs a description of the input",
                    "add 'input' to gavel.yaml, or give --input");
  }
  const std::optional<input::Description> description = description_within(problem, options.pins);
  const input::RecipeSpace space(*description, options.variable);
  if (space.variable().empty())
    throw UserError({problem.folder}, "nothing in the input can grow", "name a variable with --vary");
  const Program& program = prepared.builder.require(options.solution);
  Profiler profiler(prepared, description, space, program, options.time / kStages, options.seed);

  prepared.progress.begin("measuring", kStages);
  const std::vector<InputFamily> shapes = input_families(prepared, space);
  ProfileResult result{options.solution.path,
                       space.variable(),
                       space.largest(),
                       program.plan->limits(problem.limits),
                       {profiler.trace(shapes[0])}};
  prepared.progress.advance(1);
  if (result.curves[0].fails_at_once) throw UserError({result.solution}, result.curves[0].failure);
  if (result.curves[0].points.empty()) {
    throw UserError({result.solution}, "found no valid input to measure it on",
                    profiler.refused() > 0
                        ? "the validator refused all " + with_commas(profiler.refused()) +
                              "; state its rules in the description, or add a test whose generator takes " +
                              space.variable() + " as an argument"
                        : "raise --time, or narrow the bounds with --set");
  }
  const std::vector<const InputFamily*> worst = profiler.costliest(shapes, result.curves[0], kWorstShapes);
  prepared.progress.advance(1);
  for (const InputFamily* shape : worst) {
    if (Curve curve = profiler.trace(*shape); !curve.points.empty())
      result.curves.push_back(std::move(curve));
    prepared.progress.advance(1);
  }
  std::ranges::stable_sort(result.curves, std::greater(), [](const Curve& curve) {
    return curve.fails_at_once ? 0 : curve.predicted_seconds;
  });
  result.reach = profiler.reach();
  result.printed_nothing = !problem.is_interactive_or_multi_pass() && !profiler.printed_anything();
  result.refused = profiler.refused();
  // A shape that is small at every size gets past a validator, and says nothing of the sizes that did not.
  for (Curve& curve : result.curves) {
    if (result.refused == 0 || !fell_short(result.reach) || curve.largest_fitting < result.largest) continue;
    curve.cut_short = true;
    curve.largest_fitting = static_cast<std::uint64_t>(result.reach.seen.high);
  }
  result.untried_shapes = profiler.untried_shapes();
  if (!options.pins.pins.empty()) result.pins = options.pins.text();
  return result;
}

}  // namespace gavel
