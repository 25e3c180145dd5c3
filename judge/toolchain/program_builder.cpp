#include "judge/toolchain/program_builder.hpp"

#include <algorithm>

#include "checkers/word_list.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"
#include "judge/toolchain/project.hpp"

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

}  // namespace

const BuildPlan& ProgramBuilder::plan(const Source& source) const {
  Words identity{source.path,
                 source.include_root,
                 source.language,
                 source.includes_sources ? "all" : "",
                 source.tool ? "tool" : "",
                 source.entry,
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
  } catch (const UserError&) {
    require_whole();
    throw;
  }
  require_whole();
  toolchain_.expect(files);
  return plan(source.path, *language, std::move(files), source.standard);
}

BuildPlan ProgramBuilder::plan(const fs::path& path, const Language& language, SourceFiles files,
                               const std::string& standard) const {
  const Tools& found = tools(language);
  if (!found.missing.empty()) throw MissingToolchain({path}, found.missing);
  const bool sanitize = sanitizes(language);
  BuildPlan plan{path, &language, &found, std::move(files)};
  plan.settings = sanitize ? language.sanitized : language.usual;
  if (plan.files.unbuffered) plan.settings.environment.emplace_back("PYTHONUNBUFFERED=1");

  const std::string year = year_of(is_one_of(standard, language.standards) ? standard : language.standard);
  Words flags = expand(language.flags, {{"standard_year", {year}}}, language.place);
  // With this flag, what GCC prints of the headers that it read is lost on the way to the assembler.
  if (!language.dependency_flags.empty()) std::erase(flags, "-pipe");
  Words link_flags;
  if (sanitize) {
    append(flags, language.sanitize_flags);
  } else {
    link_flags = language.link_flags;
    for (const auto& [tool, more] : language.link_flags_with) {
      if (find_on_path(tool, found.path)) append(link_flags, more);
    }
  }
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
                       {"standard_year", {year}},
                       {"flags", flags},
                       {"link_flags", link_flags},
                       {"include", {installed("include")}},
                       {"sources", plan.files.sources},
                       {"main", {plan.files.main}},
                       {"class", {plan.files.main_class.empty() ? "Main" : plan.files.main_class}}};

  const CrashGuard& guard = plan.guard();
  key.add(found.identity).add(guard.applied_to(language.compile)).add(language.keep_sources ? 1 : 0);
  key.add(guard.append);
  for (const auto& [name, text] : guard.files) key.add(name).add(text);
  for (const auto& [name, value] : plan.placeholders) key.add(value);
  for (const NamedBlob& file : plan.files.files) key.add(file.name).add(file.bytes.view());
  // What was built with no sandbox may hold files that a sandboxed compiler could not have read.
  key.add(toolchain_.sandbox() == Sandbox::on ? 1 : 0);
  plan.in_package = !package_.empty() && is_within(fs::absolute(path), fs::absolute(package_));
  plan.build = toolchain_.version_of(key.add(plan.files.cannot_start).hash());
  plan.key = Key(plan.build.key)
                 .add(guard.applied_to(language.run))
                 .add(plan.settings.environment)
                 .add(guard.environment)
                 .hash();
  return plan;
}

const Program& ProgramBuilder::require(const Source& source) const {
  const BuildPlan& planned = plan(source);
  const Program& program = required_.get(&planned, [&] { return compile(planned); });
  if (!program.compiled()) throw UserError({source.path}, "does not compile:\n" + program.errors);
  // If it has left the cache, it is built again in the same place.
  if (!toolchain_.cache().has_all({planned.build.key})) compile(planned);
  return program;
}

}  // namespace gavel
