#include "judge/formats/cms/programs.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>

#include "checkers/word_list.hpp"
#include "judge/formats/detection.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/toolchain/scan.hpp"
#include "judge/toolchain/scripts.hpp"
#include "judge/toolchain/tools.hpp"

namespace gavel::cms {
namespace {

std::string first_line_of(const fs::path& file) {
  std::array<char, 256> start{};
  std::ifstream(file).get(start.data(), start.size());
  return start.data();
}

bool has_python2() {
  static const bool installed = [] {
    const std::vector<Language> languages = tool_languages();
    return find_tools(*std::ranges::find(languages, kPython2, &Language::id)).missing.empty();
  }();
  return installed;
}

/// Older tasks were written for Python 2, whose random numbers are not those of Python 3. Where it is not
/// installed, a program that may well work under Python 3 is run by that, as task-maker does today.
void choose_python(const PackageFolder& package, Source& source) {
  const Blob text = read_text(source.path);
  const bool only_runs_there =
      matches(text.view(), "(^|:)[ \t]*print[ \t]+[^( \t=]|^[^#]*\\b(xrange|raw_input)\\(", {}) &&
      !matches(text.view(), "\\b(xrange|raw_input) *=|^#!.*(python3|pypy3)", {});
  const bool asks_for_it = matches(first_line_of(source.path), "^#!.*(python2|pypy2|pypy[^3]|pypy$)", {});
  if (only_runs_there || (asks_for_it && has_python2())) {
    source.language = kPython2;
  } else if (asks_for_it) {
    source.language = "python";
    if (source.path.parent_path().filename() == "sol") return;
    package.problem.caveats.push_back(
        {{source.path},
         "this asks for Python 2 and is run by Python 3, which may give other results",
         "put python2 on PATH"});
  }
}

/// The links beside a Python program that it imports, and that lead to modules which a contest's tasks share.
void add_shared_modules(const PackageFolder& package, Source& source) {
  const std::vector<fs::path> shared = package.shared_files(source.path.parent_path(), {".py"});
  source.companions.insert(source.companions.end(), shared.begin(), shared.end());
  for (const Import& import : find_imports(read_text(source.path).view(), Imports::python)) {
    const fs::path module = source.path.parent_path() / import.name;
    // Any other link that leaves the task is refused here.
    if (fs::is_symlink(module) && std::ranges::count(shared, module) == 0)
      package.path(module.lexically_relative(package.problem.folder));
  }
}

/// Generators once ran in the task's folder, and some take the samples from the statement there.
void add_statement_if_read(const PackageFolder& package, Source& source) {
  const auto names_it = [](const fs::path& file) { return file_matches(file, R"(testo.*\.tex)"); };
  std::vector<fs::path> texts = glob(package.path("gen"), "*.py");
  texts.push_back(source.path);
  if (std::ranges::none_of(texts, names_it)) return;
  // One that goes by the name of its working folder would not find NAME.tex, and must not fall back on
  // another.
  const fs::path named = fs::canonical(package.problem.folder).filename().concat(".tex");
  for (const fs::path name : package.entries("testo")) {
    if (name.extension() != ".tex" || (name == "testo.tex" && package.has("testo" / named))) continue;
    if (std::error_code none; !fs::is_regular_file(fs::symlink_status(package.path("testo") / name, none)))
      continue;
    source.companions.push_back(package.path("testo" / name));
    package.problem.data_files_in_working_folder = true;
  }
}

bool is_python(const Source& source) {
  return source.path.extension() == ".py" || source.language == "python";
}

}  // namespace

Amendments with_eval_defined() { return {.defines = "#define EVAL 1\n", .pascal_defines = "{$define EVAL}"}; }

Words programs_named(const PackageFolder& package, const std::string& folder, const Words& stems) {
  Words found;
  for (const fs::path name : package.programs(folder)) {
    const bool is_by_product = is_one_of(name.extension().native(), {".o", ".pyc", ".exe", ".class", ".ppu",
                                                                     ".bak", ".orig", ".old", ".dSYM"});
    if (is_one_of(name.stem().native(), stems) && !is_by_product && !is_header(name))
      found.push_back(folder / name);
  }
  return found;
}

std::optional<std::string> find_program(const PackageFolder& package, const Words& names) {
  Words found;
  for (const fs::path name : names)
    std::ranges::copy(programs_named(package, name.parent_path(), {name.filename()}),
                      std::back_inserter(found));
  // A file with no extension beside a source was built from that.
  narrow(found, [](const fs::path& name) { return name.has_extension(); });
  if (found.empty()) return std::nullopt;
  const Place place{package.problem.folder / found[0]};
  if (found.size() > 1) throw UserError(place, "the task has both this and " + found[1], "keep only one");
  return found[0];
}

bool links_to_command(const PackageFolder& package, const std::string& name, const std::string& command) {
  std::error_code no_link;
  const fs::path target =
      fs::read_symlink(package.path(fs::path(name).parent_path()) / fs::path(name).filename(), no_link);
  return target == "/bin/" + command || target == "/usr/bin/" + command;
}

Source task_program(const PackageFolder& package, const std::string& name, const Place& place) {
  Source source = package.program(name, "", place);
  source.amendments = with_eval_defined();
  if (!fs::is_regular_file(source.path)) throw UserError({source.path}, "this is not a file");
  if (!source.path.has_extension()) {
    const std::string start = first_line_of(source.path);
    if (!start.starts_with("#!")) {
      throw UserError({source.path}, "this is a compiled program, and Gavel runs only what it builds",
                      "put its source beside it, such as " + source.path.filename().string() + ".cpp");
    }
    source.language = matches(start, "python|pypy", {})     ? "python"
                      : matches(start, "\\b(ba)?sh\\b", {}) ? "shell"
                                                            : "";
  }
  if (is_python(source)) choose_python(package, source);
  return source;
}

Source task_tool(const PackageFolder& package, const std::string& name, const Place& place) {
  Source source = task_program(package, name, place);
  source.protocol = "cms";
  if (is_python(source)) add_shared_modules(package, source);
  if (!name.starts_with("gen/")) return source;
  add_statement_if_read(package, source);
  for (const char* limits : {"gen/limiti.yaml", "gen/constraints.yaml"}) {
    if (!package.has(limits)) continue;
    source.companions.push_back(package.file(limits, {}));
    package.problem.data_files_in_working_folder = true;
  }
  return source;
}

}  // namespace gavel::cms
