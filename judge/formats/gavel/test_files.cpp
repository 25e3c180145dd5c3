#include "judge/formats/gavel/test_files.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "judge/system/files.hpp"

namespace gavel::gavel_yaml {
namespace {

/// `pattern` with the letters of its last part matching in either case.
std::string in_any_case(const fs::path& pattern) {
  std::string name;
  bool in_brackets = false;
  for (const unsigned char c : pattern.filename().string()) {
    in_brackets = c == '[' || (in_brackets && c != ']');
    if (in_brackets || std::isalpha(c) == 0) {
      name += static_cast<char>(c);
    } else {
      name += {'[', static_cast<char>(std::tolower(c)), static_cast<char>(std::toupper(c)), ']'};
    }
  }
  return pattern.parent_path() / name;
}

/// The tests' input and answer files, without their extensions.
std::set<fs::path> stems_in_use(const Problem& problem) {
  std::set<fs::path> stems;
  for (const TestSpec& test : problem.tests) {
    if (const auto* input = std::get_if<FileInput>(&test.input))
      stems.insert(fs::path(input->file).replace_extension());
    for (fs::path file : {test.answer, test.expected}) stems.insert(file.replace_extension());
  }
  return stems;
}

bool holds_any(const fs::path& folder, const std::set<fs::path>& paths) {
  const auto next = paths.lower_bound(folder);
  return next != paths.end() && is_within(*next, folder);
}

}  // namespace

bool is_glob(const std::string& pattern) { return pattern.find_first_of("*?[") != std::string::npos; }

std::vector<fs::path> matching_files(const yaml::Node& pattern, const ProblemFolder& folder) {
  const std::string& text = pattern.text();
  std::vector<fs::path> files =
      is_glob(text) ? glob(folder.path(), text) : std::vector{folder.existing(text, pattern.place())};
  std::erase_if(files, [&](const fs::path& file) {
    if (is_glob(text) && file.parent_path().filename() == kFindingsFolder) return true;
    std::error_code unreachable;
    const fs::file_status status = fs::status(file, unreachable);
    if (fs::is_regular_file(status) || fs::is_directory(status)) return fs::is_directory(status);
    throw UserError({file.lexically_normal()},
                    fs::exists(status) ? "this is not a file" : "this is a link to a file that is not there");
  });
  if (files.empty()) {
    throw UserError(pattern.place(), "no file matches '" + text + "'",
                    "name input files from the folder of gavel.yaml, like samples/*.in");
  }
  return files;
}

void note_unused_files(const yaml::Node& tests, Problem& problem, const ProblemFolder& folder) {
  std::set<fs::path> known = stems_in_use(problem);
  const auto note = [&](const fs::path& match, const std::string& message) {
    const fs::path file = match.lexically_normal();
    if (file.parent_path().filename() == kFindingsFolder || holds_any(file, known)) return;
    if (known.insert(fs::path(file).replace_extension()).second) problem.caveats.push_back({{file}, message});
  };
  for (const yaml::Entry& entry : tests.entries()) {
    const yaml::Node* patterns = entry.value.find("files");
    if (patterns == nullptr) continue;
    for (const yaml::Node& node : patterns->one_or_many()) {
      const fs::path pattern = node.text();
      if (!is_glob(pattern)) continue;
      for (const fs::path& file : glob(folder.path(), in_any_case(pattern))) {
        note(file, fs::is_directory(file)
                       ? "this is a folder, so '" + node.text() + "' makes no test of it"
                       : "this is not a test, since '" + node.text() + "' is in another case");
      }
      if (pattern.extension() != ".in") continue;
      for (const char* extension : {".ans", ".out"}) {
        for (const fs::path& file :
             glob(folder.path(), in_any_case(fs::path(pattern).replace_extension(extension))))
          note(file, "this answer has no input beside it");
      }
    }
  }
}

}  // namespace gavel::gavel_yaml
