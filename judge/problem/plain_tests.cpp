#include "judge/problem/plain_tests.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <map>
#include <set>

#include "judge/problem/test_file_names.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

struct FoundFile : TestFileName {
  fs::path path;
  fs::path relative;
  const FoundFile* answer = nullptr;
  bool used = false;
};

/// A compiled program is often called `a.out`, `out` or `1`.
bool is_compiled_program(const fs::path& file) {
  std::array<char, 4> start{};
  std::ifstream(file, std::ios::binary).read(start.data(), start.size());
  return std::string_view(start.data(), start.size()) == "\177ELF";
}

/// Compares paths folder by folder, and the numbers in them as numbers.
bool comes_before(const fs::path& one, const fs::path& other) {
  return std::ranges::lexicographical_compare(one, other, [](const fs::path& a, const fs::path& b) {
    return ::strverscmp(a.c_str(), b.c_str()) < 0;
  });
}

class PlainFolder {
 public:
  PlainFolder(const fs::path& folder, std::vector<Diagnostic>& caveats) : folder_(folder), caveats_(caveats) {
    entered_.insert(fs::canonical(folder));
    list(folder, {});
    std::ranges::sort(files_, comes_before, &FoundFile::relative);
    pair_by([](const FoundFile& file) { return file.pattern; }, TestFileName::Role::input);
    pair_by([](const FoundFile& file) { return file.name; }, TestFileName::Role::input);
    pair_by([](const FoundFile& file) { return file.name; }, TestFileName::Role::unmarked);
    // As in input1.txt and input1.out.
    pair_by([](const FoundFile& file) { return fs::path(file.relative).replace_extension().string(); },
            TestFileName::Role::input);
  }

  std::vector<TestSpec> tests() {
    for (const FoundFile& file : files_) {
      if (has_usual_extension(file)) usual_folders_.insert(file.relative.parent_path());
      has_numbered_tests_ |= file.answer != nullptr && has_number(file);
    }
    std::vector<TestSpec> tests;
    std::set<std::string> names;
    for (FoundFile& file : files_) {
      if (!is_test(file)) continue;
      const bool has_answer_beside =
          file.answer == nullptr || file.answer->path.parent_path() == file.path.parent_path();
      std::string name = has_usual_extension(file) && has_answer_beside
                             ? fs::path(file.relative).replace_extension().string()
                             : file.name;
      if (name.empty() || !names.insert(name).second) name = file.relative;
      file.used = true;
      if (file.answer != nullptr) files_[file.answer - files_.data()].used = true;
      tests.push_back(
          {name, {file.path}, FileInput{file.path}, file.answer != nullptr ? file.answer->path : ""});
    }
    check_test_count(tests.size(), {folder_});
    name_unused_files();
    return tests;
  }

 private:
  static bool has_usual_extension(const FoundFile& file) {
    return file.role == TestFileName::Role::input && file.pattern.ends_with(".?");
  }

  static bool has_number(const FoundFile& file) {
    return file.name.find_first_of("0123456789") != std::string::npos;
  }

  /// Names such as input.txt and input_format.txt are also those of scratch files and notes. So where there
  /// are clearer tests, such a pair counts only if it has a number, and only beside any NAME.in files.
  bool is_test(const FoundFile& file) const {
    if (has_usual_extension(file)) return true;
    if (file.answer == nullptr) return false;
    if (usual_folders_.empty()) return has_number(file) || !has_numbered_tests_;
    return has_number(file) && usual_folders_.contains(file.relative.parent_path());
  }

  void list(const fs::path& folder, const fs::path& relative) {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
      const std::string name = entry.path().filename();
      // macOS leaves a "._NAME" beside each file that it copies.
      if (name == kFindingsFolder || name.starts_with("._")) continue;
      std::error_code unreachable;
      if (entry.is_directory(unreachable)) {
        if (name.starts_with('.')) {
          if (!glob(entry, "*.in").empty())
            caveats_.push_back(
                {{entry.path().lexically_normal()}, "this folder is hidden, so its tests were not used"});
        } else if (!entry.is_symlink() || is_new_target(entry)) {
          list(entry, relative / name);
        }
        continue;
      }
      FoundFile file{read_test_file_name(relative / name), entry.path().lexically_normal(), relative / name};
      if (file.role == TestFileName::Role::unrelated && entry.exists(unreachable)) continue;
      if (name.starts_with('.')) {
        if (!has_usual_extension(file)) continue;
        file.role = TestFileName::Role::unusable;
      } else if (!entry.is_regular_file(unreachable)) {
        if (has_usual_extension(file)) throw UserError({file.path}, "this test " + why_unreadable(entry));
        if (file.role != TestFileName::Role::unrelated)
          caveats_.push_back({{file.path}, "this " + why_unreadable(entry)});
        continue;
      }
      if (name != "a.out" || !is_compiled_program(file.path)) files_.push_back(std::move(file));
    }
    if (error) throw UserError({folder}, "cannot be searched for tests: " + error.message());
  }

  /// Whether a link leads to a folder whose tests are not met in another way.
  bool is_new_target(const fs::path& link) {
    const fs::path target = fs::canonical(link);
    const auto overlaps = [&](const fs::path& other) {
      return is_within(target, other) || is_within(other, target);
    };
    if (std::ranges::any_of(entered_, overlaps)) {
      if (std::ranges::none_of(entered_, [&](const fs::path& other) { return is_within(target, other); }))
        caveats_.push_back({{link}, "this link leads to a folder above the tests, and was not followed"});
      return false;
    }
    return entered_.insert(target).second;
  }

  static std::string why_unreadable(const fs::directory_entry& entry) {
    return entry.is_symlink() ? "is a link to " + fs::read_symlink(entry).string() + ", which is no file"
                              : "is not a regular file";
  }

  /// Gives each file of `role` that has no answer yet the best free answer with the same key.
  template <typename KeyOf>
  void pair_by(KeyOf key_of, TestFileName::Role role) {
    std::map<std::string, const FoundFile*> best;
    for (const FoundFile& file : files_) {
      if (file.role != TestFileName::Role::answer || taken_.contains(&file)) continue;
      const FoundFile*& known = best[key_of(file)];
      if (known == nullptr || file.rank < known->rank) known = &file;
    }
    for (FoundFile& file : files_) {
      if (file.role != role || file.answer != nullptr) continue;
      const auto found = best.find(key_of(file));
      if (found == best.end() || (role == TestFileName::Role::unmarked && is_compiled_program(file.path)))
        continue;
      file.answer = found->second;
      taken_.insert(file.answer);
    }
  }

  void name_unused_files() {
    constexpr std::size_t kMostNamed = 20;
    std::size_t unused = 0;
    for (const FoundFile& file : files_) {
      const bool is_numbered =
          file.relative.stem().native().find_first_not_of("0123456789") == std::string::npos;
      if (file.used || (file.role == TestFileName::Role::unmarked && !is_numbered) ||
          is_compiled_program(file.path))
        continue;
      if (++unused <= kMostNamed)
        caveats_.push_back({{file.path}, "this file was not used: " + why_unused(file)});
    }
    if (unused > kMostNamed)
      caveats_.push_back(
          {{folder_}, counted(unused, "file") + " in all look like tests or answers, and were not used"});
  }

  std::string why_unused(const FoundFile& file) const {
    if (file.role == TestFileName::Role::unusable) return "it is hidden, packed or a copy";
    if (file.answer != nullptr || taken_.contains(&file))
      return "it is not named and placed as the other tests are";
    if (file.role != TestFileName::Role::answer) return "it looks like an input, but has no answer";
    for (const FoundFile& other : files_) {
      if (other.answer != nullptr && other.name == file.name)
        return "the answer of that test is " + other.answer->relative.string();
    }
    return "it looks like an answer, but has no input";
  }

  const fs::path& folder_;
  std::vector<Diagnostic>& caveats_;
  std::set<fs::path> entered_;
  std::vector<FoundFile> files_;
  std::set<const FoundFile*> taken_;  ///< The answers that an input has been given.
  std::set<fs::path> usual_folders_;  ///< The folders that hold a NAME.in.
  bool has_numbered_tests_ = false;
};

}  // namespace

fs::path answer_beside(const fs::path& input) {
  for (const std::string& name : answer_names_for(input)) {
    fs::path answer = input.parent_path() / name;
    // A link that leads nowhere counts, so that reading it fails aloud.
    std::error_code unreachable;
    if (fs::exists(fs::symlink_status(answer, unreachable)) && !fs::is_directory(answer, unreachable))
      return answer;
  }
  return {};
}

void leave_out_tests_in(const fs::path& hand_ins, Problem& problem) {
  if (problem.imported || !fs::is_directory(hand_ins)) return;
  const fs::path folder = fs::absolute(hand_ins);
  const auto is_inside = [&](const Place& place) {
    return !place.file.empty() && is_within(fs::absolute(place.file), folder);
  };
  const auto is_handed_in = [&](const TestSpec& test) { return test.entry.empty() && is_inside(test.place); };
  if (std::ranges::all_of(problem.tests, is_handed_in)) return;
  std::erase_if(problem.caveats, [&](const Diagnostic& caveat) { return is_inside(caveat.place); });
  if (const std::size_t count = std::erase_if(problem.tests, is_handed_in))
    problem.caveats.push_back(
        {{hand_ins}, "this holds submissions, so Gavel left out " + counted(count, "test") + " in it"});
}

std::vector<TestSpec> plain_tests(const fs::path& folder, std::vector<Diagnostic>& caveats) {
  if (!fs::is_directory(folder)) throw UserError({folder}, "there is no such folder");
  return PlainFolder(folder, caveats).tests();
}

}  // namespace gavel
