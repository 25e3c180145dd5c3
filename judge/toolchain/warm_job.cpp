// The part of ProgramBuilder that starts each language with the warm runtime in it.

#include <algorithm>

#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"
#include "judge/toolchain/program_builder.hpp"

namespace gavel {

Job ProgramBuilder::warm_job(const Program& program, const Limits& stated) const {
  Job job = program.job(stated);
  const Language& language = *program.plan->language;
  const fs::path runtime = installed("libexec/gavel");
  if (!fs::exists(runtime / "libwarm.so")) return job;
  Command warm = job.command.made_lean();
  Words& arguments = warm.arguments;
  switch (language.warm) {
    case WarmLoading::none:
      return job;
    case WarmLoading::linked:
      break;
    case WarmLoading::python:
      // The script, which is the last argument, becomes an argument of the harness.
      arguments.insert(arguments.end() - 1, {runtime / "warm.py", runtime / "libwarm.so"});
      warm.readable.push_back(runtime);
      break;
    case WarmLoading::node:
      // The script, and the modules that are loaded before it, become arguments of the harness.
      arguments.insert(std::find(arguments.begin(), arguments.end() - 1, "--require"),
                       {runtime / "warm.cjs", runtime / "libwarm.so"});
      warm.readable.push_back(runtime);
      job.resets_itself = true;
      break;
    case WarmLoading::java: {
      // The harness catches uncaught errors itself, and would take a guard's reflection for the program's.
      arguments =
          program.plan->command(language.run, stated, {{"build", {program.folder}}}).made_lean().arguments;
      // The harness loads the classes of one folder.
      if (!program.plan->folders.empty()) return job;
      // The command ends with "-cp FOLDER CLASS"; the last two become arguments of the harness.
      const Program harness = compile(plan({runtime / "java", {}, false, language.id}));
      if (!harness.compiled() || arguments.size() < 4) return job;
      arguments.insert(arguments.end() - 2,
                       {harness.folder / "classes", "GavelWarm", runtime / "libwarm.so"});
      // The classes come from the compiler, so verifying them again for each case would find nothing.
      arguments.insert(arguments.begin() + 1,
                       {"--add-opens=java.base/java.io=ALL-UNNAMED", "-XX:TieredStopAtLevel=1",
                        "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"});
      warm.readable.insert(warm.readable.end(), {runtime, harness.folder});
      job.resets_itself = true;
      break;
    }
  }
  job.warm = std::move(warm);
  return job;
}

}  // namespace gavel
