#include "judge/toolchain/program_builder.hpp"

#include <algorithm>

#include "checkers/word_list.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/toolchain/scan.hpp"
#include "judge/toolchain/user_libraries.hpp"

namespace gavel {
namespace {

void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

constexpr const char* kWarmObject = "libexec/gavel/warm.o";

/// The warm runtime is linked into programs, so they are built again when it changes.
const Hash& hash_of_warm_object() {
  static const Hash hash = hash_of(read_file(installed(kWarmObject)).view());
  return hash;
}

/// The number in "c++17", "c2x" or "rust2021".
std::string year_of(const std::string& standard) {
  return standard.substr(std::min(standard.size(), standard.find_first_of("0123456789")));
}

/// Where the compiler's helpers may lie. One that is installed apart from the system, as conda's GCC is,
/// gives its linker options that the system's linkers need not know.
std::string helper_path(const Tools& tools) {
  return is_within(tools.compiler, "/usr") ? tools.path : tools.compiler.parent_path().string();
}

/// `asked` if the language has it, or else the one that the main file's extension or the problem calls for.
std::string standard_of(const Language& language, const std::string& asked, const fs::path& main) {
  if (is_one_of(asked, language.standards)) return asked;
  const auto found = language.standard_for.find(main.extension());
  return found == language.standard_for.end() ? language.standard : found->second;
}

/// Starts a Python program through call_function.py.
const ProgramPatch& function_caller() {
  static const ProgramPatch patch{
      .files = {{"gavel_call.py",
                 std::string(read_file(installed("libexec/gavel/call_function.py")).view())}},
      .replace = {{"{build}/{main}", {"{build}/gavel_call.py", "{build}/{main}", "{function}"}}}};
  return patch;
}

std::vector<const ProgramPatch*> patches_for(const SourceFiles& program, const Language& language) {
  std::vector<const ProgramPatch*> patches;
  if (program.tool) patches.push_back(&language.guard);
  if (!program.function.empty()) patches.push_back(&function_caller());
  const auto main = std::ranges::find(program.files, program.main, &NamedBlob::name);
  if (main == program.files.end()) return patches;
  const auto has = [&](const std::string& pattern) {
    return !pattern.empty() && matches(main->bytes.view(), pattern, language.place);
  };
  for (const Adaptation& adaptation : language.adaptations) {
    if (has(adaptation.when) && !has(adaptation.unless)) patches.push_back(&adaptation.patch);
  }
  return patches;
}

}  // namespace

const BuildPlan& ProgramBuilder::plan(const Source& source) const {
  Words identity{source.path,
                 source.include_root,
                 source.language,
                 source.includes_sources ? "all" : "",
                 source.tool ? "tool" : "",
                 source.entry,
                 source.function,
                 source.standard,
                 std::to_string(static_cast<int>(source.build)),
                 source.text ? hash_of(source.text->view()) : ""};
  identity.insert(identity.end(), source.companions.begin(), source.companions.end());
  append(identity, source.amendments.identity());
  return plans_.get(identity, [&] { return read(source); });
}

BuildPlan ProgramBuilder::read(const Source& source) const {
  // The files of a zip or of a farm's batch lie in the cache, and the author is not to blame if they go.
  const auto require_whole = [&] { toolchain_.cache().require_whole(source.path); };
  const Language* language = nullptr;
  SourceFiles files;
  try {
    if (!source.text && !fs::exists(source.path)) throw UserError({source.path}, "there is no such file");
    const std::vector<fs::path> listed = own_files(source);
    language = &as_built(language_of(source, listed), source.build);
    files = gather(source, listed, *language, choices_.additions);
    files.libraries = copied_libraries(files, source, *language, hidden_);
  } catch (const UserError&) {
    require_whole();
    throw;
  }
  require_whole();
  toolchain_.expect(files);
  BuildPlan planned = plan(source.path, *language, std::move(files), source.standard);
  planned.explains_errors = true;
  return planned;
}

BuildPlan ProgramBuilder::plan(const fs::path& path, const Language& language, SourceFiles files,
                               const std::string& standard) const {
  const Tools& found = tools(language);
  if (!found.missing.empty()) throw MissingToolchain({path}, found.missing);
  const bool sanitize = sanitizes(language);
  BuildPlan plan{path, &language, &found, std::move(files)};
  plan.settings = sanitize ? language.sanitized : language.usual;
  if (plan.files.unbuffered) plan.settings.environment.emplace_back("PYTHONUNBUFFERED=1");

  plan.standard = standard_of(language, standard, plan.files.main);
  plan.folders = shown_folders(language, path);
  plan.patches = patches_for(plan.files, language);

  const std::string year = year_of(plan.standard);
  Words flags =
      expand(language.flags, {{"standard", {plan.standard}}, {"standard_year", {year}}}, language.place);
  append(flags, language.added.flags);
  Words added_link_flags;
  for (std::string& flag : expand(language.include_flags, {{"folder", plan.folders}}, language.place)) {
    const bool links =
        language.imports == Imports::c && (flag.starts_with("-L") || flag.starts_with("--for-linker"));
    (links ? added_link_flags : flags).push_back(std::move(flag));
  }
  append(added_link_flags, language.added.link_flags);
  // With this flag, what GCC prints of the headers that it read is lost on the way to the assembler.
  if (!language.dependency_flags.empty()) std::erase(flags, "-pipe");
  Words link_flags;
  if (sanitize) {
    append(flags, language.sanitize_flags);
  } else {
    link_flags = language.link_flags;
    for (const auto& [tool, more] : language.link_flags_with) {
      if (find_on_path(tool, helper_path(found))) append(link_flags, more);
    }
  }
  append(link_flags, added_link_flags);
  for (const std::string& archive : language.support)
    link_flags.push_back(installed("libexec/gavel") / archive);
  std::string more_path;
  for (const std::string& folder : plan.folders) more_path += ":" + folder;
  // testlib.h defines hundreds of functions, and dropping the unused ones early halves the compiler's work.
  const auto is_testlib = [](const NamedBlob& file) { return file.name.ends_with("testlib.h"); };
  if (language.imports == Imports::c && plan.files.sources.size() == 1 &&
      std::ranges::any_of(plan.files.files, is_testlib))
    link_flags.emplace_back("-fwhole-program");
  Key key("program");
  if (language.warm == WarmLoading::linked && fs::exists(installed(kWarmObject))) {
    link_flags.push_back(installed(kWarmObject));
    key.add(hash_of_warm_object());
  }
  plan.placeholders = {{"compiler", {found.compiler}},
                       {"runtime", {found.runtime}},
                       {"standard", {plan.standard}},
                       {"standard_year", {year}},
                       {"more_path", {more_path}},
                       {"flags", flags},
                       {"link_flags", link_flags},
                       {"include", {installed("include")}},
                       {"sources", plan.files.sources},
                       {"main", {plan.files.main}},
                       {"function", {plan.files.function}},
                       {"class", {plan.files.main_class.empty() ? "Main" : plan.files.main_class}}};

  key.add(found.identity).add(plan.patched(language.compile)).add(language.keep_sources ? 1 : 0);
  Words environment = plan.settings.environment;
  for (const ProgramPatch* patch : plan.patches) {
    key.add(patch->append);
    for (const auto& [name, text] : patch->files) key.add(name).add(text);
    append(environment, patch->environment);
  }
  for (const auto& [text, more] : language.link_flags_for) key.add(text).add(more);
  for (const NamedBlob& file : plan.files.libraries) key.add(file.name).add(file.bytes.view());
  for (const auto& [name, value] : plan.placeholders) key.add(value);
  for (const NamedBlob& file : plan.files.files) key.add(file.name).add(file.bytes.view());
  // What was built with no sandbox may hold files that a sandboxed compiler could not have read.
  key.add(toolchain_.sandbox() == Sandbox::on ? 1 : 0);
  plan.in_package = !package_.empty() && is_within(fs::absolute(path), fs::absolute(package_));
  plan.build = toolchain_.version_of(key.add(plan.files.cannot_start).hash());
  plan.key = Key(plan.build.key).add(plan.patched(language.run)).add(environment).hash();
  return plan;
}

const Program& ProgramBuilder::require(const Source& source) const {
  const BuildPlan& planned = plan(source);
  const Program& program = required_.get(&planned, [&] { return compile(planned); });
  if (!program.compiled()) throw UserError({source.path}, "does not compile:\n" + program.errors);
  // A JVM that cannot start exits with status 1, which from a checker would mean a wrong answer.
  const Language& language = *planned.language;
  if (source.tool && !language.compiler.empty() && !language.runtime.empty()) {
    if (const std::string& fault = fault_of(language); !fault.empty())
      throw MissingToolchain({source.path}, language.name + " does not work here: " + fault);
  }
  // If it has left the cache, it is built again in the same place.
  if (!toolchain_.cache().has_all({planned.build.key})) compile(planned);
  return program;
}

}  // namespace gavel
