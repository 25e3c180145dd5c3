#include "judge/run/forked_start.hpp"

#include <algorithm>
#include <filesystem>

#include "judge/run/inherited_limits.hpp"
#include "judge/system/installation.hpp"

namespace gavel {
namespace {

/// A fork needs more memory than an ordinary start does, but never this much more.
constexpr Bytes kMostAddedMemory = mib(4);
constexpr rlim_t kDescriptorsForServers = 1024;

/// Servers take processes and descriptors, and the supervisor does not see what `ulimit -v` refuses them.
bool machine_allows_servers() {
  static const bool allows = std::filesystem::exists(installed("libexec/gavel/libfork_server.so")) &&
                             !address_space_cap() && !tasks_are_scarce() &&
                             inherited_limit(RLIMIT_NOFILE).rlim_max >= kDescriptorsForServers;
  return allows;
}

/// Other settings can bring a user's code into the start, or make one start differ from the next.
bool starts_plainly(const std::vector<std::string>& environment) {
  constexpr std::string_view kFixedHashes = "PYTHONHASHSEED=0";
  return std::ranges::count(environment, kFixedHashes) > 0 &&
         std::ranges::none_of(environment, [&](const std::string& setting) {
           return (setting.starts_with("PYTHON") && setting != kFixedHashes &&
                   setting != "PYTHONUNBUFFERED=1") ||
                  setting.starts_with("LD_");
         });
}

/// These options act only while the interpreter starts.
bool is_plain_option(const std::string& word) {
  return word.size() > 1 && word[0] == '-' && word.find_first_not_of("BIOSqsu", 1) == std::string::npos;
}

}  // namespace

std::size_t forkable_words(const RunRequest& request) {
  const Command& command = request.command;
  if (!command.preloaded || command.many_processes || request.merge_output || request.own_errors ||
      request.probe_stack || !starts_plainly(command.environment) || !machine_allows_servers())
    return 0;
  const std::vector<std::string>& words = command.arguments;
  const auto program = std::find_if_not(words.begin() + 1, words.end(), is_plain_option);
  if (program == words.end()) return 0;
  const bool is_script = program->starts_with('/');
  const bool is_code = *program == "-c" && program + 1 != words.end() && command.preloaded->empty();
  return is_script || is_code ? program - words.begin() : 0;
}

bool fork_may_have_cost_memory(const RunRequest& request, const Usage& run) {
  const Bytes limit = request.limits.memory;
  return run.memory > limit && run.memory <= limit + kMostAddedMemory && forkable_words(request) > 0;
}

}  // namespace gavel
