#include "judge/toolchain/toolchain.hpp"

#include <algorithm>

#include "checkers/word_list.hpp"
#include "judge/run/forked_start.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"
#include "judge/toolchain/defaults.hpp"
#include "judge/toolchain/java_classes.hpp"
#include "judge/toolchain/libraries.hpp"
#include "judge/toolchain/precompiled_headers.hpp"
#include "judge/toolchain/scan.hpp"
#include "judge/toolchain/user_libraries.hpp"

namespace gavel {
namespace {

/// What a compiler said. A long message is cut at the end, since the first errors are the ones that matter.
std::string compiler_message(const RunResult& result) {
  constexpr std::size_t kLongest = 3000;
  std::string message = result.errors;
  if (message.size() > kLongest)
    message = message.substr(0, std::min(kLongest, message.rfind('\n', kLongest))) + "\n[...]";
  message.erase(message.find_last_not_of(" \n") + 1);
  if (!result.hint.empty()) message += "\nhint: " + result.hint;
  if (result.ending == Ending::exited && !message.empty()) return message;
  return "the compiler " + describe(result, defaults().compilers) + (message.empty() ? "" : "\n") + message;
}

/// Arrays of more than 2 GiB put the C library's own data out of reach of a static link, and some libraries
/// are installed only as shared ones.
bool needs_dynamic_link(const RunResult& result) {
  return matches(result.errors, "relocation (overflow|truncated)|(cannot find|unable to find library) -l",
                 {});
}

/// The flags with which a link that has failed may succeed. They are the same if there are no better ones.
Words mended_link_flags(Words flags, const RunResult& failure, const Language& language) {
  if (needs_dynamic_link(failure)) {
    std::erase_if(flags,
                  [](const std::string& flag) { return flag == "-static" || flag.starts_with("-fuse-ld="); });
  }
  for (const auto& [text, more] : language.link_flags_for) {
    if (failure.errors.find(text) != std::string::npos && !more.empty() && !is_one_of(more.front(), flags))
      flags.insert(flags.end(), more.begin(), more.end());
  }
  return flags;
}

/// The values of `{include}`, with `first` before Gavel's own headers.
Words include_folders(const BuildPlan& plan, Words first) {
  if (!plan.files.libraries.empty()) first.emplace_back(kCopiedHeaders);
  first.push_back(installed("include"));
  return first;
}

std::vector<NamedBlob> files_for_compiler(const BuildPlan& plan) {
  std::vector<NamedBlob> files = plan.files.files;
  for (NamedBlob& file : files) {
    if (plan.language->imports == Imports::java && file.name.ends_with(".java"))
      file.bytes = Blob(with_ascii_comments(file.bytes.view()));
    for (const ProgramPatch* patch : plan.patches) {
      if (file.name == plan.files.main && !patch->append.empty())
        file.bytes = Blob(std::string(file.bytes.view()) + patch->append);
    }
  }
  for (const ProgramPatch* patch : plan.patches) {
    for (const auto& [name, text] : patch->files) files.push_back({name, Blob(text)});
  }
  files.insert(files.end(), plan.files.libraries.begin(), plan.files.libraries.end());
  return files;
}

/// `command` with the flags that make a compiler print the files that it reads. They go with `{flags}`, so a
/// command that does not take the usual flags does not get them.
Words reporting_dependencies(Words command, const Language& language, bool links) {
  Words flags = language.dependency_flags;
  // An option for the linker would make the compiler run it.
  if (!links) std::erase_if(flags, [](const std::string& flag) { return flag.starts_with("-Wl,"); });
  if (const auto place = std::ranges::find(command, "{flags}"); place != command.end())
    command.insert(place, flags.begin(), flags.end());
  return command;
}

/// Adds to a compiler's `errors` what only Gavel knows of their cause.
std::string explained(std::string errors, const SourceFiles& program) {
  const auto main = std::ranges::find(program.files, program.main, &NamedBlob::name);
  if (main != program.files.end() && main->bytes.size() == 0) return program.main + " is empty";
  for (const Diagnostic& include : program.missing_includes) {
    const std::string& name = include.place.file;
    // These are the words of GCC and of Clang.
    for (const std::string& complaint : {" " + name + ": No such file", "'" + name + "' file not found"}) {
      if (errors.find(complaint) != std::string::npos)
        return errors.insert(std::min(errors.rfind("\nhint: "), errors.size()), "\n" + include.text());
    }
  }
  return errors;
}

}  // namespace

RunResult Toolchain::run_compiler(const BuildPlan& plan, const Words& words, const Placeholders& more,
                                  std::vector<NamedBlob> files, const Words& readable,
                                  const std::stop_token& stop) {
  RunRequest request{plan.command(words, defaults().compilers, more), defaults().compilers};
  Command& command = request.command;
  if (plan.language->fork_server) command.preloaded.emplace();
  command.many_processes = forkable_words(request) == 0;
  command.readable.insert(command.readable.end(), {installed("include/gavel"), installed("libexec/gavel")});
  command.readable.insert(command.readable.end(), readable.begin(), readable.end());
  request.files = std::move(files);
  request.merge_output = command.many_processes && plan.language->dependency_flags.empty();
  request.keep_files = true;
  RunResult result = runner_.run(request, stop);
  if (result.ending == Ending::stopped || result.machine_fault() ||
      (result.ending == Ending::idle && result.contended))
    throw std::runtime_error(compiler_message(result));
  if (!result.succeeded() && result.errors.empty() && result.ending == Ending::exited)
    result.errors = result.output.view();
  return result;
}

/// What the language's `prepare` has made, once for each compiler.
fs::path Toolchain::prepared_folder(const BuildPlan& plan, const std::stop_token& stop) {
  const Language& language = *plan.language;
  Key key("prepared");
  key.add(plan.tools->identity)
      .add(language.prepare)
      .add(plan.settings.environment)
      .add(plan.placeholders.at("flags"));
  const Hash hash = key.add(sandbox() == Sandbox::on ? 1 : 0).hash();
  const std::shared_ptr<Build> build = build_for(hash);
  const std::scoped_lock lock(build->mutex);
  if (auto folder = cache_.find_folder(hash)) return *folder;
  const RunResult result = run_compiler(plan, language.prepare, {}, {}, {}, stop);
  if (!result.succeeded())
    throw std::runtime_error(language.name + " could not prepare its library: " + compiler_message(result));
  return cache_.put_folder(hash, result.files);
}

bool Toolchain::accepts(const BuildPlan& plan, const Words& more_flags) {
  Words flags = plan.placeholders.at("flags");
  flags.insert(flags.end(), more_flags.begin(), more_flags.end());
  const Placeholders more{{"flags", flags}, {"include", include_folders(plan, {})}};
  return run_compiler(plan, plan.patched(plan.language->compile), more, files_for_compiler(plan), {}, {})
      .succeeded();
}

Program Toolchain::make(const BuildPlan& plan, const std::stop_token& stop) {
  const Language& language = *plan.language;
  const cache_layout::FileTime start = cache_layout::now();
  const std::vector<NamedBlob> files = files_for_compiler(plan);
  if (language.compile.empty()) {
    dependencies_.record(plan.build, library_files(plan, {}), start);
    return {&plan, cache_.put_folder(plan.build.key, files)};
  }

  const Words command = reporting_dependencies(plan.patched(language.compile), language, true);
  const auto precompile = [&](const NamedBlob& source) {
    return run_compiler(plan, reporting_dependencies(language.precompile, language, false),
                        {{"sources", {source.name}}}, {source}, {}, stop);
  };
  std::optional<PrecompiledHeader> header =
      HeaderChoice(plan, cache_, dependencies_, precompile).choose(demand_);
  const bool uses_prepared = is_one_of("{prepared}", command);
  const Words prepared = uses_prepared ? Words{prepared_folder(plan, stop)} : Words();
  Words link_flags = plan.placeholders.at("link_flags");
  const auto attempt = [&] {
    Words readable = header ? Words{header->folder} : Words();
    Words flags = plan.placeholders.at("flags");
    if (header) flags.insert(flags.end(), header->flags.begin(), header->flags.end());
    const Placeholders more{{"include", include_folders(plan, readable)},
                            {"flags", flags},
                            {"link_flags", link_flags},
                            {"prepared", prepared}};
    readable.insert(readable.end(), prepared.begin(), prepared.end());
    return run_compiler(plan, command, more, files, readable, stop);
  };
  RunResult result = attempt();
  // A header that was put before the source would show in the errors, so they come from a compile without it.
  if (!result.succeeded() && header &&
      ((result.crashed() && !header->flags.empty()) || !cache_.has_all({header->key}))) {
    header.reset();
    result = attempt();
  }
  while (!result.succeeded()) {
    Words mended = mended_link_flags(link_flags, result, language);
    if (mended == link_flags) break;
    link_flags = std::move(mended);
    result = attempt();
  }
  if (!result.succeeded()) return {&plan, {}, compiler_message(result)};
  if (!plan.files.cannot_start.empty()) return {&plan, {}, plan.files.cannot_start};
  if (!language.keep_sources) {
    std::erase_if(result.files, [&](const NamedBlob& file) {
      return std::ranges::count(plan.files.files, file.name, &NamedBlob::name) > 0 ||
             std::ranges::count(plan.files.libraries, file.name, &NamedBlob::name) > 0;
    });
  }
  if (result.files.empty()) return {&plan, {}, "the compiler made no program"};
  std::erase_if(result.files, [](const NamedBlob& file) { return file.name == kWarningsFile; });
  if (result.errors.find_first_not_of(" \n") != std::string::npos)
    result.files.push_back({kWarningsFile, Blob(compiler_message(result))});

  Words libraries = library_files(plan, result.output.view());
  std::erase_if(libraries, [&](const std::string& file) { return file.starts_with(cache_.root().native()); });
  if (header) libraries.insert(libraries.end(), header->libraries.begin(), header->libraries.end());
  dependencies_.record(plan.build, std::move(libraries), start);
  return {&plan, cache_.put_folder(plan.build.key, result.files)};
}

std::shared_ptr<Toolchain::Build> Toolchain::build_for(const Hash& key) {
  const std::scoped_lock lock(builds_mutex_);
  // What did not compile for an earlier job may compile now, if a missing header has been installed.
  if (const std::uint64_t epoch = cache_.epoch(); std::exchange(builds_epoch_, epoch) != epoch)
    std::erase_if(builds_, [](const auto& build) { return build.second.use_count() == 1; });
  std::shared_ptr<Build>& build = builds_[key];
  if (!build) build = std::make_shared<Build>();
  return build;
}

Program Toolchain::compile(const BuildPlan& plan, const std::stop_token& stop) {
  const std::shared_ptr<Build> build = build_for(plan.build.key);
  const std::scoped_lock lock(build->mutex);
  if (!build->errors) {
    if (const auto folder = cache_.find_folder(plan.build.key)) return {&plan, *folder};
    Program program = make(plan, stop);
    if (program.compiled()) return program;
    build->errors = program.errors;
  }
  return {&plan, {}, explained(*build->errors, plan.files)};
}

}  // namespace gavel
