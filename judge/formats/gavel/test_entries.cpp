#include "judge/formats/gavel/test_entries.hpp"

#include <algorithm>
#include <set>

#include "checkers/text.hpp"
#include "judge/formats/gavel/test_files.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/system/files.hpp"
#include "judge/yaml/choice.hpp"

namespace gavel::gavel_yaml {
namespace {

/// A test's seed. It is below 2^31, so that a generator may read it as an int, and it depends on nothing
/// outside the test's own entry.
std::uint64_t seed_of(const std::string& name, const Words& arguments, std::uint64_t index) {
  return std::stoull(Key("seed").add(name).add(arguments).add(index).hash().substr(0, 8), nullptr, 16) >> 1;
}

/// Reads one entry under `tests`.
class EntryReader {
 public:
  EntryReader(const yaml::Entry& entry, Problem& problem, const ProblemFolder& folder)
      : name_(entry.key), place_(entry.place), map_(entry.value), problem_(problem), folder_(folder) {}

  void read() {
    if (name_.empty() || name_.size() > 100 || name_[0] == '.' || name_.find('/') != std::string::npos ||
        printable(name_) != name_) {
      throw UserError(place_, "'" + name_ + "' cannot name a test", "use a name that would do for a file");
    }
    const Words kinds{"files", "text", "random", "cases", "run"};
    Words keys = kinds;
    keys.insert(keys.end(),
                {"count", "seed", "pin", "answer", "sample", "points", "checker_args", "validator_args"});
    map_.allow_only(keys);
    const yaml::Entry* source = nullptr;
    for (const yaml::Entry& entry : map_.entries()) {
      if (std::ranges::find(kinds, entry.key) == kinds.end()) continue;
      if (source != nullptr) {
        throw UserError(entry.place, "a test has both '" + source->key + "' and '" + entry.key + "'",
                        "make them two tests");
      }
      source = &entry;
    }
    if (source == nullptr) {
      throw UserError(place_, "the test '" + name_ + "' does not say where its input comes from",
                      "give it one of files, text, random, cases or run");
    }
    refuse_unless("count", source->key == "random" || source->key == "run", "'random' and 'run'");
    refuse_unless("seed", source->key == "random" || source->key == "run", "'random' and 'run'");
    refuse_unless("answer", source->key == "text", "'text'");
    refuse_unless("pin", source->key == "cases", "'cases'");

    if (source->key == "files") add_files(source->value);
    if (source->key == "text") add(name_, LiteralInput{source->value.text()});
    if (source->key == "random") add_random(*source);
    if (source->key == "cases") add_cases(*source);
    if (source->key == "run") add_generated(source->value);
  }

 private:
  void refuse_unless(const char* key, bool applies, const std::string& to) const {
    const yaml::Node* node = map_.find(key);
    if (node != nullptr && !applies)
      throw UserError(node->place(), std::string("'") + key + "' applies only to " + to);
  }

  TestSpec& add(std::string name, decltype(TestSpec::input) input) {
    check_test_count(problem_.tests.size() + 1, place_);
    TestSpec& test = problem_.tests.emplace_back(TestSpec{std::move(name), place_, std::move(input)});
    test.entry = name_;
    test.options = problem_.usual;
    read_test_options(map_, test.options);
    const yaml::Node* sample = map_.find("sample");
    test.sample = sample != nullptr ? sample->boolean() : is_sample_name(name_);
    if (const auto* node = map_.find("answer")) test.answer_text = node->text();
    if (const auto* node = map_.find("points")) {
      test.points = node->number();
      if (*test.points < 0) throw UserError(node->place(), "points cannot be negative");
    }
    return test;
  }

  std::uint64_t seed_for(const Words& arguments, std::int64_t index) const {
    const yaml::Node* seed = map_.find("seed");
    return seed == nullptr ? seed_of(name_, arguments, index) : seed->integer(0, INT32_MAX) + index - 1;
  }

  template <typename Make>
  void add_counted(Make make) {
    const yaml::Node* node = map_.find("count");
    const std::int64_t count = node == nullptr ? 1 : node->integer(1, kMostTests);
    const std::size_t width = std::max<std::size_t>(2, std::to_string(count).size());
    for (std::int64_t index = 1; index <= count; ++index) {
      const std::string number = std::to_string(index);
      add(count == 1 ? name_ : name_ + "-" + std::string(width - number.size(), '0') + number, make(index));
    }
  }

  void add_files(const yaml::Node& patterns) {
    for (const yaml::Node& pattern : patterns.one_or_many()) {
      const std::vector<fs::path> files = matching_files(pattern, folder_);
      const bool alone = !is_glob(pattern.text()) && patterns.kind() == yaml::Node::Kind::scalar;
      for (const fs::path& file : files) {
        TestSpec& test = add(alone ? name_ : name_ + "-" + file.stem().string(),
                             FileInput{folder_.confined(file.lexically_normal(), pattern.place())});
        const bool only_confirms =
            problem_.reference && !problem_.keeps_answers && !problem_.is_interactive_or_multi_pass();
        (only_confirms ? test.expected : test.answer) =
            folder_.confined(answer_beside(file.lexically_normal()), {});
      }
    }
  }

  const input::Description& description(const yaml::Entry& user) const {
    if (!problem_.input)
      throw UserError(user.place, "'" + user.key + "' needs a description of the input",
                      "add the key 'input'");
    return *problem_.input;
  }

  static input::Recipe read_pins(const yaml::Node& pins, const input::Description& description) {
    input::Recipe recipe;
    for (const yaml::Entry& pin : pins.entries())
      recipe.pins.push_back({pin.key, pin.value.text(), pin.value.text_place()});
    input::check_recipe(description, recipe);
    return recipe;
  }

  void add_random(const yaml::Entry& entry) {
    const input::Recipe recipe = read_pins(entry.value, description(entry));
    add_counted([&](std::int64_t index) { return SampledInput{recipe, seed_for({recipe.text()}, index)}; });
  }

  void add_cases(const yaml::Entry& entry) {
    const yaml::Node* pin = map_.find("pin");
    const input::Recipe fixed = pin == nullptr ? input::Recipe() : read_pins(*pin, description(entry));
    std::set<std::string> seen;
    for (const yaml::Node& kind : entry.value.one_or_many()) {
      const auto cases = yaml::choice<bool>(kind, {"edge", "worst"}) ? input::worst_cases : input::edge_cases;
      for (auto& [name, recipe] : cases(description(entry))) {
        for (const input::Pin& own : fixed.pins) {
          std::erase_if(recipe.pins, [&](const input::Pin& other) { return other.key == own.key; });
          recipe.pins.push_back(own);
        }
        if (!seen.insert(recipe.text()).second) continue;
        add(name_ + "-" + name, SampledInput{recipe, seed_of(name_, {recipe.text()}, 1), true});
      }
    }
  }

  void add_generated(const yaml::Node& node) {
    const GeneratorCall call = read_generator_call(node, folder_);
    add_counted([&](std::int64_t index) { return GeneratedInput{call, seed_for(call.arguments, index)}; });
  }

  const std::string& name_;
  const Place& place_;
  const yaml::Node& map_;
  Problem& problem_;
  const ProblemFolder& folder_;
};

}  // namespace

bool is_sample_name(const std::string& entry) {
  return entry.starts_with("sample") || entry.starts_with("example");
}

void read_test_options(const yaml::Node& map, TestOptions& options) {
  const auto words = [](const yaml::Node& list) {
    Words texts;
    for (const yaml::Node& item : list.one_or_many()) texts.push_back(item.text());
    return texts;
  };
  if (const auto* node = map.find("checker_args")) options.checker_arguments = words(*node);
  if (const auto* node = map.find("validator_args")) options.validator_arguments = {{"", words(*node)}};
}

void read_self_tests(const yaml::Node& map, Problem& problem, const ProblemFolder& folder) {
  for (const auto& [name, place, value] : map.entries()) {
    value.allow_only({"input", "output", "answer", "expect", "checker_args", "validator_args"});
    // A text is taken exactly as it is written, since a missing line break may be the very fault.
    const auto content = [&](const yaml::Node& node) -> std::variant<FileInput, LiteralInput> {
      if (node.kind() != yaml::Node::Kind::map) return LiteralInput{node.text()};
      node.allow_only({"file"});
      return FileInput{folder.existing(node.at("file").text(), node.at("file").place())};
    };
    SelfTest& self_test = problem.self_tests.emplace_back(SelfTest{{name, place}});
    TestSpec& test = self_test.test;
    test.options = problem.usual;
    read_test_options(value, test.options);
    std::visit([&](const auto& input) { test.input = input; }, content(value.at("input")));
    if (const auto* node = value.find("output")) self_test.output = content(*node);
    self_test.valid = yaml::choice<bool>(value.at("expect"),
                                         self_test.output ? Words{"WA", "AC"} : Words{"invalid", "valid"});
    if (const auto* node = value.find("answer")) {
      const auto answer = content(*node);
      if (const auto* file = std::get_if<FileInput>(&answer)) test.answer = file->file;
      if (const auto* literal = std::get_if<LiteralInput>(&answer)) test.answer_text = literal->text;
    }
  }
}

void read_test_entries(const yaml::Node& tests, Problem& problem, const ProblemFolder& folder) {
  for (const yaml::Entry& entry : tests.entries()) EntryReader(entry, problem, folder).read();
  note_unused_files(tests, problem, folder);
  std::set<std::string_view> names;
  for (const TestSpec& spec : problem.tests) {
    if (!names.insert(spec.name).second)
      throw UserError(spec.place, "two tests are named '" + spec.name + "'", "rename one");
  }
}

GeneratorCall read_generator_call(const yaml::Node& node, const ProblemFolder& folder) {
  const std::vector<yaml::Node> words = node.one_or_many();
  if (words.empty())
    throw UserError(node.place(), "the generator is missing", "write [program, argument...]");
  const std::string& program = words[0].text();
  if (words.size() == 1 && program.find(' ') != std::string::npos && !fs::exists(folder.path() / program)) {
    throw UserError(node.place(), "there is no file '" + program + "'",
                    "write arguments as a list: [program, argument...]");
  }
  GeneratorCall call{folder.program(program, words[0].place())};
  for (std::size_t i = 1; i < words.size(); ++i) call.arguments.push_back(words[i].text());
  return call;
}

}  // namespace gavel::gavel_yaml
