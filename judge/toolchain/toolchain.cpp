#include "judge/toolchain/toolchain.hpp"

#include <algorithm>

#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"
#include "judge/toolchain/defaults.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel {
namespace {

/// The first errors are the ones that matter.
std::string compiler_message(const RunResult& result) {
  constexpr std::size_t kLongest = 3000;
  std::string message = result.errors;
  if (message.size() > kLongest)
    message = message.substr(0, std::min(kLongest, message.rfind('\n', kLongest))) + "\n[...]";
  message.erase(message.find_last_not_of(" \n") + 1);
  if (result.ending == Ending::exited && !message.empty()) return message;
  return "the compiler " + describe(result, defaults().compilers) + (message.empty() ? "" : "\n") + message;
}

/// Arrays of more than 2 GiB put the C library's own data out of reach, unless that is linked dynamically.
bool is_too_large_for_static_link(const RunResult& result) {
  return result.errors.find("relocation overflow") != std::string::npos ||
         result.errors.find("relocation truncated") != std::string::npos;
}

std::vector<NamedBlob> files_for_compiler(const BuildPlan& plan) {
  std::vector<NamedBlob> files = plan.files.files;
  for (NamedBlob& file : files) {
    if (plan.language->imports == Imports::java && file.name.ends_with(".java"))
      file.bytes = Blob(with_ascii_comments(file.bytes.view()));
    if (file.name == plan.files.main && !plan.guard().append.empty())
      file.bytes = Blob(std::string(file.bytes.view()) + plan.guard().append);
  }
  for (const auto& [name, text] : plan.guard().files) files.push_back({name, Blob(text)});
  return files;
}

/// Adds to a compiler's `errors` what only Gavel knows of their cause.
std::string explained(std::string errors, const SourceFiles& program) {
  const auto main = std::ranges::find(program.files, program.main, &NamedBlob::name);
  if (main != program.files.end() && main->bytes.size() == 0) return program.main + " is empty";
  for (const Diagnostic& include : program.unreached) {
    const std::string& name = include.place.file;
    // As GCC and Clang put it.
    for (const std::string& complaint : {" " + name + ": No such file", "'" + name + "' file not found"}) {
      if (errors.find(complaint) != std::string::npos) return errors + "\n" + include.text();
    }
  }
  return errors;
}

}  // namespace

RunResult Toolchain::run_compiler(const BuildPlan& plan, const Words& words, const Placeholders& more,
                                  std::vector<NamedBlob> files, const Words& readable) {
  RunRequest request{plan.command(words, defaults().compilers, more), defaults().compilers};
  Command& command = request.command;
  command.many_processes = true;
  command.readable.insert(command.readable.end(), {installed("include/gavel"), installed("libexec/gavel")});
  command.readable.insert(command.readable.end(), readable.begin(), readable.end());
  request.files = std::move(files);
  request.merge_output = true;
  request.keep_files = true;
  RunResult result = runner_.run(request);
  if (result.ending == Ending::starved) throw std::runtime_error(compiler_message(result));
  return result;
}

std::optional<fs::path> Toolchain::precompiled_header(const BuildPlan& plan) {
  // A compiler can use only one, and only for the first include.
  if (plan.files.system_headers.empty()) return std::nullopt;
  const std::string& header = plan.files.system_headers.front();
  const Language& language = *plan.language;
  if (std::ranges::find(language.precompiled, header) == language.precompiled.end()) return std::nullopt;

  Key key("precompiled header");
  key.add(header).add(plan.tools->identity).add(language.precompile).add(plan.placeholders.at("flags"));
  if (const fs::path own = installed("include") / header; fs::exists(own)) key.add(read_file(own).view());
  if (auto folder = cache_.find_folder(key.hash())) return folder;
  if (plan.finished && !demand_.is_worth_it(header, key, cache_)) return std::nullopt;
  // While another builds it, compiling without it keeps this core busy.
  const Descriptor claim = cache_.try_claim(key.hash());
  if (!claim) return std::nullopt;
  const RunResult result = run_compiler(plan, language.precompile, {{"sources", {"all.hpp"}}},
                                        {{"all.hpp", Blob("#include <" + header + ">\n")}}, {});
  const auto made = std::ranges::find(result.files, "program", &NamedBlob::name);
  if (!result.succeeded() || made == result.files.end()) return std::nullopt;
  return cache_.put_folder(key.hash(), {{header + ".gch", made->bytes}});
}

Program Toolchain::compile(const BuildPlan& plan) {
  Program program = programs_.get(plan.build_key, [&]() -> Program {
    if (const auto folder = cache_.find_folder(plan.build_key)) return {nullptr, *folder};
    const Language& language = *plan.language;
    if (language.compile.empty())
      return {nullptr, cache_.put_folder(plan.build_key, files_for_compiler(plan))};

    Words headers;
    if (const auto folder = precompiled_header(plan)) headers.push_back(*folder);
    Words include = headers;
    include.push_back(installed("include"));
    const std::vector<NamedBlob> files = files_for_compiler(plan);
    const Words command = plan.guard().applied_to(language.compile);
    RunResult result = run_compiler(plan, command, {{"include", include}}, files, headers);
    if (!result.succeeded() && is_too_large_for_static_link(result))
      result = run_compiler(plan, command, {{"include", include}, {"link_flags", {}}}, files, headers);
    if (!result.succeeded()) return {nullptr, {}, compiler_message(result)};
    if (!language.keep_sources) {
      std::erase_if(result.files, [&](const NamedBlob& file) {
        return std::ranges::find(plan.files.files, file.name, &NamedBlob::name) != plan.files.files.end();
      });
    }
    if (result.files.empty()) return {nullptr, {}, "the compiler made no program"};
    return {nullptr, cache_.put_folder(plan.build_key, result.files)};
  });
  program.plan = &plan;
  if (!program.compiled()) program.errors = explained(program.errors, plan.files);
  return program;
}

}  // namespace gavel
