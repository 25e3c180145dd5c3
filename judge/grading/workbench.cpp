#include "judge/grading/workbench.hpp"

#include <set>

#include "judge/toolchain/defaults.hpp"

namespace gavel {

Workbench::Workbench(Problem problem, Sandbox sandbox, std::size_t jobs, Progress& progress)
    : problem(std::move(problem)),
      jobs(jobs),
      progress(progress),
      cache(Cache::for_user()),
      runner(sandbox),
      toolchain(cache, runner, this->problem.languages) {}

void Workbench::compile_ahead(const std::vector<Source>& sources) {
  std::set<std::filesystem::path> seen;
  std::vector<const Source*> distinct;
  for (const Source& source : sources) {
    if (seen.insert(source.path).second) distinct.push_back(&source);
  }
  progress.begin("compiling", distinct.size());
  parallel_for(distinct.size(), jobs, [&](std::size_t index) {
    try {
      toolchain.compile(toolchain.plan(*distinct[index]));
    } catch (const UserError&) {
      // It comes up again where the program is needed.
    }
    progress.advance(1);
  });
}

Job Workbench::with_named_files(Job job) const {
  job.input_file = problem.input_file;
  job.output_file = problem.output_file;
  return job;
}

Job Workbench::solution_job(const Program& program, const Limits& limits) const {
  return with_named_files(program.job(limits));
}

Job Workbench::warm_solution_job(const Program& program, const Limits& limits) {
  return with_named_files(toolchain.warm_job(program, limits));
}

Job Workbench::tool_job(const Source& source) { return toolchain.require(source).job(defaults().tools); }

Job Workbench::warm_tool_job(const Source& source) {
  return toolchain.warm_job(toolchain.require(source), defaults().tools);
}

std::vector<Source> tools_of(const Problem& problem) {
  std::vector<Source> tools = problem.validators;
  if (const auto* checker = std::get_if<Source>(&problem.checker)) tools.push_back(*checker);
  bool needs_reference = false;
  for (const TestSpec& test : problem.tests) {
    if (const auto* generated = std::get_if<GeneratedInput>(&test.input))
      tools.push_back(generated->call.source);
    needs_reference |= test.answer.empty();
  }
  if (needs_reference && problem.reference) tools.push_back(*problem.reference);
  return tools;
}

}  // namespace gavel
