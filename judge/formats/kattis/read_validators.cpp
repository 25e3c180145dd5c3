// Reads the input validators and the output validators.

#include <algorithm>

#include "checkers/word_list.hpp"
#include "judge/formats/kattis/domjudge.hpp"
#include "judge/formats/kattis/reader.hpp"
#include "judge/system/files.hpp"

namespace gavel::kattis {
namespace {

void read_input_validators(const PackageFolder& package, const Metadata& metadata) {
  for (const fs::path folder : {"input_validators", "input_format_validators"}) {
    for (const fs::path name : programs_in(package, metadata, folder)) {
      try {
        package.problem.validators.push_back(package.program(folder / name, "kattis"));
      } catch (const UserError& refusal) {
        // Verdicts do not depend on it, so the rest of the package can still be used.
        Diagnostic cause = refusal.diagnostic();
        cause.message += ", so the validator " + name.string() + " was not run";
        package.problem.unchecked.push_back(cause);
        package.problem.lacks_validator = cause;
      }
    }
  }
}

/// The names of the programs in a folder of output validators. One that holds only other files is refused,
/// since the default validator must not stand in for what was meant.
Words validator_names(const PackageFolder& package, const fs::path& folder) {
  Words names = package.programs(folder);
  for (const fs::path name : names.empty() ? package.entries(folder) : Words()) {
    if (name.stem() != "README" && name.extension() != ".md")
      throw UserError({package.path(folder / name)},
                      "this is no program, and the folder has no other output validator",
                      "give it the extension of its language, or remove it");
  }
  return names;
}

std::vector<Source> output_validators(const PackageFolder& package) {
  const Words inside = validator_names(package, "output_validator");
  if (!inside.empty() && !package.programs("output_validators").empty()) {
    package.problem.caveats.push_back(
        {{package.path("output_validators")}, "these are not used, since the package has output_validator/"});
  }
  if (inside.size() == 1 && fs::is_directory(package.path("output_validator/" + inside[0])))
    return {package.program("output_validator/" + inside[0], "kattis")};
  if (!inside.empty()) return {package.program("output_validator", "kattis")};

  const Words names = validator_names(package, "output_validators");
  const auto is_file = [&](const std::string& name) {
    return fs::is_regular_file(package.path("output_validators/" + name));
  };
  // DOMjudge takes the files that lie directly in the folder for one program.
  if (is_file("build") || is_file("run") ||
      (names.size() > 1 && package.has(kDomjudgeFile) && std::ranges::all_of(names, is_file)))
    return {package.program("output_validators", "kattis")};
  std::vector<Source> programs;
  programs.reserve(names.size());
  for (const std::string& name : names)
    programs.push_back(package.program("output_validators/" + name, "kattis"));
  return programs;
}

void read_checker(const PackageFolder& package, const Words& kinds, Metadata& metadata) {
  Problem& problem = package.problem;
  const bool interactive = is_one_of("interactive", kinds);
  const bool custom = is_one_of("custom", kinds) || interactive || problem.passes() > 1;
  const std::vector<Source> programs = output_validators(package);
  if (programs.empty()) {
    if (custom)
      throw UserError({package.path("problem.yaml")},
                      "this kind of problem needs an output validator, and the package has none");
    return;
  }
  if (metadata.version == Version::legacy && !custom) {
    problem.errors.push_back({{programs[0].path},
                              "this output validator is not used",
                              "write 'validation: custom' in problem.yaml"});
    return;
  }
  metadata.default_checker = false;
  if (interactive && programs.size() > 1)
    throw UserError({programs[1].path}, "an interactive problem can have only one output validator");
  if (interactive) {
    problem.task = InteractiveTask{programs[0], problem.passes()};
  } else {
    problem.checker = programs[0];
    problem.more_checkers.assign(programs.begin() + 1, programs.end());
  }
}

}  // namespace

void read_validators(const PackageFolder& package, const Words& kinds, Metadata& metadata) {
  read_input_validators(package, metadata);
  read_checker(package, kinds, metadata);
}

}  // namespace gavel::kattis
