#include "judge/formats/polygon/polygon.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "checkers/number.hpp"
#include "checkers/suggestion.hpp"
#include "checkers/word_list.hpp"
#include "judge/formats/package_folder.hpp"
#include "judge/system/files.hpp"

namespace gavel::polygon {
namespace {

using Node = pugi::xml_node;
using enum Verdict;

constexpr Bytes kLargestDescriptor = mib(32);
constexpr std::size_t kMostStressCalls = 8;

std::string attribute(const Node& node, const char* name) { return node.attribute(name).value(); }

const std::map<std::string, std::vector<Verdict>>& verdicts_by_tag() {
  static const std::map<std::string, std::vector<Verdict>> tags{
      {"main", {AC}},
      {"accepted", {AC}},
      {"rejected", {WA, TLE, MLE, OLE, RE}},
      {"wrong-answer", {WA}},
      {"presentation-error", {WA}},
      {"time-limit-exceeded", {TLE}},
      {"memory-limit-exceeded", {MLE}},
      {"time-limit-exceeded-or-accepted", {AC, TLE}},
      {"time-limit-exceeded-or-memory-limit-exceeded", {TLE, MLE}},
      {"runtime-error", {RE}},
      {"failed", {WA, TLE, MLE, OLE, RE}},
      {"do-not-run", {}}};
  return tags;
}

class PackageReader {
 public:
  explicit PackageReader(Problem& problem)
      : package_(problem), problem_(problem), file_(package_.path("problem.xml")) {
    if (!fs::is_regular_file(file_)) throw UserError({file_}, "this is not a file");
    if (fs::file_size(file_) > kLargestDescriptor.count)
      throw UserError({file_}, "the file is larger than " + to_text(kLargestDescriptor));
    const Blob text = read_text(file_);
    for (std::size_t at = 0; (at = text.view().find('\n', at)) != std::string_view::npos;)
      line_starts_.push_back(++at);
    const pugi::xml_parse_result parsed =
        document_.load_buffer(text.view().data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    if (!parsed)
      throw UserError(place_at(parsed.offset),
                      std::string("this is not well-formed XML: ") + parsed.description());
  }

  void read() {
    const Node root = child(document_, "problem");
    const Node names = root.child("names");
    const Node english = names.find_child_by_attribute("name", "language", "english");
    if (const Node name = english ? english : names.child("name")) problem_.name = attribute(name, "value");
    problem_.languages.same_time_for_all = true;
    read_statement(root.child("statements"));
    read_files(root.child("files"));
    const Node assets = root.child("assets");
    read_judging_programs(assets);
    read_judging(child(root, "judging"));
    for (const Node solution : assets.child("solutions").children("solution")) read_solution(solution);
  }

 private:
  Place place_at(std::ptrdiff_t offset) const {
    const auto at = static_cast<std::size_t>(std::max<std::ptrdiff_t>(0, offset));
    const std::size_t line = std::ranges::upper_bound(line_starts_, at) - line_starts_.begin();
    return {file_, line, at - line_starts_[line - 1] + 1};
  }
  Place place(const Node& node) const { return place_at(node.offset_debug() - 1); }

  void note_caveat(const Node& node, const std::string& message) {
    problem_.caveats.push_back({place(node), message});
  }

  Node child(const Node& parent, const char* name) const {
    if (const Node node = parent.child(name)) return node;
    throw UserError(place(parent), std::string("<") + name + "> is missing here");
  }

  double number(const Node& node, const std::string& text, double least, double most) const {
    const std::optional<double> value = parse_real(text);
    if (!value || *value < least || *value > most)
      throw UserError(place(node), fmt::format("'{}' is not a number in {}..{}", text, least, most));
    return *value;
  }

  Source program(const Node& owner, const std::string& protocol = "") const {
    const Node node = child(owner, "source");
    Source source = package_.program(attribute(node, "path"), protocol, place(node));
    const std::string type = attribute(node, "type");
    if (const std::size_t at = type.rfind("g++");
        type.starts_with("cpp.") && at != std::string::npos && at + 5 <= type.size())
      source.standard = "c++" + type.substr(at + 3, 2);
    if (type.starts_with("python."))
      source.language = type.ends_with('2')                      ? "python2"
                        : type.find("pypy") != std::string::npos ? "pypy"
                                                                 : "";
    return source;
  }

  Source tool(const Node& owner, const std::string& protocol = "") const {
    Source source = program(owner, protocol);
    source.companions.insert(source.companions.end(), headers_.begin(), headers_.end());
    return source;
  }

  void read_statement(const Node& statements) {
    for (const Node node : statements.children("statement")) {
      if (attribute(node, "type") != "application/x-tex" || !package_.has(attribute(node, "path"))) continue;
      if (problem_.statement.empty() || attribute(node, "language") == "english")
        problem_.statement = {package_.path(attribute(node, "path"))};
    }
  }

  void read_files(const Node& files) {
    for (const Node node : files.child("resources").children("file")) {
      const fs::path name = attribute(node, "path");
      if (node.child("assets").find_child_by_attribute("asset", "name", "solution")) {
        problem_.languages.additions.files[""].push_back({name.filename(), package_.file(name, place(node))});
      } else if (is_one_of(name.extension().native(), {".h", ".hpp"})) {
        headers_.push_back(package_.file(name, place(node)));
      }
    }
    for (const Node node : files.child("executables").children("executable"))
      executables_[fs::path(attribute(node.child("source"), "path")).stem()] = node;
  }

  void read_judging_programs(const Node& assets) {
    if (const Node checker = assets.child("checker")) {
      problem_.checker = tool(checker, "testlib");
      read_self_tests(checker.child("testset"), "checker");
    }
    if (const Node scorer = assets.child("scorer"))
      note_caveat(scorer, "the scorer is not run, so the score comes from the points of the tests");
    if (const Node interactor = assets.child("interactor"))
      problem_.task = InteractiveTask{tool(interactor, "testlib")};
    for (const Node validator : assets.child("validators").children("validator")) {
      problem_.validators.push_back(tool(validator, "testlib"));
      read_self_tests(validator.child("testset"), "validator");
    }
  }

  /// A pattern such as "tests/%02d.a" for one test: what stands before its number, that, and what follows.
  std::array<std::string, 3> parts_by(const Node& pattern, std::size_t index) const {
    const std::string text = pattern.child_value();
    const std::size_t mark = text.find('%');
    const std::size_t end = text.find('d', mark);
    if (end == std::string::npos) throw UserError(place(pattern), "the pattern '" + text + "' has no %d");
    const auto width = static_cast<int>(number(pattern, "0" + text.substr(mark + 1, end - mark - 1), 0, 20));
    return {text.substr(0, mark), fmt::format("{:0{}}", index, std::max(1, width)), text.substr(end + 1)};
  }

  std::string name_by(const Node& pattern, std::size_t index) const {
    const auto [before, digits, after] = parts_by(pattern, index);
    return before + digits + after;
  }

  static TestOptions options_for(const Node& test, const std::string& testset) {
    Words arguments;
    if (!testset.empty()) arguments = {"--testset", testset};
    if (!attribute(test, "group").empty())
      arguments.insert(arguments.end(), {"--group", attribute(test, "group")});
    return {.validator_arguments = {{"", arguments}}};
  }

  void read_self_tests(const Node& testset, const std::string& of) {
    std::size_t index = 0;
    for (const Node node : testset.child("tests").children("test")) {
      ++index;
      const auto file = [&](const char* pattern) {
        return package_.file(name_by(child(testset, pattern), index), place(node));
      };
      const std::string verdict = attribute(node, "verdict");
      SelfTest test{
          {fmt::format("{} test {}", of, index), place(node), FileInput{file("input-path-pattern")}}};
      test.test.options = options_for(node, attribute(node, "testset"));
      test.valid = verdict == "ok" || verdict == "valid";
      if (of == "checker") {
        test.test.answer = file("answer-path-pattern");
        test.output = FileInput{file("output-path-pattern")};
      }
      if (verdict == "crashed") {
        problem_.unchecked.push_back({place(node), "a test on which the checker should fail"});
      } else {
        problem_.self_tests.push_back(std::move(test));
      }
    }
  }

  void read_judging(const Node& judging) {
    for (const auto& [key, name] :
         {std::pair{"input-file", &problem_.input_file}, {"output-file", &problem_.output_file}}) {
      const std::string text = attribute(judging, key);
      if (text.starts_with('.') || text.find('/') != std::string::npos)
        throw UserError(place(judging), "'" + text + "' is not a plain file name");
      if (text != "stdin" && text != "stdout") *name = text;
    }
    problem_.points_scale = judging.attribute("treat-points-from-checker-as-percent").as_bool()
                                ? PointsScale::percent
                                : PointsScale::absolute;
    if (judging.attribute("run-count")) {
      const auto runs = static_cast<unsigned>(number(judging, attribute(judging, "run-count"), 1, 10));
      if (runs > 1 && problem_.interactor() == nullptr)
        throw UserError(place(judging), "a second run needs an interactor, to make its input");
      if (runs > 1) problem_.task = InteractiveTask{*problem_.interactor(), runs, true};
    }

    Node testset = judging.find_child_by_attribute("testset", "name", "tests");
    if (!testset) testset = child(judging, "testset");
    for (const Node other : judging.children("testset")) {
      if (other != testset)
        note_caveat(other, "only the main testset is used, and not " + attribute(other, "name"));
    }
    const Node time = child(testset, "time-limit");
    const Node memory = child(testset, "memory-limit");
    problem_.limits.cpu = scaled(std::chrono::milliseconds(1), number(time, time.child_value(), 1, 3.6e6));
    problem_.limits.memory = {
        static_cast<std::uint64_t>(number(memory, memory.child_value(), 1 << 20, 1e12))};
    const auto listed = testset.child("tests").children("test");
    const std::vector<Node> nodes(listed.begin(), listed.end());
    check_test_count(nodes.size(), place(testset));
    for (const Node node : nodes)
      problem_.tests.push_back(read_test(testset, node, problem_.tests.size() + 1));
    if (std::ranges::any_of(problem_.tests, [](const TestSpec& test) { return test.points > 0.0; }))
      read_groups(testset, nodes);
    if (const Node count = testset.child("test-count");
        count && count.child_value() != std::to_string(nodes.size()))
      note_caveat(count, "the testset lists " + counted(nodes.size(), "test") + ", and only those are run");
    check_declared_groups(testset);
  }

  /// Points belong to tests, so what a <group> says of its own can only confirm their sum.
  void check_declared_groups(const Node& testset) {
    std::vector<Group>& groups = problem_.scoring.groups;
    for (const Node node : testset.child("groups").children("group")) {
      const std::string name = attribute(node, "name");
      const double stated = node.attribute("points") ? number(node, attribute(node, "points"), 0, 1e9) : 0;
      const auto found = std::ranges::find(groups, name, &Group::name);
      const double sum = found == groups.end() ? 0 : found->points;
      if (stated > 0 && found == groups.end() && !groups.empty()) {
        // It is added so that it is reported as a group without tests.
        group_named(testset, name, 0);
      } else if (stated > 0 && std::abs(stated - sum) > 1e-6 * stated) {
        note_caveat(node, fmt::format("the group {} is worth the {:g} points of its tests, and not {:g}",
                                      name, sum, stated));
      }
      if (const std::string policy = attribute(node, "points-policy");
          !is_one_of(policy, {"", "complete-group", "each-test"}))
        note_caveat(node, "the points policy '" + policy + "' is unknown, and is taken for each-test");
    }
  }

  TestSpec read_test(const Node& testset, const Node& node, std::size_t index) {
    const Node inputs = child(testset, "input-path-pattern");
    const std::string input = name_by(inputs, index);
    TestSpec test{parts_by(inputs, index)[1], place(node)};
    const bool generated = attribute(node, "method") == "generated";
    if (generated) test.input = GeneratedInput{read_call(node)};
    if (!generated || package_.has(input)) test.input = FileInput{package_.file(input, test.place)};
    if (const Node pattern = testset.child("answer-path-pattern");
        pattern && package_.has(name_by(pattern, index)))
      test.answer = package_.path(name_by(pattern, index));
    test.sample = node.attribute("sample").as_bool();
    test.points = node.attribute("points") ? number(node, attribute(node, "points"), 0, 1e9) : 0;
    test.options = options_for(node, attribute(testset, "name"));
    return test;
  }

  GeneratorCall read_call(const Node& test) {
    const Words words = split_words(attribute(test, "cmd"));
    const std::string name = words.empty() ? "" : fs::path(words[0]).stem().string();
    if (!executables_.contains(name))
      throw UserError(place(test), "the package has no generator '" + name + "'");
    if (!generators_.contains(name)) generators_[name] = tool(executables_[name]);
    GeneratorCall call{
        generators_[name], {words.begin() + 1, words.end()}, false, attribute(test, "from-file")};
    // testlib seeds itself from all its arguments, so one more makes another test of the same kind.
    if (call.output_file.empty() && problem_.stress.size() < kMostStressCalls &&
        stressed_.insert(name + (words.size() > 2 ? words[1] : "")).second)
      problem_.stress.push_back({call.source, call.arguments});
    return call;
  }

  /// The group's index. It is added, after those that it depends on, if it is new.
  std::size_t group_named(const Node& testset, const std::string& name, int depth) {
    std::vector<Group>& groups = problem_.scoring.groups;
    const std::string shown = name.empty() ? "tests" : name;
    if (const auto known = std::ranges::find(groups, shown, &Group::name); known != groups.end())
      return known - groups.begin();
    const Node node = testset.child("groups").find_child_by_attribute("group", "name", name.c_str());
    Group group{.name = shown, .place = place(node ? node : testset), .listed = true};
    if (depth > 100) throw UserError(group.place, "the group " + name + " depends on itself");
    group.rule = attribute(node, "points-policy") == "complete-group" ? Group::Rule::min : Group::Rule::sum;
    for (const Node need : node.child("dependencies").children("dependency"))
      group.needs.push_back(group_named(testset, attribute(need, "group"), depth + 1));
    groups.push_back(std::move(group));
    return groups.size() - 1;
  }

  void read_groups(const Node& testset, const std::vector<Node>& nodes) {
    problem_.scoring.has_free_groups = true;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      TestSpec& test = problem_.tests[index];
      test.groups = {group_named(testset, attribute(nodes[index], "group"), 0)};
      Group& group = problem_.scoring.groups[test.groups[0]];
      group.points += *test.points;
      group.open_ended = group.points > 0 && problem_.points_scale == PointsScale::absolute;
    }
  }

  const std::vector<Verdict>& verdicts_of(const Node& node) const {
    const std::string tag = attribute(node, "tag");
    if (const auto found = verdicts_by_tag().find(tag); found != verdicts_by_tag().end())
      return found->second;
    Words known;
    for (const auto& entry : verdicts_by_tag()) known.push_back(entry.first);
    throw UserError(place(node), "unknown tag '" + tag + "'", suggestion(tag, known));
  }

  void read_solution(const Node& node) {
    if (verdicts_of(node).empty()) return;
    ExpectedSolution solution{program(node), verdicts_of(node)};
    if (attribute(node, "tag") == "main") problem_.reference = solution.source;
    for (const Node extra : node.child("extra-tags").children("extra-tag")) {
      if (std::ranges::count(problem_.scoring.groups, attribute(extra, "group"), &Group::name) > 0)
        solution.details.push_back({attribute(extra, "group"), verdicts_of(extra)});
    }
    problem_.solutions.push_back(std::move(solution));
  }

  PackageFolder package_;
  Problem& problem_;
  fs::path file_;
  std::vector<std::size_t> line_starts_{0};
  pugi::xml_document document_;
  std::vector<fs::path> headers_;
  std::map<std::string, Node> executables_;
  std::map<std::string, Source> generators_;
  std::set<std::string> stressed_;
};

}  // namespace

ProblemFormat format() {
  return {.name = "Polygon",
          .detect = [](const fs::path& folder) { return has_entry(folder / "problem.xml"); },
          .read = [](Problem& problem, bool /*closed*/) { PackageReader(problem).read(); }};
}

}  // namespace gavel::polygon
