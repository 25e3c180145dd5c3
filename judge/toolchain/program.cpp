#include "judge/toolchain/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "checkers/word_list.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/leading_imports.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel {

namespace {

/// Sets a variable, or adds to its value. Search paths and the sanitizers' options are both lists with
/// colons.
void extend_variable(Words& environment, const std::string& setting) {
  const std::string name = setting.substr(0, setting.find('=') + 1);
  const auto old = std::ranges::find_if(environment, [&](const auto& one) { return one.starts_with(name); });
  if (old == environment.end()) {
    environment.push_back(setting);
  } else {
    *old += ":" + setting.substr(name.size());
  }
}

/// The modules that a fork server may import for the program, in order of name.
Words preloaded_modules(const BuildPlan& plan) {
  std::set<std::string> modules;
  const auto add_from = [&](std::string_view source) {
    for (std::string& module : leading_modules(source, plan.language->preloadable))
      modules.insert(std::move(module));
  };
  const auto main = std::ranges::find(plan.files.files, plan.files.main, &NamedBlob::name);
  if (plan.patches.empty() && main != plan.files.files.end()) add_from(main->bytes.view());
  // If a function is to be called, the script that starts is the one file of that patch.
  if (!plan.files.function.empty() && plan.patches.size() == 1)
    add_from(plan.patches[0]->files.begin()->second);
  return {modules.begin(), modules.end()};
}

}  // namespace

Words BuildPlan::patched(Words command) const {
  for (const ProgramPatch* patch : patches) command = patch->applied_to(command);
  return command;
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
  // Each collection of the young generation reads the whole stack, so deep recursion needs a large one.
  const std::uint64_t young_mib = std::clamp<std::uint64_t>(memory_mib / 3, 16, 512);
  more.insert(placeholders.begin(), placeholders.end());
  more.insert({{"memory_mib", {std::to_string(memory_mib)}},
               {"heap_mib", {std::to_string(memory_mib + 16)}},
               {"heap_hex", {fmt::format("{:x}", mib(memory_mib + 16).count)}},
               {"young_mib", {std::to_string(young_mib)}},
               {"roomy_heap_mib", {std::to_string(memory_mib + young_mib)}},
               {"stack_mib", {std::to_string(stack_mib)}},
               {"stack_kib", {std::to_string(stack_mib * 1024)}}});

  Command command{expand(words, more, language->place), expand(settings.environment, more, language->place),
                  tools->readable};
  command.environment.insert(command.environment.end(), {"PATH=" + tools->path, "LANG=C.UTF-8"});
  std::ranges::copy(tools->environment, std::back_inserter(command.environment));
  for (const std::string& folder : folders) {
    command.readable.push_back(folder);
    if (language->include_flags.empty())
      extend_variable(command.environment, language->include_variables.at(0) + "=" + folder);
  }
  command.hints = language->hints;
  for (const auto& [usual, sparing] : language->leaner) {
    const Words both = expand({usual, sparing}, more, language->place);
    if (both.size() == 2 && both[0] != both[1] && is_one_of(both[0], command.arguments))
      command.leaner.emplace_back(both[0], both[1]);
  }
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
  Job job{plan->command(plan->patched(plan->language->run), stated, build), plan->limits(stated)};
  for (const ProgramPatch* patch : plan->patches) {
    for (const std::string& setting : expand(patch->environment, build, plan->language->place))
      extend_variable(job.command.environment, setting);
  }
  job.command.readable.push_back(folder);
  job.command.folder = folder;
  job.command.many_processes = plan->language->many_processes || plan->files.forks;
  // A fork server's objects are frozen until the exit, which would thaw those that the program froze too.
  const auto may_freeze = [](const NamedBlob& file) { return mentions(file.bytes.view(), "freeze"); };
  if (plan->language->fork_server && std::ranges::none_of(plan->files.files, may_freeze))
    job.command.preloaded = preloaded_modules(*plan);
  job.out_of_memory = plan->language->out_of_memory;
  return job;
}

}  // namespace gavel
