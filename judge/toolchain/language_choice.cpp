// The part of ProgramBuilder that applies a problem's choices to the languages, and picks a program's
// language.

#include <algorithm>
#include <array>
#include <fstream>

#include "checkers/suggestion.hpp"
#include "checkers/word_list.hpp"
#include "judge/run/inherited_limits.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/program_builder.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/toolchain/scan.hpp"
#include "judge/toolchain/scripts.hpp"
#include "judge/toolchain/user_libraries.hpp"

namespace gavel {
namespace {

template <typename Languages>
auto& by_id(Languages& languages, const std::string& id, const Place& place = {}) {
  const auto found = std::ranges::find(languages, id, &Language::id);
  if (found != languages.end()) return *found;
  Words ids;
  for (const Language& language : languages) ids.push_back(language.id);
  throw UnknownLanguage(place, "unknown language '" + id + "'", suggestion(id, ids));
}

/// The `#!` line of one of the program's files; empty if it has none.
std::string shebang_of(const Source& source, const fs::path& file) {
  std::array<char, 256> start{};
  if (source.text) {
    source.text->view().copy(start.data(), std::min(start.size() - 1, source.text->view().find('\n')));
  } else {
    std::ifstream(file).get(start.data(), start.size());
  }
  return std::string_view(start.data()).starts_with("#!") ? start.data() : "";
}

[[noreturn]] void refuse_as_no_program(const Source& source) {
  constexpr std::size_t kMostNamed = 3;
  const Place place{source.path};
  const std::string hint = "'gavel doctor' lists the languages";
  if (!source.is_folder()) {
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

}  // namespace

ProgramBuilder::ProgramBuilder(Toolchain& toolchain, LanguageChoices choices, fs::path package,
                               std::vector<fs::path> hidden)
    : toolchain_(toolchain),
      choices_(std::move(choices)),
      package_(std::move(package)),
      hidden_(std::move(hidden)),
      languages_(toolchain.languages()),
      tool_languages_(tool_languages()) {
  hidden_.push_back(toolchain.cache().root());
  for (Language& language : languages_) {
    unshow_folders(language.added, hidden_);
    if (choices_.same_time_for_all) language.usual.time_multiplier = 1;
    std::ranges::copy(language.extensions, std::back_inserter(extensions_));
  }
  for (const auto& [standard, place] : choices_.standards) {
    Words known;
    for (Language& language : languages_) {
      std::ranges::copy(language.standards, std::back_inserter(known));
      if (!is_one_of(standard, language.standards)) continue;
      language.standard = standard;
      language.standard_for.clear();
    }
    if (!is_one_of(standard, known))
      throw UserError(place, "unknown standard '" + standard + "'", suggestion(standard, known));
  }
  for (const auto& [id, factor, place] : choices_.time_multipliers) {
    by_id(languages_, id, place).usual.time_multiplier = factor;
  }
  for (const std::string& id : choices_.preferred) by_id(languages_, id, {"--language"});
  for (const std::string& id : choices_.for_solutions) by_id(languages_, id, {"prefer"});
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

/// Whether the program imports a module that was installed for another interpreter, as NumPy is for CPython.
bool ProgramBuilder::lacks_modules_of_another(const Language& language, const Source& source,
                                              const std::vector<fs::path>& files) const {
  if (language.imports != Imports::python) return false;
  Words others;
  for (const Language& other : languages_) {
    if (&other != &language && other.imports == language.imports)
      std::ranges::copy(tools(other).libraries, std::back_inserter(others));
  }
  // Debian's PyPy looks in CPython's folder too, where it cannot load what is compiled.
  Words own = tools(language).libraries;
  std::erase_if(own, [&](const std::string& folder) { return is_one_of(folder, others); });
  const auto is_in = [](const Words& folders, const Import& import) {
    std::error_code unreachable;
    return std::ranges::any_of(folders, [&](const std::string& folder) {
      return fs::exists(folder + "/" + import.name, unreachable);
    });
  };
  return std::ranges::any_of(files, [&](const fs::path& file) {
    const Blob text = source.text ? *source.text : read_file(file);
    return std::ranges::any_of(find_imports(text.view(), language.imports), [&](const Import& import) {
      return is_in(others, import) && !is_in(own, import);
    });
  });
}

const Language& ProgramBuilder::language_of(const Source& source) const {
  return language_of(source, own_files(source));
}

const Language& ProgramBuilder::language_of(const Source& source, const std::vector<fs::path>& listed) const {
  if (is_scripted(source)) return by_id(tool_languages_, kScripted);
  if (std::ranges::count(languages_, source.language, &Language::id) == 0 &&
      std::ranges::count(tool_languages_, source.language, &Language::id) > 0)
    return by_id(tool_languages_, source.language);
  if (!source.language.empty()) return by_id(languages_, source.language, {source.path});
  for (const Language& language : tool_languages_) {
    if (source.tool && language.id != kPython2 &&
        is_one_of(source.path.extension().native(), language.extensions))
      return language;
  }
  const std::vector<fs::path> files = sources_among(listed, source.path, extensions_);
  if (files.empty()) refuse_as_no_program(source);
  const fs::path& file = files[0];
  const std::string shebang = shebang_of(source, file);
  const auto shebang_names = [&](const std::string& word) {
    return !word.empty() && shebang.find(word) != std::string::npos;
  };
  fs::path other;
  std::vector<const Language*> fitting;
  for (const Language& language : languages_) {
    const auto is_in_it = [&](const fs::path& one) { return has_extension(one, language.extensions); };
    if (!is_in_it(file)) continue;
    if (const auto foreign = std::ranges::find_if_not(files, is_in_it); foreign != files.end()) {
      other = *foreign;
      continue;
    }
    if (is_one_of(language.id, choices_.preferred)) return language;
    if (shebang_names("python2")) throw MissingToolchain({source.path}, "Python 2 is not supported");
    const bool is_default = !source.tool && choices_.preferred.empty() &&
                            is_one_of(language.id, choices_.for_solutions) &&
                            !lacks_modules_of_another(language, source, files);
    if ((is_default || shebang_names(language.shebang)) && tools(language).missing.empty()) return language;
    fitting.push_back(&language);
  }
  if (fitting.empty()) throw two_programs(source, file, other);
  const auto installed =
      std::ranges::find_if(fitting, [&](const Language* one) { return tools(*one).missing.empty(); });
  return installed == fitting.end() ? *fitting.front() : **installed;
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

}  // namespace gavel
