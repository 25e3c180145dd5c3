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

}  // namespace

NewTests::NewTests(const PreparedProblem& prepared)
    : prepared_(prepared), own_(open_problem(prepared.problem.folder)) {
  if (own_.tests.empty()) {
    lists_tests_ = true;
    return;
  }
  lists_tests_ = fs::path(own_.tests.back().place.file).filename() == kProblemFile;
  tests_ = prepared.test_set().tests;
}

fs::path NewTests::folder_for_files() const {
  if (lists_tests_) return own_.folder / kFolderOfFiles;
  for (auto test = own_.tests.rbegin(); test != own_.tests.rend(); ++test) {
    if (const auto* input = std::get_if<FileInput>(&test->input)) return input->file.parent_path();
  }
  return own_.folder;
}

bool NewTests::is_taken(const std::string& name) const {
  return std::ranges::count(own_.tests, name, &TestSpec::name) != 0 ||
         std::ranges::count(own_.tests, name, &TestSpec::entry) != 0 ||
         fs::exists(folder_for_files() / (name + ".in")) || fs::exists(folder_for_files() / (name + ".ans"));
}

std::string NewTests::free_name(const std::string& stem) const {
  for (int number = 1;; ++number) {
    std::string name = number == 1 ? stem : stem + "-" + std::to_string(number);
    if (!is_taken(name)) return name;
  }
}

Words NewTests::numbered_names(const std::string& stem, std::size_t count) const {
  Words names;
  for (int number = 1; names.size() < count; ++number) {
    if (std::string name = stem + (number < 10 ? "-0" : "-") + std::to_string(number); !is_taken(name))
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
  const fs::path folder = folder_for_files();
  const Blob before = lists_tests_ ? Blob(std::string(read_file(yaml).view())) : Blob();
  std::string after(before.view());
  PendingFiles pending;
  for (const NewTest& test : tests) {
    std::string value = "{files: " + std::string(kFolderOfFiles) + "/" + test.name + ".in}";
    // Only a file can have its answer beside it.
    if (lists_tests_ && own_.reference && (test.seeded || can_be_inline(test.input))) {
      value =
          test.seeded ? entry_text(*test.seeded, own_.folder) : "{text: " + yaml::quoted(test.input) + "}";
    } else {
      pending.write(folder / (test.name + ".in"), test.input);
      if (!own_.reference || !lists_tests_) pending.write(folder / (test.name + ".ans"), test.answer);
    }
    if (lists_tests_) after = with_test_entry(after, yaml, test.name + ": " + value, printable(test.comment));
  }
  if (lists_tests_) save_file(yaml, after);
  try {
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
