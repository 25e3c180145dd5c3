// Reads data/: the tests, the self-tests and their settings.

#include <algorithm>

#include "checkers/builtin.hpp"
#include "checkers/word_list.hpp"
#include "judge/formats/kattis/reader.hpp"
#include "judge/system/files.hpp"

namespace gavel::kattis {
namespace {

constexpr int kDeepestFolder = 16;

class DataWalk {
 public:
  DataWalk(const PackageFolder& package, const Metadata& metadata, Data& data)
      : package_(package), metadata_(metadata), data_(data) {}

  void read_folder(const fs::path& folder, int depth) {
    if (depth > kDeepestFolder) {
      throw UserError({path(folder)},
                      "the folders of tests nest more than " + counted(kDeepestFolder, "level") + " deep",
                      "look for a link to a folder above");
    }
    if (++folders_ > kMostTests)
      throw UserError({path(folder)}, "there are more than " + counted(kMostTests, "folder") + " of tests");
    const Words entries =
        usable_names(package_, metadata_, "data" / folder, package_.entries("data" / folder));
    cases_ += std::ranges::count_if(entries, [](const std::string& entry) { return entry.ends_with(".in"); });
    check_test_count(cases_, {path(folder)});
    for (const fs::path entry : entries) {
      if (!fs::is_directory(path(folder / entry))) {
        read_file_entry(folder / entry, entries);
      } else if (entry.extension() != ".files" && (depth > 0 || is_known_at_top(entry))) {
        read_folder(folder / entry, depth + 1);
      }
    }
  }

 private:
  fs::path path(const fs::path& name) const { return package_.path("data" / name); }

  bool is_known_at_top(const std::string& name) const {
    const Words known{"sample",         "secret",          "invalid_input", "invalid_inputs",
                      "invalid_output", "invalid_outputs", "valid_output",  "valid_outputs"};
    if (is_one_of(name, known)) return true;
    if (name.starts_with("invalid_answer") || is_one_of(name, {"testing_tool_test", "fuzz"})) {
      package_.problem.unchecked.push_back(
          {{path(name)}, "Gavel does not run the cases of this folder, which are BAPCtools' own"});
    } else if (!package_.check_spelling("data/" + name, known)) {
      package_.problem.caveats.push_back({{path(name)},
                                          "Gavel does not know what this folder's cases are for",
                                          "tests belong in data/sample or data/secret"});
    }
    return false;
  }

  /// `entries` are those of its folder.
  void read_file_entry(const fs::path& name, const Words& entries) {
    const std::string extension = name.extension();
    if (name.filename() == "testdata.yaml" || name.filename() == "test_group.yaml") {
      if (!data_.settings.insert_or_assign(name.parent_path(), package_.yaml("data" / name)).second)
        package_.problem.caveats.push_back(
            {{path(name)}, "this is read in place of the test_group.yaml beside it"});
    } else if (extension == ".in") {
      read_case(fs::path(name).replace_extension(), entries);
    } else if (std::ranges::binary_search(entries, name.stem().string() + ".in")) {
      return;
    } else if (extension == ".ans") {
      package_.problem.caveats.push_back({{path(name)}, "this answer has no input beside it"});
    } else if (extension == ".IN" || (extension == ".txt" && name.stem().extension() == ".in")) {
      package_.problem.errors.push_back(
          {{path(name)}, "this is not read as a test", "end its name in '.in'"});
    } else if (extension.starts_with(".y")) {
      package_.check_spelling("data" / name, {"testdata.yaml", "test_group.yaml"});
    }
  }

  void read_case(const fs::path& name, const Words& entries) {
    const auto beside = [&](const char* extension) {
      const bool there = std::ranges::binary_search(entries, name.filename().string() + extension);
      return there ? package_.whole("data/" + name.string() + extension) : fs::path();
    };
    const fs::path input = path(name.string() + ".in");
    if (!fs::is_regular_file(input))
      throw UserError(
          {input}, fs::exists(input) ? "this is not a file" : "this is a link to a file that is not there");
    SelfTest& entry = data_.cases[name] = {{name, {input}, FileInput{input}, beside(".ans")}};
    entry.test.options.files = beside(".files");
    if (const fs::path output = beside(".out"); !output.empty()) entry.output = FileInput{output};
    if (!beside(".yaml").empty())
      data_.settings.insert_or_assign(name, package_.yaml("data/" + name.string() + ".yaml"));
  }

  const PackageFolder& package_;
  const Metadata& metadata_;
  Data& data_;
  std::size_t folders_ = 0;
  std::size_t cases_ = 0;
};

void check_settings(const PackageFolder& package, const Metadata& metadata, const Data& data) {
  const Words legacy{
      "on_reject",    "grading",      "grader_flags", "input_validator_flags", "output_validator_flags",
      "accept_score", "reject_score", "range"};
  const Words later{"max_score",
                    "score_aggregation",
                    "static_validation_score",
                    "require_pass",
                    "args",
                    "input_validator_args",
                    "static_validator_args",
                    "output_validator_args",
                    "input_visualizer_args",
                    "output_visualizer_args",
                    "answer_validator_args",
                    "full_feedback",
                    "hint",
                    "description"};
  Words all = legacy;
  all.insert(all.end(), later.begin(), later.end());
  all.emplace_back("scoring");
  const Words& known = metadata.version == Version::legacy  ? legacy
                       : metadata.version == Version::draft ? all
                                                            : later;
  for (const auto& [name, map] : data.settings) check_keys(package, map, known, all);
}

std::map<std::string, Words> validator_arguments(const yaml::Node& node) {
  if (node.kind() != yaml::Node::Kind::map) return {{"", flags_of(node)}};
  if (node.find("name") != nullptr && node.find("flags") != nullptr)
    return {{fs::path(node.at("name").text()).stem(), flags_of(node.at("flags"))}};
  std::map<std::string, Words> by_name;
  for (const yaml::Entry& entry : node.entries()) by_name[fs::path(entry.key).stem()] = flags_of(entry.value);
  return by_name;
}

void read_options(const PackageFolder& package, const Metadata& metadata, const Data& data, TestSpec& test) {
  TestOptions& options = test.options;
  if (const auto* node = setting(data, test.name, {"args"})) options.arguments = words_of(*node);
  if (const auto* node = setting(data, test.name, {"input_validator_args", "input_validator_flags"}))
    options.validator_arguments = validator_arguments(*node);
  Words flags = metadata.checker_flags;
  const yaml::Node* own = setting(data, test.name, {"output_validator_args", "output_validator_flags"});
  if (own != nullptr) {
    const Words more = flags_of(own->kind() == yaml::Node::Kind::map ? own->at("flags") : *own);
    flags.insert(flags.end(), more.begin(), more.end());
  }
  // Settings that generators.yaml holds have not had their constants filled in.
  const auto fill_in = [&](Words& words) {
    for (std::string& word : words)
      word = with_constants(word, package.problem.languages.additions.constants);
  };
  fill_in(flags);
  fill_in(options.arguments);
  for (auto& [name, words] : options.validator_arguments) fill_in(words);
  options.needs_points = metadata.checker_scores;
  if (!metadata.default_checker) {
    options.checker_arguments = flags;
    return;
  }
  try {
    options.comparison = kattis_comparison(flags);
  } catch (const UserError& error) {
    throw UserError(own != nullptr ? own->place() : Place{package.path("problem.yaml")},
                    error.diagnostic().message, error.diagnostic().hint);
  }
}

void add_case(const PackageFolder& package, const Metadata& metadata, const std::string& top,
              SelfTest entry) {
  Problem& problem = package.problem;
  TestSpec& test = entry.test;
  if (top == "sample" || top == "secret") {
    test.sample = top == "sample";
    check_test_count(problem.tests.size() + 1, test.place);
    if (test.answer.empty() && !test.answer_text && !problem.is_interactive_or_multi_pass() &&
        !package.has("generators/generators.yaml"))
      problem.errors.push_back({test.place, "this test has no NAME.ans beside it"});
    problem.tests.push_back(test);
    // The statement shows a sample's NAME.out, or else its answer, and that must be right.
    if (test.sample && !entry.output && !test.answer.empty() && !metadata.default_checker &&
        metadata.answers_are_outputs && !package.has("data/" + test.name + ".ans.statement"))
      entry.output = FileInput{test.answer};
    if (!entry.output || problem.is_interactive_or_multi_pass()) return;
  } else if (top.starts_with("invalid_input")) {
    entry.output.reset();
  } else if (!entry.output) {
    throw UserError(test.place, "this case has no NAME.out beside it");
  }
  entry.valid = !top.starts_with("invalid");
  test.options.needs_points = false;
  problem.self_tests.push_back(std::move(entry));
}

}  // namespace

const yaml::Node* setting(const Data& data, fs::path name, const Words& keys) {
  for (;; name = name.parent_path()) {
    const auto found = data.settings.find(name);
    if (const yaml::Node* node = found == data.settings.end() ? nullptr : find_any(found->second, keys))
      return node;
    if (name.empty()) return nullptr;
  }
}

void read_data(const PackageFolder& package, const Metadata& metadata) {
  Problem& problem = package.problem;
  Data data;
  DataWalk(package, metadata, data).read_folder("", 0);
  read_generators(package, data);
  check_settings(package, metadata, data);
  for (auto& [name, entry] : data.cases) {
    if (!name.has_parent_path()) {
      problem.errors.push_back({entry.test.place, "this test is in neither data/sample nor data/secret"});
      continue;
    }
    read_options(package, metadata, data, entry.test);
    add_case(package, metadata, *name.begin(), std::move(entry));
  }
  if (problem.tests.empty())
    throw UserError({package.path("data")}, "the package has no tests in data/sample or data/secret");
  if (problem.tests.back().sample)
    problem.errors.push_back({{package.path("data/secret")}, "there are no secret tests"});
  // The last group is usually the one without further constraints.
  problem.usual = problem.tests.back().options;
  problem.usual.files.clear();
  if (problem.usual.comparison) problem.checker = *problem.usual.comparison;
  read_scoring(package, metadata, data);
}

}  // namespace gavel::kattis
