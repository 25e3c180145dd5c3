#include "judge/grading/workbench.hpp"

#include <algorithm>
#include <set>

#include "judge/toolchain/defaults.hpp"

namespace gavel {

namespace {

void mark_tools(Problem& problem) {
  for (Source& validator : problem.validators) validator.tool = true;
  for (Source& checker : problem.more_checkers) checker.tool = true;
  if (auto* checker = std::get_if<Source>(&problem.checker)) checker->tool = true;
  if (problem.interactor) problem.interactor->tool = true;
  for (GeneratorCall& call : problem.stress) call.source.tool = true;
  for (Tally& tally : problem.tallies) {
    if (tally.program) tally.program->source.tool = true;
  }
  const auto mark_generator = [](TestSpec& test) {
    if (auto* generated = std::get_if<GeneratedInput>(&test.input)) generated->call.source.tool = true;
  };
  std::ranges::for_each(problem.tests, mark_generator);
  std::ranges::for_each(problem.self_tests, mark_generator, &SelfTest::test);
}

}  // namespace

Workbench::Workbench(Problem problem, Sandbox sandbox, std::size_t jobs, Progress& progress)
    : problem_(std::move(problem)),
      jobs(jobs),
      progress(progress),
      cache(Cache::for_user()),
      runner(sandbox),
      toolchain(cache, runner, problem_.languages, problem_.is_package ? problem_.folder : "") {
  mark_tools(problem_);
  std::erase_if(problem_.validators, [&](const Source& validator) {
    const std::string cause = toolchain.unavailable(validator);
    if (cause.empty()) return false;
    problem_.lacks_validator = {{validator.path}, "this validator was not run: " + cause};
    problem_.unchecked.push_back(*problem_.lacks_validator);
    return true;
  });
}

void Workbench::compile_ahead(const std::vector<Source>& sources) {
  std::set<std::filesystem::path> seen;
  // All are planned first, so that the toolchain knows which headers are in demand.
  std::vector<const BuildPlan*> plans;
  for (const Source& source : sources) {
    try {
      if (seen.insert(source.path).second) plans.push_back(&toolchain.plan(source));
    } catch (const UserError&) {
      // It comes up again where the program is needed.
    }
  }
  progress.begin("compiling", plans.size());
  parallel_for(plans.size(), jobs, [&](std::size_t index) {
    try {
      toolchain.compile(*plans[index]);
    } catch (const UserError&) {
      // Likewise.
    }
    progress.advance(1);
  });
}

Job Workbench::with_files(Job job, const Program& program) const {
  job.input_file = problem.input_file;
  job.output_file = problem.output_file;
  const Additions& additions = problem.languages.additions;
  if (additions.graders) return job;
  for (const Additions::File& added : additions.files_for(*program.plan->language)) {
    const std::vector<NamedBlob>& files = program.plan->files.files;
    const auto found = std::ranges::find(files, added.name, &NamedBlob::name);
    if (found != files.end()) job.files.push_back(*found);
  }
  return job;
}

Job Workbench::solution_job(const Program& program, const Limits& limits) const {
  return with_files(program.job(limits), program);
}

Job Workbench::warm_solution_job(const Program& program, const Limits& limits) {
  if (!problem.languages.additions.files.empty()) return solution_job(program, limits);
  return with_files(toolchain.warm_job(program, limits), program);
}

Job Workbench::tool_job(const Source& source) { return toolchain.require(source).job(defaults().tools); }

Job Workbench::warm_tool_job(const Source& source) {
  return toolchain.warm_job(toolchain.require(source), defaults().tools);
}

std::vector<Source> tools_of(const Problem& problem) {
  std::vector<Source> tools = problem.validators;
  if (const auto* checker = std::get_if<Source>(&problem.checker)) tools.push_back(*checker);
  tools.insert(tools.end(), problem.more_checkers.begin(), problem.more_checkers.end());
  if (problem.interactor) tools.push_back(*problem.interactor);
  for (const Tally& tally : problem.tallies) {
    if (tally.program) tools.push_back(tally.program->source);
  }
  bool needs_reference = false;
  for (const TestSpec& test : problem.tests) {
    if (const auto* generated = std::get_if<GeneratedInput>(&test.input))
      tools.push_back(generated->call.source);
    needs_reference |= test.answer.empty() && !test.answer_text;
  }
  if (needs_reference && problem.reference) tools.push_back(*problem.reference);
  return tools;
}

}  // namespace gavel
