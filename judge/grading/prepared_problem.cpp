#include "judge/grading/prepared_problem.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "judge/grading/checking/checker_probe.hpp"
#include "judge/grading/data_files.hpp"
#include "judge/grading/scoring.hpp"
#include "judge/grading/time_limit.hpp"
#include "judge/toolchain/defaults.hpp"

namespace gavel {
namespace {

void mark_tools(Problem& problem) {
  for (Source& validator : problem.validators) validator.tool = true;
  for (Source& checker : problem.more_checkers) checker.tool = true;
  if (auto* checker = std::get_if<Source>(&problem.checker)) checker->tool = true;
  if (Source* interactor = problem.interactor()) interactor->tool = true;
  for (GeneratorCall& call : problem.stress) call.source.tool = true;
  const auto mark_generator = [](TestSpec& test) {
    if (auto* generated = std::get_if<GeneratedInput>(&test.input)) generated->call.source.tool = true;
  };
  std::ranges::for_each(problem.tests, mark_generator);
  std::ranges::for_each(problem.self_tests, mark_generator, &SelfTest::test);
}

void set_aside_unavailable_validators(Problem& problem, const ProgramBuilder& builder) {
  std::erase_if(problem.validators, [&](const Source& validator) {
    const std::string cause = builder.unavailable(validator);
    if (cause.empty()) return false;
    problem.lacks_validator = {{validator.path}, "this validator was not run: " + cause};
    problem.unchecked.push_back(*problem.lacks_validator);
    return true;
  });
}

Problem settled(Problem problem, Runtime& runtime, Progress& progress, const ProgramBuilder& builder,
                TimeLimit limit) {
  mark_tools(problem);
  settle_comparisons(problem);
  set_aside_unavailable_validators(problem, builder);
  if (limit == TimeLimit::derived && problem.timing && problem.timing->derived)
    problem.limits.cpu = derive_time_limit({runtime, problem, progress, TimeLimit::as_it_stands});
  return problem;
}

/// The problem's folder, and the others where its answers lie.
std::vector<std::filesystem::path> folders_of_answers(const Problem& problem) {
  std::vector<std::filesystem::path> folders;
  if (!problem.folder.empty()) folders.push_back(problem.folder);
  for (const TestSpec& test : problem.tests) {
    if (test.answer.has_parent_path() && (folders.empty() || folders.back() != test.answer.parent_path()))
      folders.push_back(test.answer.parent_path());
  }
  return folders;
}

/// A problem's own programs may start others. If that were refused, one that ignores the failure would make a
/// wrong test or give a wrong verdict.
Job with_processes(Job job) {
  job.command.many_processes = job.warm.many_processes = true;
  return job;
}

}  // namespace

PreparedProblem::PreparedProblem(Runtime& runtime, Problem problem, Progress& progress, TimeLimit limit)
    : runtime(runtime),
      progress(progress),
      builder(runtime.toolchain, problem.languages, problem.imported ? problem.folder : "",
              folders_of_answers(problem)),
      problem(settled(std::move(problem), runtime, progress, builder, limit)) {}

const Checker& PreparedProblem::checker() const {
  return checker_.get([&] { return Checker(*this); });
}

const TestSet& PreparedProblem::test_set() const {
  return test_set_.get([&] {
    compile_ahead(tools_of(problem));
    checker();
    return build_tests(*this);
  });
}

const std::vector<Test>& PreparedProblem::tests() const {
  const TestSet& set = test_set();
  tests_are_fit_.get([&] {
    if (!set.faults.empty()) throw UserError(set.faults.front());
    if (const std::vector<Diagnostic> faults = group_faults(problem, set.tests); !faults.empty())
      throw UserError(faults.front());
    for (const Diagnostic& error : set.errors) progress.warn(error);
    for (const Diagnostic& caveat : set.caveats) progress.warn(caveat);
    // The system that a package comes from takes its checker's word, and its verdicts are the ones to give.
    require_discerning_checker(*this, probe_cases(*this, set.tests),
                               problem.imported ? LaxChecker::warned_of : LaxChecker::refused);
    return true;
  });
  return set.tests;
}

Trial PreparedProblem::trial(const Test& test) const {
  return {test.input.load(runtime.cache), test.answer.load(runtime.cache), &test.spec->options};
}

void PreparedProblem::compile_ahead(const std::vector<Source>& sources) const {
  std::set<std::filesystem::path> seen;
  // All are planned first, so that the toolchain knows which headers are in demand.
  std::vector<const BuildPlan*> plans;
  for (const Source& source : sources) {
    try {
      if (seen.insert(source.path).second) plans.push_back(&builder.plan(source));
    } catch (const UserError&) {
      // It comes up again where the program is needed.
    }
  }
  progress.begin("compiling", plans.size());
  runtime.cores.for_each(plans.size(), [&](std::size_t index) {
    try {
      builder.compile(*plans[index]);
    } catch (const SandboxUnavailable&) {
      throw;
    } catch (const std::exception&) {
      // Likewise, so that a fault of the machine costs only the submission that meets it.
    }
    progress.advance(1);
  });
}

Job PreparedProblem::with_files(Job job, const Program& program) const {
  job.input_file = problem.input_file;
  job.output_file = problem.output_file;
  job.files = data_files_of(problem, *program.plan);
  job.files_for_checker = files_for_checker(problem, *program.plan);
  const Additions& additions = problem.languages.additions;
  if (additions.graders || !job.files.empty()) return job;
  for (const Additions::File& added : additions.files_for(*program.plan->language)) {
    const std::vector<NamedBlob>& files = program.plan->files.files;
    const auto found = std::ranges::find(files, added.name, &NamedBlob::name);
    if (found != files.end()) job.files.push_back(*found);
  }
  return job;
}

Job PreparedProblem::solution_job(const Program& program, const Limits& limits) const {
  return with_files(program.job(limits), program);
}

Job PreparedProblem::warm_solution_job(const Program& program, const Limits& limits) const {
  if (!problem.languages.additions.files.empty() || !data_files_of(problem, *program.plan).empty())
    return solution_job(program, limits);
  return with_files(builder.warm_job(program, limits), program);
}

Job PreparedProblem::tool_job(const Source& source) const {
  return with_processes(builder.require(source).job(problem.tool_limits.value_or(defaults().tools)));
}

Job PreparedProblem::warm_tool_job(const Source& source) const {
  return with_processes(
      builder.warm_job(builder.require(source), problem.tool_limits.value_or(defaults().tools)));
}

std::vector<Source> tools_of(const Problem& problem) {
  std::vector<Source> tools = problem.validators;
  if (const auto* checker = std::get_if<Source>(&problem.checker)) tools.push_back(*checker);
  tools.insert(tools.end(), problem.more_checkers.begin(), problem.more_checkers.end());
  if (problem.interactor()) tools.push_back(*problem.interactor());
  std::ranges::move(problem.scoring.programs(), std::back_inserter(tools));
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
