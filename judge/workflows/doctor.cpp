#include "judge/workflows/doctor.hpp"

#include "judge/toolchain/defaults.hpp"

namespace gavel {
namespace {

std::string try_example(const PreparedProblem& prepared, const Language& language) {
  const std::string name =
      language.main_name.empty() ? "Main" + language.extensions.front() : language.main_name;
  const BuildPlan plan =
      prepared.builder.plan(name, language, {{{name, Blob(language.example + "\n")}}, name, {name}});
  const Program program = prepared.builder.compile(plan);
  if (!program.compiled()) return "its example does not compile: " + program.errors;
  const Job job = program.job(defaults().solutions);
  const RunResult run = prepared.runtime.runner.run(job.request({}));
  return run.succeeded() ? "" : "its example " + describe_with_errors(run, job.limits);
}

}  // namespace

DoctorResult examine_machine(const PreparedProblem& prepared) {
  DoctorResult machine{SupervisorLink(messages::kSingleProcess).layers(),
                       {},
                       prepared.runtime.cache.root().parent_path(),
                       usable_cores()};
  const std::vector<Language>& languages = prepared.builder.languages();
  machine.languages.resize(languages.size());
  prepared.progress.begin("trying languages", languages.size());
  prepared.runtime.cores.for_each(languages.size(), [&](std::size_t index) {
    const Language& language = languages[index];
    const Tools& tools = prepared.builder.tools(language);
    DoctorResult::LanguageState& state = machine.languages[index];
    state = {language.id, language.name, language.extensions,
             tools.compiler.empty() ? tools.runtime : tools.compiler, tools.missing};
    try {
      if (state.fault.empty() && !language.example.empty()) state.fault = try_example(prepared, language);
    } catch (const std::exception& error) {
      state.fault = machine.layers.guarantees_hold() ? error.what() : "not tried without a sandbox";
    }
    prepared.progress.advance(1);
  });
  return machine;
}

}  // namespace gavel
