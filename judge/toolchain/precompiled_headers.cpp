#include "judge/toolchain/precompiled_headers.hpp"

#include <algorithm>
#include <mutex>

#include "checkers/word_list.hpp"
#include "judge/system/installation.hpp"
#include "judge/toolchain/leading_imports.hpp"
#include "judge/toolchain/libraries.hpp"

namespace gavel {
namespace {

constexpr const char* kSharedSetName = "gavel-leading-includes.hpp";
/// The header that has all the standard's.
constexpr const char* kWholeLibrary = "bits/stdc++.h";
/// Making a set costs about as much as this many compiles. The programs of another system's package are
/// seldom compiled again, so more of them must share one.
constexpr std::size_t kCompilesPerSet = 3;
constexpr std::size_t kCompilesPerSetInPackage = 6;

/// The leading includes of a program that may have headers put before its first line.
Words forcible_includes(const BuildPlan& plan) {
  const SourceFiles& program = plan.files;
  const auto main = std::ranges::find(program.files, program.main, &NamedBlob::name);
  // The flag would apply to every source, and a user's library may have a header of a standard name. Clang
  // refuses a precompiled header whose source has gone.
  if (program.sources.size() != 1 || main == program.files.end() || !program.libraries.empty() ||
      !plan.folders.empty() || plan.tools->compiler.filename().native().find("clang") != std::string::npos)
    return {};
  return leading_includes(main->bytes.view());
}

Words words_of_set(const HeaderSet& set) { return {set.begin(), set.end()}; }

}  // namespace

std::optional<PrecompiledHeader> HeaderChoice::choose(HeaderDemand& demand) const {
  // A compiler can use only one, and only for the first include.
  const Words& listed = plan_.language->precompiled;
  if (listed.empty() || plan_.files.system_headers.empty()) return std::nullopt;
  const std::string& first = plan_.files.system_headers.front();
  if (is_one_of(first, listed)) return listed_header(first, demand);

  const Words includes = forcible_includes(plan_);
  const auto whole = std::ranges::find(includes, kWholeLibrary);
  const Words before(includes.begin(), whole);
  const HeaderSet leading = standard_headers_leading(before);
  const bool has_whole = whole != includes.end() && is_one_of(kWholeLibrary, listed) &&
                         leading == HeaderSet(before.begin(), before.end());
  std::optional<PrecompiledHeader> header =
      has_whole ? listed_header(kWholeLibrary, demand) : shared_set(leading);
  if (header)
    header->flags = {"-include", has_whole ? kWholeLibrary : (header->folder / kSharedSetName).native()};
  return header;
}

std::optional<PrecompiledHeader> HeaderChoice::listed_header(const std::string& header,
                                                             HeaderDemand& demand) const {
  if (auto found = find({header}, header)) return found;
  if (plan_.in_package && !demand.is_worth_it(header, key_for({header}, header), cache_)) return std::nullopt;
  return make({header}, header);
}

std::optional<PrecompiledHeader> HeaderChoice::shared_set(const HeaderSet& leading) const {
  if (leading.empty()) return std::nullopt;
  std::optional<PrecompiledHeader> header;
  std::optional<HeaderSet> wanted;
  change_history([&](IncludeHistory& history) {
    while (const std::optional<HeaderSet> best = history.best_for(leading)) {
      header = find(words_of_set(*best), kSharedSetName);
      if (header) break;
      history.remove_precompiled(*best);
    }
    wanted = history.add_program(leading, plan_.in_package ? kCompilesPerSetInPackage : kCompilesPerSet);
  });
  if (!wanted) return header;
  std::optional<PrecompiledHeader> better = find(words_of_set(*wanted), kSharedSetName);
  if (!better) better = make(words_of_set(*wanted), kSharedSetName);
  if (!better) return header;
  change_history([&](IncludeHistory& history) { history.add_precompiled(*wanted); });
  return better;
}

/// The history is in the cache, so that separate commands add up. If two write it at once, only a hint is
/// lost.
void HeaderChoice::change_history(const std::function<void(IncludeHistory&)>& change) const {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const Hash key = key_for({}, "history").hash();
  const Words stored = cache_.recall(key).value_or(Words());
  IncludeHistory history(stored);
  change(history);
  if (const Words changed = history.fields(); changed != stored) cache_.remember(key, changed);
}

Key HeaderChoice::key_for(const Words& headers, const std::string& name) const {
  Key key("precompiled header");
  key.add(headers)
      .add(name)
      .add(plan_.tools->identity)
      .add(plan_.language->precompile)
      .add(plan_.placeholders.at("flags"));
  return key.add(installed("include").native());
}

std::optional<PrecompiledHeader> HeaderChoice::find(const Words& headers, const std::string& name) const {
  const DependencyRecords::Version version = dependencies_.current(key_for(headers, name).hash());
  std::optional<Words> libraries = dependencies_.files_of(version);
  const auto folder = libraries ? cache_.find_folder(version.key) : std::nullopt;
  if (!folder) return std::nullopt;
  return {{version.key, *folder, std::move(*libraries)}};
}

std::optional<PrecompiledHeader> HeaderChoice::make(const Words& headers, const std::string& name) const {
  const DependencyRecords::Version version = dependencies_.current(key_for(headers, name).hash());
  // If another thread or process is building it, compiling without it is quicker than waiting.
  const Descriptor claim = cache_.try_claim(version.known);
  if (!claim) return std::nullopt;
  const cache_layout::FileTime start = cache_layout::now();
  std::string text;
  for (const std::string& header : headers) text += "#include <" + header + ">\n";
  try {
    const RunResult result = precompile_({"all.hpp", Blob(text)});
    const auto made = std::ranges::find(result.files, "program", &NamedBlob::name);
    if (!result.succeeded() || made == result.files.end()) return std::nullopt;
    Words libraries = library_files(plan_, result.output.view());
    dependencies_.record(version, libraries, start);
    std::vector<NamedBlob> files{{name + ".gch", made->bytes}};
    // A compiler that cannot use the precompiled form reads the text.
    if (name == kSharedSetName) files.push_back({name, Blob(text)});
    return {{version.key, cache_.put_folder(version.key, files), std::move(libraries)}};
  } catch (const std::runtime_error&) {
    // It takes up to 100 MB, and a machine that has no room for it may still compile the program.
    return std::nullopt;
  }
}

}  // namespace gavel
