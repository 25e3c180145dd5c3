// The part of ProgramBuilder that looks for the cause of a failure outside the program: in a toolchain that
// does not work here, or in the choice of standard.

#include <algorithm>

#include "checkers/word_list.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/defaults.hpp"
#include "judge/toolchain/program_builder.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel {
namespace {

constexpr const char* kNoExample = "its example does not compile: ";

/// Whether `message` points to a line of the program, which shows that the tool that wrote it has started.
bool cites_a_line(const std::string& message, const SourceFiles& program) {
  return std::ranges::any_of(program.sources, [&](const fs::path& source) {
    const std::string name = source.filename();
    for (std::size_t at = 0; (at = message.find(name, at)) != std::string::npos;) {
      at += name.size();
      if (matches(message.substr(at, 12), R"(^([:(]|", line )[0-9])", {})) return true;
    }
    return false;
  });
}

SourceFiles example_of(const Language& language) {
  const std::string name =
      language.main_name.empty() ? "Main" + language.extensions.front() : language.main_name;
  return {{{name, Blob(language.example + "\n")}}, name, {name}};
}

[[noreturn]] void blame_toolchain(const BuildPlan& plan, const std::string& fault) {
  throw MissingToolchain({plan.path}, plan.language->name + " does not work here: " + fault);
}

}  // namespace

const std::string& ProgramBuilder::fault_of(const Language& language, const std::string& standard) const {
  return faults_.get({&language, standard}, [&]() -> std::string {
    if (language.example.empty()) return {};
    const BuildPlan example = plan(toolchain_.cache().root(), language, example_of(language), standard);
    const Program program = toolchain_.compile(example);
    if (!program.compiled()) return kNoExample + program.errors;
    const Job job = program.job(defaults().solutions);
    const RunResult run = toolchain_.runner().run(job.request({}));
    return run.succeeded() ? "" : "its example " + describe_with_errors(run, job.limits);
  });
}

std::string ProgramBuilder::curing_standard(const BuildPlan& failed, const std::string& errors) const {
  const Language& language = *failed.language;
  const StandardSearch& search = language.other_standards;
  if (!search.after.empty() && !matches(errors, search.after, language.place)) return {};
  for (const std::string& standard : search.standards) {
    if (standard == failed.standard || !is_one_of(standard, language.standards)) continue;
    if (toolchain_.accepts(plan(failed.path, language, failed.files, standard), search.flags))
      return standard;
  }
  return {};
}

Program ProgramBuilder::compile(const BuildPlan& plan, const std::stop_token& stop) const {
  Program program = toolchain_.compile(plan, stop);
  if (program.compiled()) return program;
  if (!cites_a_line(program.errors, plan.files)) {
    const Language& language = *plan.language;
    if (program.errors == plan.files.cannot_start || language.example.empty()) return program;
    // The compiler may have broken since the example was last built, so the cache is not asked.
    const BuildPlan example = this->plan(plan.path, language, example_of(language), plan.standard);
    if (const Program built = toolchain_.make(example, stop); !built.compiled())
      blame_toolchain(plan, kNoExample + built.errors);
  } else if (plan.explains_errors) {
    if (const std::string standard = curing_standard(plan, program.errors); !standard.empty()) {
      program.errors += "\nhint: it is not valid as " + plan.standard + ", but it is as " + standard +
                        "; give --std " + standard + ", or write 'standard: " + standard + "' in gavel.yaml";
    }
  }
  return program;
}

void ProgramBuilder::check_runtime(const BuildPlan& plan, const RunResult& run) const {
  // A program that needs no runtime can still lack a shared library, and then the loader says so.
  const bool may_not_have_started =
      run.output.size() == 0 && (!plan.language->runtime.empty() || !run.errors.empty());
  if (!run.crashed() || !may_not_have_started || cites_a_line(run.errors, plan.files)) return;
  if (const std::string& fault = fault_of(*plan.language, plan.standard); !fault.empty())
    blame_toolchain(plan, fault);
}

}  // namespace gavel
