#include "judge/problem/problem.hpp"

#include <algorithm>
#include <utility>

#include "judge/system/files.hpp"
#include "judge/toolchain/defaults.hpp"

namespace gavel {
namespace {

constexpr const char* kTimeLimitRemedy = "give --time-limit, or write 'time_limit' in gavel.yaml";
constexpr const char* kMemoryLimitRemedy = "give --memory-limit, or write 'memory_limit' in gavel.yaml";

void drop_caveat(Problem& problem, std::string_view remedy) {
  std::erase_if(problem.caveats, [&](const Diagnostic& caveat) { return caveat.hint == remedy; });
}

}  // namespace

const Source* Problem::interactor() const {
  const auto* interactive = std::get_if<InteractiveTask>(&task);
  return interactive == nullptr ? nullptr : &interactive->interactor;
}

Source* Problem::interactor() { return const_cast<Source*>(std::as_const(*this).interactor()); }

unsigned Problem::passes() const {
  if (const auto* interactive = std::get_if<InteractiveTask>(&task)) return interactive->passes;
  const auto* multi_pass = std::get_if<MultiPassTask>(&task);
  return multi_pass == nullptr ? 1 : multi_pass->passes;
}

bool Problem::log_is_next_input() const {
  const auto* interactive = std::get_if<InteractiveTask>(&task);
  return interactive != nullptr && interactive->log_is_next_input;
}

Problem empty_problem(const fs::path& folder) {
  Problem problem;
  problem.folder = folder;
  problem.name = fs::weakly_canonical(fs::absolute(folder)).filename();
  problem.limits = defaults().solutions;
  return problem;
}

std::vector<TestOptions*> all_options(Problem& problem) {
  std::vector<TestOptions*> all{&problem.usual};
  for (TestSpec& test : problem.tests) all.push_back(&test.options);
  for (SelfTest& self_test : problem.self_tests) all.push_back(&self_test.test.options);
  return all;
}

Words expected_messages(const Problem& problem) {
  Words messages;
  for (const ExpectedSolution& solution : problem.solutions) {
    for (const Expectation& detail : solution.details) {
      if (!detail.message.empty()) messages.push_back(detail.message);
    }
  }
  return messages;
}

void set_checker(Problem& problem, CheckerSpec checker) {
  problem.checker = std::move(checker);
  problem.more_checkers.clear();
  for (TestOptions* options : all_options(problem)) {
    options->comparison.reset();
    options->checker_arguments.clear();
    options->needs_points = false;
    options->points_bounds = {};
  }
}

void set_passes(Problem& problem, unsigned passes) {
  if (auto* interactive = std::get_if<InteractiveTask>(&problem.task)) {
    interactive->passes = passes;
  } else if (passes > 1) {
    problem.task = MultiPassTask{passes};
  } else if (std::holds_alternative<MultiPassTask>(problem.task)) {
    problem.task = BatchTask{};
  }
}

void state_time_limit(Problem& problem, Duration limit) {
  problem.limits.cpu = limit;
  if (problem.timing) problem.timing->derived = problem.timing->strict = problem.timing->strict_room = false;
  for (TestOptions* options : all_options(problem)) options->time_share = 1;
  drop_caveat(problem, kTimeLimitRemedy);
}

void state_memory_limit(Problem& problem, Bytes limit) {
  problem.limits.memory = limit;
  for (TestOptions* options : all_options(problem)) options->memory_share = 1;
  drop_caveat(problem, kMemoryLimitRemedy);
}

void note_missing_limits(Problem& problem, const Place& place) {
  const Limits& limits = problem.limits;
  problem.caveats.push_back(
      {place, "the package has no time limit, so it is " + to_text(limits.cpu), kTimeLimitRemedy});
  problem.caveats.push_back(
      {place, "the package has no memory limit, so it is " + to_text(limits.memory), kMemoryLimitRemedy});
}

void check_named_files(const std::string& input, const std::string& output, const Place& place) {
  for (const std::string& name : {input, output}) {
    if (name.size() > 200 || name.starts_with('.') || name.find('/') != std::string::npos)
      throw UserError(place, "'" + name + "' is not a plain file name", "write it like task.in");
  }
  if (!input.empty() && input == output)
    throw UserError(place, "the input and the output file have the same name");
}

void check_test_count(std::size_t count, const Place& place) {
  if (count > kMostTests) throw UserError(place, "there are more than " + counted(kMostTests, "test"));
}

void check_admitted(const Problem& problem, const BuildPlan& submission) {
  const Words& allowed = problem.allowed_languages;
  if (!allowed.empty() && std::ranges::count(allowed, submission.language->id) == 0)
    throw UserError({submission.path}, "this problem does not allow " + submission.language->name);
  if (problem.largest_code && submission.files.own_size > *problem.largest_code)
    throw UserError({submission.path},
                    "this problem allows at most " + to_text(*problem.largest_code) + " of code");
}

}  // namespace gavel
