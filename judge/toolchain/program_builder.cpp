#include "judge/toolchain/program_builder.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "checkers/suggestion.hpp"
#include "judge/run/inherited_limits.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"
#include "judge/toolchain/defaults.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/toolchain/scripts.hpp"

namespace gavel {
namespace {

bool contains(const Words& words, const std::string& word) {
  return std::ranges::find(words, word) != words.end();
}

void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

template <typename Languages>
auto& by_id(Languages& languages, const std::string& id, const Place& place = {}) {
  const auto found = std::ranges::find(languages, id, &Language::id);
  if (found != languages.end()) return *found;
  Words ids;
  for (const Language& language : languages) ids.push_back(language.id);
  throw UnknownLanguage(place, "unknown language '" + id + "'", suggestion(id, ids));
}

bool has_shebang(const fs::path& file, const std::string& word) {
  if (word.empty()) return false;
  std::array<char, 256> start{};
  std::ifstream(file).get(start.data(), start.size());
  const std::string_view line = start.data();
  return line.starts_with("#!") && line.find(word) != std::string_view::npos;
}

[[noreturn]] void refuse_as_no_program(const Source& source) {
  constexpr std::size_t kMostNamed = 3;
  const Place place{source.path};
  const std::string hint = "'gavel doctor' lists the languages";
  if (!fs::is_directory(source.path)) {
    const std::string extension = source.path.extension();
    throw UnknownLanguage(
        place,
        "unknown language: " +
            (extension.empty() ? "the name has no extension" : "none has the extension '" + extension + "'"),
        hint);
  }
  const std::vector<fs::path> files = files_below(source.path);
  if (files.empty()) throw UnknownLanguage(place, "the folder is empty");
  std::string names;
  for (std::size_t index = 0; index < std::min(files.size(), kMostNamed); ++index)
    names += (index == 0 ? "" : ", ") + files[index].filename().string();
  if (files.size() > kMostNamed) names += " and " + counted(files.size() - kMostNamed, "other file");
  throw UnknownLanguage(place, "unknown language: there is no source here, only " + names);
}

/// Gavel's public headers and warm runtime go into programs, so programs are built again when they change.
Hash hash_of_installed(const fs::path& relative) {
  static Memo<fs::path, Hash> known;
  return known.get(relative, [&] {
    return fs::is_regular_file(installed(relative)) ? hash_of(read_file(installed(relative)).view()) : Hash();
  });
}

constexpr const char* kWarmObject = "libexec/gavel/warm.o";

/// The number in "c++17", "c2x" or "rust2021".
std::string year_of(const std::string& standard) {
  return standard.substr(std::min(standard.size(), standard.find_first_of("0123456789")));
}

}  // namespace

ProgramBuilder::ProgramBuilder(Toolchain& toolchain, LanguageChoices choices, fs::path package)
    : toolchain_(toolchain),
      choices_(std::move(choices)),
      package_(std::move(package)),
      languages_(toolchain.languages()),
      tool_languages_(tool_languages()) {
  for (Language& language : languages_) {
    if (choices_.same_time_for_all) language.usual.time_multiplier = 1;
    append(extensions_, language.extensions);
  }
  for (const auto& [standard, place] : choices_.standards) {
    Words known;
    for (Language& language : languages_) {
      append(known, language.standards);
      if (contains(language.standards, standard)) language.standard = standard;
    }
    if (!contains(known, standard))
      throw UserError(place, "unknown standard '" + standard + "'", suggestion(standard, known));
  }
  for (const auto& [id, factor, place] : choices_.time_multipliers) {
    by_id(languages_, id, place).usual.time_multiplier = factor;
  }
  for (const std::string& id : choices_.preferred) by_id(languages_, id, {"--language"});
  for (const std::string& id : choices_.customary) by_id(languages_, id, {"prefer"});
}

const Tools& ProgramBuilder::tools(const Language& language) const {
  return tools_.get(&language, [&] {
    Tools found = find_tools(language);
    const bool sanitize = sanitizes(language);
    const Bytes needed = (sanitize ? language.sanitized : language.usual).address_space;
    if (found.missing.empty() && address_space_cap().value_or(needed) < needed) {
      found.missing = language.name + (sanitize ? " with sanitizers" : "") + " needs " + to_text(needed) +
                      " of address space, which 'ulimit -v' does not allow";
    }
    return found;
  });
}

const Language& ProgramBuilder::language_of(const Source& source) const {
  if (is_scripted(source)) return by_id(tool_languages_, kScripted);
  if (!source.language.empty()) return by_id(languages_, source.language, {source.path});
  for (const Language& language : tool_languages_) {
    if (source.tool && contains(language.extensions, source.path.extension())) return language;
  }
  const std::vector<fs::path> files = sources_in(source, extensions_);
  if (files.empty()) refuse_as_no_program(source);
  const fs::path& file = files[0];
  fs::path other;
  std::vector<const Language*> fitting;
  for (const Language& language : languages_) {
    const auto is_in_it = [&](const fs::path& one) { return has_extension(one, language.extensions); };
    if (!is_in_it(file)) continue;
    if (const auto stranger = std::ranges::find_if_not(files, is_in_it); stranger != files.end()) {
      other = *stranger;
      continue;
    }
    if (contains(choices_.preferred, language.id)) return language;
    if (has_shebang(file, "python2")) throw MissingToolchain({source.path}, "Python 2 is not supported");
    const bool customary =
        !source.tool && choices_.preferred.empty() && contains(choices_.customary, language.id);
    if ((customary || has_shebang(file, language.shebang)) && tools(language).missing.empty())
      return language;
    fitting.push_back(&language);
  }
  if (fitting.empty()) throw two_programs(source, file, other);
  const auto installed =
      std::ranges::find_if(fitting, [&](const Language* one) { return tools(*one).missing.empty(); });
  return installed == fitting.end() ? *fitting.front() : **installed;
}

const BuildPlan& ProgramBuilder::plan(const Source& source) const {
  Words identity{source.path,
                 source.reach,
                 source.language,
                 source.includes_sources ? "all" : "",
                 source.tool ? "tool" : "",
                 source.entry,
                 source.standard};
  identity.insert(identity.end(), source.companions.begin(), source.companions.end());
  return plans_.get(identity, [&] { return read(source); });
}

BuildPlan ProgramBuilder::read(const Source& source) const {
  if (!fs::exists(source.path)) throw UserError({source.path}, "there is no such file");
  const Language& language = language_of(source);
  SourceFiles files = gather(source, language, choices_.additions);
  toolchain_.expect(files);
  return plan(source.path, language, std::move(files), source.standard);
}

std::string ProgramBuilder::unavailable(const Source& source) const {
  try {
    return tools(language_of(source)).missing;
  } catch (const UnknownLanguage& error) {
    return error.diagnostic().message;
  } catch (const MissingToolchain& error) {
    return error.diagnostic().message;
  } catch (const UserError&) {
    // That is the program's own fault, and comes up where it is built.
    return {};
  }
}

BuildPlan ProgramBuilder::plan(const fs::path& path, const Language& language, SourceFiles files,
                               const std::string& standard) const {
  const Tools& found = tools(language);
  if (!found.missing.empty()) throw MissingToolchain({path}, found.missing);
  const bool sanitize = sanitizes(language);
  BuildPlan plan{path, &language, &found, std::move(files)};
  plan.runtime = sanitize ? language.sanitized : language.usual;

  const std::string year = year_of(contains(language.standards, standard) ? standard : language.standard);
  Words flags = expand(language.flags, {{"standard_year", {year}}}, language.place);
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
    key.add(hash_of_installed(kWarmObject));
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
  for (const std::string& header : plan.files.system_headers) {
    if (header.starts_with("gavel/")) key.add(hash_of_installed("include" / fs::path(header)));
    // The system's headers change with the compiler; a library that the user put in /usr/local does not.
    std::error_code none;
    if (const fs::path local = "/usr/local/include/" + header; fs::is_regular_file(local, none))
      key.add_identity(local);
  }
  // What was built with no sandbox may hold files that a sandboxed compiler could not have read.
  key.add(toolchain_.sandbox() == Sandbox::on ? 1 : 0);
  plan.finished = !package_.empty() && is_within(fs::absolute(path), fs::absolute(package_));
  plan.build_key = key.hash();
  plan.key = Key(plan.build_key)
                 .add(guard.applied_to(language.run))
                 .add(plan.runtime.environment)
                 .add(guard.environment)
                 .hash();
  return plan;
}

const Program& ProgramBuilder::require(const Source& source) const {
  const BuildPlan& planned = plan(source);
  const Program& program = required_.get(&planned, [&] { return compile(planned); });
  if (!program.compiled()) throw UserError({source.path}, "does not compile:\n" + program.errors);
  return program;
}

}  // namespace gavel
