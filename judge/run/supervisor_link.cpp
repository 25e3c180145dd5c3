#include "judge/run/supervisor_link.hpp"

#include "judge/run/forked_start.hpp"
#include "judge/run/runner.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"

namespace gavel {

using messages::Kind;

std::string SandboxLayers::refusal() const {
  const std::string cause =
      !no_seccomp.empty() ? "seccomp does not work (" + no_seccomp +
                                "). Use a kernel, or a container profile, that allows seccomp filters"
                          : "neither user namespaces (" + no_namespaces + ") nor Landlock (" + no_landlock +
                                ") work. Allow unprivileged user namespaces, or use Linux 5.13 or later with "
                                "Landlock enabled";
  return "programs cannot be sandboxed here: " + cause +
         "; or pass --no-sandbox to run programs that you trust";
}

SupervisorLink::SupervisorLink(const char* mode)
    : supervisor_(installed("libexec/gavel/gavel-supervisor"), {mode}),
      forks_(std::string_view(mode) == messages::kForking) {
  const messages::Message hello = expect(Kind::hello);
  const messages::Texts& reasons = hello.lists.at(0);
  layers_ = {reasons.at(0), reasons.at(1), reasons.at(2), hello.as<messages::Hello>().landlock_abi};
}

void SupervisorLink::start(const RunRequest& request, std::span<const Descriptor> descriptors) {
  if (!layers_.guarantees_hold()) throw SandboxUnavailable(layers_.refusal());
  messages::Order order;
  order.limits = request.limits;
  order.merge_output = request.merge_output;
  order.own_errors = request.own_errors;
  order.probe_stack = request.probe_stack;
  order.wants_folder = !request.files.empty();
  for (const NamedBlob& file : request.files) order.given = order.given + Bytes{file.bytes.size()} + kib(8);
  if (!request.output_file.empty()) order.output_in_folder = request.limits.output + kib(8);
  if (request.keep_files) order.output_in_folder = request.limits.writable();
  folder_ = {};
  const Command& command = request.command;
  std::vector<messages::Texts> lists{
      command.arguments, command.environment, command.readable, {command.folder}};
  if (forks_) order.interpreter_words = forkable_words(request);
  if (order.interpreter_words > 0)
    lists.insert(lists.end(), {*command.preloaded, {installed("libexec/gavel")}});
  messages::send(supervisor_.socket(), Kind::order, messages::bytes_of(order), lists, descriptors);
  if (!order.wants_folder) return;

  folder_ = std::move(expect(Kind::folder).descriptors.at(0));
  const fs::path folder = descriptor_path(folder_.get());
  try {
    for (const NamedBlob& file : request.files) {
      write_file(folder / file.name, file.bytes.view());
      // Without namespaces, a script cannot make its helpers executable itself.
      if (command.many_processes) fs::permissions(folder / file.name, fs::perms::owner_all);
    }
  } catch (const std::exception&) {
    stop();
    throw;
  }
  messages::send(supervisor_.socket(), Kind::go);
}

void SupervisorLink::stop() const { messages::send(supervisor_.socket(), Kind::stop); }

RunResult SupervisorLink::finish() {
  messages::Message message = expect(Kind::report);
  const auto report = message.as<messages::Report>();
  folder_ = std::move(message.descriptors.at(0));
  symptoms_ = report.symptoms;
  return {report.usage, {}, std::move(message.lists.at(0).at(0)), {}};
}

bool SupervisorLink::release() {
  folder_ = {};
  try {
    if (std::exchange(symptoms_, {}).wrote_files) messages::send(supervisor_.socket(), Kind::release);
    return true;
  } catch (const std::system_error&) {
    return false;
  }
}

messages::Message SupervisorLink::expect(Kind kind) {
  messages::Message message;
  if (!messages::receive(supervisor_.socket(), message))
    throw std::runtime_error("the supervisor process has died");
  if (message.kind == Kind::failure) throw std::runtime_error(message.fixed);
  if (message.kind != kind) throw std::runtime_error("the supervisor is from another version of Gavel");
  return message;
}

}  // namespace gavel
