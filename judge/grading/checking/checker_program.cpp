#include "judge/grading/checking/checker_program.hpp"

#include <algorithm>
#include <map>

#include "judge/grading/prepared_problem.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/process_calls.hpp"

namespace gavel {
namespace {

using Argument = Protocol::Argument;

constexpr const char* kLogFile = "interaction.log";
constexpr std::string_view kTestFolder = ".gavel-test/";

std::optional<Blob> take_file(std::vector<NamedBlob>& files, std::string_view name) {
  const auto found = std::ranges::find(files, name, &NamedBlob::name);
  if (found == files.end()) return std::nullopt;
  Blob bytes = found->bytes;
  files.erase(found);
  return bytes;
}

/// Where a program finds a file of the test, if it gets named files.
std::string shown_name(Argument argument) {
  const char* extension = argument == Argument::input ? "in" : argument == Argument::output ? "out" : "ans";
  return std::string(kTestFolder) + "testcase." + extension;
}

bool starts_processes(const BuildPlan& program) {
  return program.language->many_processes ||
         std::ranges::any_of(program.files.files,
                             [](const NamedBlob& file) { return mentions_process_call(file.bytes.view()); });
}

/// What to try if a program whose protocol was guessed ends with a status that only another protocol has.
std::string other_protocol_hint(int status) {
  for (const Protocol& other : all_protocols()) {
    if (!other.is_niche && other.verdict_of_status(status) != Verdict::JE)
      return "\nif it follows the protocol of " + other.name + ", write 'protocol: " + other.name +
             "' in gavel.yaml";
  }
  return "";
}

const Blob& shown_as(Argument argument, const CheckerInput& shown) {
  return argument == Argument::input    ? shown.input
         : argument == Argument::output ? shown.output
                                        : shown.answer;
}

/// A request whose whole command line is the test's arguments, with the files that they name filled in.
RunRequest request_by_marks(Job job, const CheckerInput& shown, bool is_interactor) {
  const auto path = [](int attachment) { return descriptor_path(kFirstAttachment + attachment); };
  const std::map<std::string, std::string> files{{"{input_file}", path(0)},
                                                 {"{output_file}", is_interactor ? kLogFile : path(1)},
                                                 {"{answer_file}", path(2)}};
  for (std::string argument : shown.options.checker_arguments) {
    for (const auto& [mark, file] : files) {
      for (std::size_t at = 0; (at = argument.find(mark, at)) != std::string::npos;)
        argument.replace(at, mark.size(), file);
    }
    job.add_arguments({argument});
  }
  RunRequest request = job.request({});
  request.attachments = {shown.input, shown.output, shown.answer};
  return request;
}

}  // namespace

CheckerProgram::CheckerProgram(const PreparedProblem& prepared, const Source& source, Role role)
    : problem_(prepared.problem),
      source_(source),
      role_(role),
      protocol_(protocol_of(prepared.builder.plan(source), source.protocol)),
      status_decides_(protocol_.status_decides(prepared.builder.plan(source))),
      gets_named_files_(starts_processes(prepared.builder.plan(source))),
      job_(prepared.tool_job(source)) {
  if (!protocol_.runs_beside_companions) return;
  for (const fs::path& file : source.companions) job_.files.push_back({file.filename(), read_file(file)});
}

const std::vector<Argument>& CheckerProgram::arguments() const {
  return role_ == Role::checker ? protocol_.checker_arguments : protocol_.interactor_arguments;
}

Job CheckerProgram::with_arguments(Job job) const {
  // The path is absolute, since a script may change its folder.
  const std::string working_folder = std::string(kWorkingFolderMark) + "/";
  for (const Argument argument : arguments()) {
    if (argument == Argument::log) {
      job.add_arguments({kLogFile});
    } else if (argument == Argument::working_folder) {
      job.add_arguments({working_folder});
    } else if (gets_named_files_) {
      job.add_arguments({working_folder + shown_name(argument)});
    } else {
      job.add_arguments({descriptor_path(kFirstAttachment + static_cast<int>(job.attachments++))});
    }
  }
  return job;
}

RunRequest CheckerProgram::request(const CheckerInput& shown) const {
  if (protocol_.arguments_name_files && !shown.options.checker_arguments.empty())
    return request_by_marks(job_, shown, role_ == Role::interactor);
  Job job = with_arguments(job_);
  if (protocol_.arguments_for_worth != nullptr)
    job.add_arguments(protocol_.arguments_for_worth(shown.options.worth));
  const bool is_interactor = role_ == Role::interactor;
  if (!is_interactor || std::get<InteractiveTask>(problem_.task).takes_checker_arguments)
    job.add_arguments(shown.options.checker_arguments);
  RunRequest request =
      job.request(std::ranges::count(arguments(), Argument::output) == 0 ? shown.output : Blob());
  request.files.insert(request.files.end(), shown.submission.begin(), shown.submission.end());
  request.files.insert(request.files.end(), shown.kept_files.begin(), shown.kept_files.end());
  for (const Argument argument : arguments()) {
    if (argument != Argument::input && argument != Argument::output && argument != Argument::answer) continue;
    if (gets_named_files_) {
      request.files.push_back({shown_name(argument), shown_as(argument, shown)});
    } else {
      request.attachments.push_back(shown_as(argument, shown));
    }
  }
  for (const auto& [argument, name] : protocol_.checker_files)
    request.files.push_back({name, shown_as(argument, shown)});
  if (is_interactor && protocol_.interactor_is_manager) {
    request.input = shown.input;
    request.files.push_back({"input.txt", shown.input});
  }
  request.keep_files = protocol_.answers_in_files || problem_.is_interactive_or_multi_pass();
  request.keep_hidden_files = problem_.passes() > 1;
  return request;
}

Judgement CheckerProgram::judgement_of(const RunResult& run, const CheckerInput& shown) const {
  if (run.ending != Ending::exited) return {Verdict::JE, describe_with_errors(run, job_.limits)};
  Judgement judgement = protocol_.read({run, job_.limits, shown.output.view(), problem_.points_scale,
                                        shown.options.needs_points, status_decides_, shown.options.worth,
                                        shown.options.points_bounds, role_ == Role::interactor});
  if (judgement.verdict == Verdict::AC)
    judgement.remark = shortened_message(run.errors) + "\n" +
                       shortened_message(role_ == Role::checker ? run.output.view() : "");
  if (judgement.verdict == Verdict::JE && source_.protocol.empty() &&
      protocol_.verdict_of_status(run.code) == Verdict::JE)
    judgement.message += other_protocol_hint(run.code);
  return judgement;
}

CheckerOutput CheckerProgram::read(RunResult run, const CheckerInput& shown) const {
  CheckerOutput said{judgement_of(run, shown)};
  said.next_input = take_file(run.files, kNextPassFile);
  said.log = take_file(run.files, kLogFile).value_or(Blob());
  std::erase_if(run.files, [](const NamedBlob& file) { return file.name.starts_with(kTestFolder); });
  said.kept_files = std::move(run.files);
  Judgement& judgement = said.judgement;
  if (said.next_input && judgement.verdict == Verdict::WA)
    judgement = {Verdict::JE, "it rejected the output and still asked for another pass"};
  if (judgement.verdict == Verdict::JE)
    judgement.message.insert(0, role_ == Role::checker ? "the checker failed: " : "the interactor failed: ");
  return said;
}

}  // namespace gavel
