#include "judge/workflows/new_tests.hpp"

#include <algorithm>
#include <cctype>

#include "checkers/text.hpp"
#include "judge/formats/gavel/test_insertion.hpp"
#include "judge/formats/open.hpp"
#include "judge/system/files.hpp"
#include "judge/yaml/quote.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestInline = 200;
constexpr const char* kFolderOfFiles = "found";

/// A name that is fit for a YAML key and for a file, and is never read as a number.
std::string finding_name(const std::string& wording) {
  std::string name = "found-";
  for (const unsigned char c : wording.substr(0, 80)) {
    const bool plain = std::isalnum(c) != 0 || c == '_';
    if (plain || name.back() != '-') name += plain ? static_cast<char>(std::tolower(c)) : '-';
  }
  return name;
}

bool can_be_inline(std::string_view input) {
  return input.size() <= kLongestInline &&
         std::ranges::all_of(input, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); });
}

std::string text_of(const std::optional<input::Description>& description) {
  return description ? description->text() : "";
}

/// Files that are deleted again at the end of the scope, unless `keep` is called.
class PendingFiles {
 public:
  PendingFiles() = default;
  PendingFiles(const PendingFiles&) = delete;
  PendingFiles& operator=(const PendingFiles&) = delete;
  ~PendingFiles() {
    std::error_code ignored;
    for (const fs::path& file : written_) fs::remove(file, ignored);
  }

  void write(const fs::path& file, std::string_view bytes) {
    write_file(file, bytes);
    written_.push_back(file);
  }
  void keep() { written_.clear(); }

 private:
  std::vector<fs::path> written_;
};

bool lists_tests(const Problem& problem) {
  return problem.tests.empty() || fs::path(problem.tests.back().place.file).filename() == kProblemFile;
}

fs::path folder_for_files(const Problem& problem) {
  if (lists_tests(problem)) return problem.folder / kFolderOfFiles;
  for (auto test = problem.tests.rbegin(); test != problem.tests.rend(); ++test) {
    if (const auto* input = std::get_if<FileInput>(&test->input)) return input->file.parent_path();
  }
  return problem.folder;
}

bool is_name_taken(const Problem& problem, const std::string& name) {
  const fs::path folder = folder_for_files(problem);
  return std::ranges::count(problem.tests, name, &TestSpec::name) != 0 ||
         std::ranges::count(problem.tests, name, &TestSpec::entry) != 0 ||
         fs::exists(folder / (name + ".in")) || fs::exists(folder / (name + ".ans"));
}

}  // namespace

NewTests::NewTests(const PreparedProblem& prepared)
    : prepared_(prepared), own_(open_problem(prepared.problem.folder)) {
  const auto has_points = [](const TestSpec& test) { return test.points.has_value(); };
  for (const Group& group : own_.scoring.groups) {
    if (group.rule == Group::Rule::sum && !group.listed && std::ranges::any_of(own_.tests, has_points)) {
      throw UserError(group.place,
                      "no test can be added: it would join the group '" + group.name +
                          "', whose tests' points must add up",
                      "have the group list its tests, or leave out their points");
    }
  }
  lists_tests_ = lists_tests(own_);
  if (!own_.tests.empty()) tests_ = prepared.test_set().tests;
}

std::string NewTests::free_name(const std::string& stem) const {
  for (int number = 1;; ++number) {
    std::string name = number == 1 ? stem : stem + "-" + std::to_string(number);
    if (!is_name_taken(own_, name)) return name;
  }
}

Words numbered_test_names(const Problem& problem, const std::string& stem, std::size_t count) {
  Words names;
  for (int number = 1; names.size() < count; ++number) {
    if (std::string name = stem + (number < 10 ? "-0" : "-") + std::to_string(number);
        !is_name_taken(problem, name))
      names.push_back(std::move(name));
  }
  return names;
}

SavedTest NewTests::add(const std::string& name, const Finding& finding,
                        const std::optional<SeededInput>& seeded,
                        const std::function<bool(std::string_view input)>& shows_same) {
  const std::string stem = finding_name(name);
  const Hash hash = hash_of(finding.input);
  for (const Test& test : tests_) {
    const bool saved_before = test.name().find(stem) != std::string::npos;
    if (test.input.hash == hash ||
        (saved_before && shows_same(test.input.load(prepared_.runtime.cache).view())))
      return {test.name()};
  }
  NewTest test{free_name(stem), finding.input, finding.expected, seeded};
  if (text_of(own_.input) != text_of(prepared_.problem.input)) {
    const auto error = own_.input ? input::validate(*own_.input, finding.input, "the finding") : std::nullopt;
    if (error) throw UserError(error->place, error->message, "it is not a valid test, so it was not added");
    test.seeded.reset();
  }
  const fs::path written = write({test});
  return {test.name, lists_tests_ ? written : written / (test.name + ".in")};
}

fs::path NewTests::write(const std::vector<NewTest>& tests) {
  const fs::path yaml = own_.folder / kProblemFile;
  const fs::path folder = folder_for_files(own_);
  const Blob before = lists_tests_ ? Blob(std::string(read_file(yaml).view())) : Blob();
  PendingFiles pending;
  std::string with_all(before.view());
  std::string without_files(before.view());
  for (const NewTest& test : tests) {
    const auto add_entry = [&](std::string& text, const std::string& value) {
      if (lists_tests_) text = with_test_entry(text, yaml, test.name + ": " + value, printable(test.comment));
    };
    // Only a file can have its answer beside it.
    if (lists_tests_ && own_.reference && (test.seeded || can_be_inline(test.input))) {
      for (std::string* text : {&with_all, &without_files})
        add_entry(*text, test.seeded ? entry_text(*test.seeded, own_.folder)
                                     : "{text: " + yaml::quoted(test.input) + "}");
    } else {
      pending.write(folder / (test.name + ".in"), test.input);
      if (!own_.reference || !lists_tests_) pending.write(folder / (test.name + ".ans"), test.answer);
      add_entry(with_all, "{files: " + std::string(kFolderOfFiles) + "/" + test.name + ".in}");
    }
  }
  try {
    // A pattern among the problem's own entries may take in the new files, and those then need no entries.
    const bool files_are_matched =
        lists_tests_ && !own_.tests.empty() && open_problem(own_.folder).tests.size() > own_.tests.size();
    if (lists_tests_) save_file(yaml, files_are_matched ? without_files : with_all);
    Problem changed = open_problem(own_.folder);
    if (changed.tests.size() < own_.tests.size() + tests.size())
      throw UserError({}, "it does not pick up the new file");
    own_ = std::move(changed);
  } catch (const UserError& error) {
    if (lists_tests_) save_file(yaml, before.view());
    throw UserError({own_.folder}, "cannot add a test to this problem: " + error.diagnostic().message,
                    std::string("the problem is as it was; a finding's input is in ") + kFindingsFolder);
  }
  pending.keep();
  return (lists_tests_ ? yaml : folder).lexically_normal();
}

}  // namespace gavel
