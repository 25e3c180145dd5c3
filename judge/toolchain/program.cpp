#include "judge/toolchain/program.hpp"

#include <algorithm>

#include "judge/system/files.hpp"

namespace gavel {

const CrashGuard& BuildPlan::guard() const {
  static const CrashGuard none;
  return files.tool ? language->guard : none;
}

Limits BuildPlan::limits(Limits stated) const {
  stated.cpu = scaled(stated.cpu, settings.time_multiplier);
  const auto memory =
      static_cast<std::uint64_t>(static_cast<double>(stated.memory.count) * settings.memory_multiplier);
  stated.memory = Bytes{memory} + settings.memory_allowance;
  return stated;
}

Command BuildPlan::command(const Words& words, const Limits& stated, Placeholders more) const {
  const std::uint64_t memory_mib = std::max<std::uint64_t>(1, stated.memory.count >> 20);
  // The JVM takes no larger stack, and its young generation comes on top of what a program may keep.
  const std::uint64_t stack_mib = std::min<std::uint64_t>(memory_mib, 1024);
  more.insert(placeholders.begin(), placeholders.end());
  more.insert({{"memory_mib", {std::to_string(memory_mib)}},
               {"heap_mib", {std::to_string(memory_mib + 16)}},
               {"stack_mib", {std::to_string(stack_mib)}},
               {"stack_kib", {std::to_string(stack_mib * 1024)}}});

  Command command{expand(words, more, language->place), expand(settings.environment, more, language->place),
                  tools->readable};
  command.environment.insert(command.environment.end(), {"PATH=" + tools->path, "LANG=C.UTF-8"});
  std::string& program = command.arguments.at(0);
  if (const auto found = find_on_path(program, tools->path)) program = *found;
  return command;
}

std::string Program::warnings() const {
  const fs::path file = folder / kWarningsFile;
  return compiled() && fs::exists(file) ? std::string(read_file(file).view()) : "";
}

Job Program::job(const Limits& stated) const {
  const Placeholders build{{"build", {folder}}};
  Job job{plan->command(plan->guard().applied_to(plan->language->run), stated, build), plan->limits(stated)};
  Words& environment = job.command.environment;
  for (const std::string& setting : expand(plan->guard().environment, build, plan->language->place)) {
    const std::string name = setting.substr(0, setting.find('=') + 1);
    const auto old =
        std::ranges::find_if(environment, [&](const auto& one) { return one.starts_with(name); });
    if (old == environment.end()) {
      environment.push_back(setting);
    } else {
      // Search paths and the sanitizers' options are both lists with colons.
      *old += ":" + setting.substr(name.size());
    }
  }
  job.command.readable.push_back(folder);
  job.command.folder = folder;
  job.command.many_processes = plan->language->many_processes || plan->files.forks;
  job.out_of_memory = plan->language->out_of_memory;
  return job;
}

}  // namespace gavel
