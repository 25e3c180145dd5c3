#include "judge/formats/dmoj/dmoj.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>

#include "judge/archive/zip.hpp"
#include "judge/formats/dmoj/groups.hpp"
#include "judge/formats/dmoj/programs.hpp"
#include "judge/formats/online_judge.hpp"
#include "judge/formats/unused_files.hpp"
#include "judge/system/files.hpp"

namespace gavel::dmoj {
namespace {

constexpr const char* kInitFile = "init.yml";
constexpr Bytes kUsualOutputLimit = mib(24);

bool is_same_program(const CheckerSpec& one, const CheckerSpec& other) {
  const auto* a = std::get_if<Source>(&one);
  const auto* b = std::get_if<Source>(&other);
  if (a == nullptr || b == nullptr) return a == b;
  return a->path == b->path && a->protocol == b->protocol && a->language == b->language &&
         a->companions == b->companions && a->amendments == b->amendments;
}

/// Settings that many cases share are read for each, and should be reported once.
void drop_repeated_notes(std::vector<Diagnostic>& notes) {
  std::set<std::string> seen;
  std::erase_if(notes, [&](const Diagnostic& note) { return !seen.insert(note.text()).second; });
}

class InitReader {
 public:
  explicit InitReader(Problem& problem)
      : package_(problem), problem_(problem), root_(package_.yaml(kInitFile)) {}

  void read() {
    refuse_python_keys(root_.own());
    Words keys = case_keys();
    keys.insert(keys.end(), {"archive", "test_cases", "pretest_test_cases", "interactive", "signature_grader",
                             "validator", "unbuffered", "hints", "short_circuit", "meta"});
    root_.check_keys(package_, keys);
    note_missing_limits(problem_, {package_.path(kInitFile)});
    if (root_.is_true("hints")) package_.note_unused_keys(root_.own(), {"hints"}, "");
    problem_.languages.same_time_for_all = true;
    problem_.lone_cr_ends_line = true;
    if (root_.is_true("archive")) unpack_archive(root_.at("archive"));
    if (root_.find("signature_grader") != nullptr) {
      read_signature_grader(root_.with(root_.at("signature_grader")));
    } else if (root_.find("interactive") != nullptr) {
      read_interaction();
    }
    if (root_.is_true("validator")) validator_arguments_ = read_validator(root_, package_);
    read_tests();
    note_unlisted_tests(folders_of_tests(problem_), problem_);
    for (auto* notes : {&problem_.errors, &problem_.caveats, &problem_.unchecked})
      drop_repeated_notes(*notes);
  }

 private:
  void unpack_archive(const yaml::Node& name) {
    Cache cache = Cache::for_user();
    archive_.emplace(unpack_zip(cache, package_.file(name.text(), name.place())), true);
  }

  /// A loose file wins over one of the same name in the archive.
  fs::path data_file(const std::string& name, const Place& place) const {
    return archive_ && !has_entry(package_.path(name, place)) ? archive_->existing(name, place)
                                                              : package_.file(name, place);
  }

  /// The grader is compiled in the language of the submission, which is C or C++.
  void read_signature_grader(const Scope& scope) {
    scope.check_keys(package_, {"entry", "header", "allow_main"});
    const fs::path entry = data_file(scope.at("entry").text(), scope.at("entry").place());
    const fs::path header = data_file(scope.at("header").text(), scope.at("header").place());
    Additions& additions = problem_.languages.additions;
    additions.graders = true;
    additions.files[""] = {{"grader.c", entry}, {"grader.cpp", entry}, {header.filename(), header}};
    additions.amendments.defines = "#define SIGNATURE_GRADER 1\n";
    additions.amendments.preamble = "#include \"" + header.filename().string() + "\"\n";
    if (!scope.is_true("allow_main")) additions.amendments.preamble += "#define main main_of_submission\n";
  }

  void read_interaction() {
    const JudgingProgram interactor = read_interactor(root_, package_);
    problem_.task = InteractiveTask{std::get<Source>(interactor.spec)};
    problem_.usual.checker_arguments = interactor.arguments;
    problem_.languages.additions.amendments.unbuffered = root_.is_true("unbuffered");
  }

  std::vector<Item> main_items() const {
    const yaml::Node* cases = root_.find("test_cases");
    if (cases != nullptr && cases->kind() == yaml::Node::Kind::list)
      return listed_items(*cases, root_, package_);
    if (!archive_)
      throw UserError(cases != nullptr ? cases->place() : Place{package_.path(kInitFile)},
                      "without an 'archive', 'test_cases' must list the cases");
    Words names;
    for (const fs::path& file : files_below(archive_->path()))
      names.push_back(file.lexically_relative(archive_->path()));
    return matched_items(names, root_, package_);
  }

  void read_tests() {
    std::vector<Item> items;
    if (root_.is_true("pretest_test_cases"))
      items = listed_items(root_.at("pretest_test_cases"), root_, package_);
    // DMOJ takes the points of a pretest away, but not those of the cases in a batch of pretests.
    for (Item& item : items) {
      if (!item.is_batch) item.cases[0].points = 0;
    }
    const std::size_t pretest_items = items.size();
    std::ranges::move(main_items(), std::back_inserter(items));
    if (items.size() == pretest_items)
      throw UserError({package_.path(kInitFile)}, "the problem has no test cases");
    for (const Item& item : items) {
      for (const Case& one : item.cases) add_test(one, item);
    }
    make_groups(items, problem_);
    if (!problem_.validators.empty()) give_validator_its_arguments(items, pretest_items);
    problem_.usual.worth = std::ranges::max(problem_.tests, {}, [](const TestSpec& test) {
                             return test.options.worth;
                           }).options.worth;
  }

  void add_test(const Case& one, const Item& item) {
    check_test_count(problem_.tests.size() + 1, item.place);
    const bool is_listed = one.scope.own().place().line != root_.own().place().line;
    TestSpec test{names_.next(one.input), is_listed ? one.scope.own().place() : item.place, LiteralInput{}};
    test.options = problem_.usual;
    test.options.worth = one.points;
    read_data(one, test);
    if (problem_.interactor() == nullptr) read_checker_of(one, item, test);
    read_run_settings(one.scope, test.place);
    problem_.tests.push_back(std::move(test));
  }

  void read_data(const Case& one, TestSpec& test) const {
    const Scope& scope = one.scope;
    const bool has_generator = scope.is_true("generator");
    if (!one.answer.empty()) test.answer = data_file(one.answer, one.answer_place);
    if (has_generator && one.input.empty()) {
      GeneratorCall call = read_generator(scope, package_);
      if (const yaml::Node* node = scope.find("generator_in"))
        call.input_file = data_file(node->text(), node->place());
      test.input = GeneratedInput{std::move(call)};
      return;
    }
    if (has_generator && (scope.is_true("generator_args") || scope.is_true("generator_in")))
      throw UserError(test.place, "this case has both a file 'in' and settings for the generator",
                      "keep one");
    if (has_generator && one.answer.empty())
      throw UserError(test.place, "this case has a file 'in', but would take its answer from the generator",
                      "give it a file 'out'");
    if (!one.input.empty()) test.input = FileInput{data_file(one.input, one.input_place)};
    if (one.answer.empty()) test.answer_text = "";
  }

  void read_checker_of(const Case& one, const Item& item, TestSpec& test) {
    const JudgingProgram checker = read_checker(one.scope, package_);
    if (problem_.tests.empty()) {
      problem_.checker = checker.spec;
      problem_.usual.checker_arguments = checker.arguments;
    } else if (!is_same_program(problem_.checker, checker.spec)) {
      throw UserError(test.place, "this case's checker is not the first case's, and one of them is a program",
                      "Gavel takes one checker program for all the cases");
    }
    test.options.checker_arguments = checker.arguments;
    const auto* given = std::get_if<Comparison>(&checker.spec);
    if (given == nullptr) return;
    Comparison rules = *given;
    // After a wrong case, the rest of its batch is skipped and earns nothing.
    if (rules.other_judge == "dmoj-linecount" && &one != &item.cases.back()) rules.other_judge += ":0";
    if (rules.other_judge != std::get<Comparison>(problem_.checker).other_judge)
      test.options.comparison = rules;
  }

  /// Gavel has these settings once for a whole problem.
  void read_run_settings(const Scope& scope, const Place& place) {
    const yaml::Node* limit = scope.find("output_limit_length");
    const Bytes output = limit == nullptr
                             ? kUsualOutputLimit
                             : Bytes{static_cast<std::uint64_t>(limit->integer(1, std::int64_t{1} << 40))};
    if (problem_.tests.empty()) {
      problem_.limits.output = output;
      problem_.exact_bytes = scope.is_true("binary_data");
    }
    if (output.count != problem_.limits.output.count) {
      problem_.caveats.push_back(
          {{place.file}, "the cases have different output limits, and the largest applies to all"});
      problem_.limits.output = std::max(problem_.limits.output, output);
    }
    if (scope.is_true("binary_data") != problem_.exact_bytes)
      throw UserError(place, "'binary_data' must be the same for all the cases");
    if (const yaml::Node* factor = scope.find("wall_time_factor"); factor != nullptr && factor->number() != 3)
      problem_.caveats.push_back(
          {factor->place(),
           "'wall_time_factor' has no effect: a run may last twice its time limit and a second"});
    if (!scope.is_true("symlinks")) return;
    for (const yaml::Entry& link : scope.at("symlinks").entries()) read_symlink(link);
  }

  void read_symlink(const yaml::Entry& link) {
    const std::string& target = link.value.text();
    std::string* name = target == "/dev/stdin"    ? &problem_.input_file
                        : target == "/dev/stdout" ? &problem_.output_file
                                                  : nullptr;
    if (name == nullptr || !(name->empty() || *name == link.key)) {
      problem_.caveats.push_back({link.place, "the link '" + link.key + "' is not made"});
      return;
    }
    *name = link.key;
    check_named_files(problem_.input_file, problem_.output_file, link.place);
  }

  /// For its validators DMOJ numbers the batches from 1 and the cases from 0, both with the pretests last.
  void give_validator_its_arguments(const std::vector<Item>& items, std::size_t pretest_items) {
    std::size_t pretests = 0;
    for (std::size_t index = 0; index < pretest_items; ++index) pretests += items[index].cases.size();
    std::size_t batches = 0;
    std::size_t position = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
      const Item& item = items[(index + pretest_items) % items.size()];
      const std::size_t batch = item.is_batch ? ++batches : 0;
      for (std::size_t count = 0; count < item.cases.size(); ++count, ++position)
        problem_.tests[(position + pretests) % problem_.tests.size()].options.validator_arguments = {
            {"", validator_arguments(batch, position)}};
    }
    problem_.usual.validator_arguments = problem_.tests.back().options.validator_arguments;
  }

  Words validator_arguments(std::size_t batch, std::size_t position) const {
    Words arguments = validator_arguments_;
    for (std::string& argument : arguments) {
      for (const auto& [mark, number] :
           {std::pair<std::string, std::size_t>{"{batch_no}", batch}, {"{case_no}", position}}) {
        for (std::size_t at = 0; (at = argument.find(mark)) != std::string::npos;)
          argument.replace(at, mark.size(), std::to_string(number));
      }
    }
    return arguments;
  }

  PackageFolder package_;
  Problem& problem_;
  Scope root_;
  std::optional<ProblemFolder> archive_;
  TestNames names_;
  Words validator_arguments_;
};

}  // namespace

ProblemFormat format() {
  return {.name = "DMOJ",
          .detect = [](const fs::path& folder) { return has_entry(folder / kInitFile); },
          .read = [](Problem& problem, bool /*closed*/) { InitReader(problem).read(); }};
}

}  // namespace gavel::dmoj
