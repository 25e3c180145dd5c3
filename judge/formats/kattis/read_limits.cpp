// Reads the limits of problem.yaml.

#include <algorithm>
#include <array>
#include <cmath>

#include "judge/formats/kattis/domjudge.hpp"
#include "judge/formats/kattis/reader.hpp"
#include "judge/toolchain/defaults.hpp"

namespace gavel::kattis {
namespace {

/// What solutions get while the limit is still to be derived from them.
constexpr Duration kProvisionalLimit = std::chrono::seconds(30);

/// Raises `given` to what the package asks for under `keys`: its time, its memory and its output.
Limits at_least(Limits given, const yaml::Node& limits, const std::array<const char*, 3>& keys) {
  if (const auto* node = find_any(limits, {keys[0]}))
    given.cpu = std::max(given.cpu, parse_duration(node->text(), node->place()));
  if (const auto* node = find_any(limits, {keys[1]}))
    given.memory = std::max(given.memory, mib(node->integer(1, 1 << 20)));
  if (const auto* node = find_any(limits, {keys[2]}))
    given.output = std::max(given.output, mib(node->integer(1, 1 << 20)));
  return given;
}

/// The limits on validators and compilers are guarantees, and a system may give them more.
void read_guarantees(const yaml::Node& limits, Problem& problem) {
  Limits tools = defaults().tools;
  tools.cpu = std::max<Duration>(tools.cpu, std::chrono::seconds(60));
  tools = at_least(tools, limits, {"validation_time", "validation_memory", "validation_output"});
  problem.tool_limits = at_least(tools, limits, {"generator_time", "", ""});
  const Limits given = defaults().compilers;
  const Limits wanted = at_least(given, limits, {"compilation_time", "compilation_memory", ""});
  if (wanted.cpu > given.cpu || wanted.memory > given.memory)
    problem.caveats.push_back({limits.place(), "compilers get only " + to_text(given.cpu) + " and " +
                                                   to_text(given.memory) +
                                                   " here, which is less than the package asks for"});
}

void read_time_limit(const PackageFolder& package, Version version, const yaml::Node& limits) {
  Problem& problem = package.problem;
  Timing& timing =
      problem.timing.emplace(version == Version::legacy ? Timing{.room = 5, .margin = 2} : Timing());
  const auto factor = [](const yaml::Node& map, const char* key, double& value) {
    const yaml::Node* node = find_any(map, {key});
    if (node == nullptr) return;
    value = node->number();
    if (value < 1 || value > 1000) throw UserError(node->place(), "a multiplier must lie in 1..1000");
  };
  factor(limits, "time_multiplier", timing.room);
  factor(limits, "time_safety_margin", timing.margin);
  if (const auto* map = find_any(limits, {"time_multipliers"})) {
    package.check_keys(*map, {"ac_to_time_limit", "time_limit_to_tle"});
    factor(*map, "ac_to_time_limit", timing.room);
    factor(*map, "time_limit_to_tle", timing.margin);
  }
  if (const auto* node = find_any(limits, {"time_resolution"}))
    timing.step = parse_duration(node->text(), node->place());
  const yaml::Node* stated = find_any(limits, {"time_limit"});
  const std::optional<Duration> own =
      stated != nullptr ? std::optional(parse_duration(stated->text(), stated->place())) : std::nullopt;
  const std::optional<Duration> limit = domjudge_time_limit(package, own);
  timing.derived = !limit;
  timing.strict = version == Version::v2025 && (own || !limit);
  timing.strict_room = version != Version::legacy && own;
  problem.limits.cpu = limit.value_or(kProvisionalLimit);
  if (stated == nullptr || version != Version::v2025) return;
  const double steps = seconds(problem.limits.cpu) / seconds(timing.step);
  if (std::abs(steps - std::round(steps)) >= 1e-4)
    problem.errors.push_back(
        {stated->place(),
         "the time limit is no multiple of time_resolution, which is " + to_text(timing.step),
         "write 'time_resolution: " + stated->text() + "' beside it"});
}

}  // namespace

void read_limits(const PackageFolder& package, Version version, const yaml::Node& limits) {
  Problem& problem = package.problem;
  check_keys(package, version, limits,
             {"memory", "output", "code", "compilation_time", "compilation_memory", "validation_time",
              "validation_memory", "validation_output", "validation_passes"},
             {"time_multiplier", "time_safety_margin"},
             {"time_multipliers", "time_limit", "time_resolution", "generator_time", "visualizer_time"});
  const auto size = [&](const char* key, std::uint64_t usual) {
    const yaml::Node* node = find_any(limits, {key});
    return mib(node == nullptr ? usual : node->integer(1, 1 << 20));
  };
  problem.limits.memory = size("memory", 2048);
  problem.limits.output = size("output", 8);
  if (const auto* node = find_any(limits, {"code"})) problem.largest_code = kib(node->integer(1, 1 << 20));
  if (const auto* node = find_any(limits, {"validation_passes"}); node != nullptr && problem.passes() > 1)
    set_passes(problem, node->integer(2, 1000));

  read_guarantees(limits, problem);
  read_time_limit(package, version, limits);
}

}  // namespace gavel::kattis
