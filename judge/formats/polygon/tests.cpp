#include "judge/formats/polygon/tests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "checkers/number.hpp"
#include "judge/cache/hash.hpp"
#include "judge/formats/detection.hpp"
#include "judge/formats/export.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel::polygon {
namespace {

constexpr std::size_t kMostStressCalls = 8;

/// A pattern such as "tests/%02d.a" for one test: what stands before its number, that, and what follows.
std::array<std::string, 3> parts_by(const ProblemXml& xml, const Node& pattern, std::size_t index) {
  const std::string text = pattern.child_value();
  const std::size_t mark = text.find('%');
  const std::size_t end = text.find('d', mark);
  if (end == std::string::npos) throw UserError(xml.place(pattern), "the pattern '" + text + "' has no %d");
  const auto width =
      static_cast<int>(xml.number(pattern, "0" + text.substr(mark + 1, end - mark - 1), 0, 20));
  return {text.substr(0, mark), fmt::format("{:0{}}", index, std::max(1, width)), text.substr(end + 1)};
}

std::string name_by(const ProblemXml& xml, const Node& pattern, std::size_t index) {
  const auto [before, digits, after] = parts_by(xml, pattern, index);
  return before + digits + after;
}

/// An older testlib, or a checker that does without it, would take these arguments for the names of files.
bool checker_asks_for_group(const Problem& problem) {
  const auto* checker = std::get_if<Source>(&problem.checker);
  return checker != nullptr &&
         file_matches(checker->path,
                      R"(checker *\. *(group|testset) *\(|get(Group|Testset) *\(|["']--(group|testset)["'])");
}

TestOptions options_for(const Node& test, const std::string& testset, bool tells_checker) {
  Words arguments;
  if (!testset.empty()) arguments = {"--testset", testset};
  if (!attribute(test, "group").empty())
    arguments.insert(arguments.end(), {"--group", attribute(test, "group")});
  return {.checker_arguments = tells_checker ? arguments : Words(), .validator_arguments = {{"", arguments}}};
}

/// testlib takes the word after an option for its value, so an option at the end is given its value outright.
Words ready_for_a_seed(const Source& generator, Words arguments) {
  if (arguments.empty() || !matches(arguments.back(), "^--?[[:alpha:]][^=]*$", {}) ||
      !file_matches(generator.path, "\\b(has_)?opt *[<(]"))
    return arguments;
  std::string& last = arguments.back();
  const std::size_t second = last.find_first_not_of('-') + 1;
  // As in -n10.
  if (std::isdigit(static_cast<unsigned char>(last[second])) != 0) {
    last.insert(second, "=");
  } else {
    last += "=true";
  }
  return arguments;
}

class TestsetReader {
 public:
  TestsetReader(const ProblemXml& xml, Programs& programs)
      : xml_(xml),
        package_(xml.package),
        problem_(xml.problem),
        programs_(programs),
        tells_checker_(checker_asks_for_group(xml.problem)) {}

  void read(const Node& judging) {
    Node main = judging.find_child_by_attribute("testset", "name", "tests");
    if (!main) main = xml_.child(judging, "testset");
    problem_.limits = limits_of(main);
    const std::vector<Node> nodes = nodes_of(main);
    for (const Node node : nodes) problem_.tests.push_back(read_test(main, node, problem_.tests.size() + 1));
    read_groups(xml_, main, nodes);
    if (!nodes.empty()) problem_.usual.checker_arguments = problem_.tests.back().options.checker_arguments;
    for (const Node other : judging.children("testset")) {
      if (other != main) read_further(other, nodes);
    }
  }

 private:
  Limits limits_of(const Node& testset) const {
    const Node time = xml_.child(testset, "time-limit");
    const Node memory = xml_.child(testset, "memory-limit");
    Limits limits = problem_.limits;
    limits.cpu = scaled(std::chrono::milliseconds(1), xml_.number(time, time.child_value(), 1, 3.6e6));
    limits.memory = {static_cast<std::uint64_t>(xml_.number(memory, memory.child_value(), 1 << 20, 1e12))};
    return limits;
  }

  std::vector<Node> nodes_of(const Node& testset) const {
    const auto listed = testset.child("tests").children("test");
    std::vector<Node> nodes(listed.begin(), listed.end());
    check_test_count(problem_.tests.size() + nodes.size(), xml_.place(testset));
    if (const Node count = testset.child("test-count");
        count && count.child_value() != std::to_string(nodes.size()))
      xml_.note_caveat(count,
                       "the testset lists " + counted(nodes.size(), "test") + ", and only those are run");
    return nodes;
  }

  /// Tests with the same text here are the same.
  static std::string identity_of(const Node& node, const TestSpec& test) {
    if (attribute(node, "method") == "generated")
      return attribute(node, "cmd") + "\n" + attribute(node, "from-file");
    return hash_of(read_file(std::get<FileInput>(test.input).file).view());
  }

  /// Adds the tests of a testset such as `pretests` that the main one does not have. They earn no points.
  void read_further(const Node& testset, const std::vector<Node>& main_nodes) {
    const std::string name = plain_name(attribute(testset, "name"));
    const std::vector<Node> nodes = nodes_of(testset);
    if (nodes.empty()) return;
    if (const Limits limits = limits_of(testset);
        limits.cpu != problem_.limits.cpu || limits.memory != problem_.limits.memory)
      return xml_.note_caveat(testset,
                              "only the main testset is used, and not " + name + ", which has other limits");
    if (!testsets_.insert(name).second)
      throw UserError(xml_.place(testset), "there is already a testset " + name);
    for (std::size_t index = 0; testsets_.size() == 1 && index < main_nodes.size(); ++index)
      identities_.insert(identity_of(main_nodes[index], problem_.tests[index]));
    if (std::ranges::any_of(nodes, [&](const Node& node) { return xml_.points(node) > 0; }))
      xml_.note_caveat(testset,
                       "the score is that of the main testset, so the points of " + name + " do not count");

    std::vector<Group>& groups = problem_.scoring.groups;
    const std::size_t group = groups.size();
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      const Node inputs = xml_.child(testset, "input-path-pattern");
      if (attribute(nodes[index], "method") != "generated" &&
          !package_.has(name_by(xml_, inputs, index + 1))) {
        return xml_.note_caveat(
            nodes[index], "the package lacks this test, so the rest of the testset " + name + " is not used");
      }
      TestSpec test = read_test(testset, nodes[index], index + 1);
      if (!identities_.insert(identity_of(nodes[index], test)).second) continue;
      test.name.insert(0, name + "/");
      test.points = 0;
      if (group > 0 && groups.size() == group)
        groups.push_back({.name = "testset " + name, .place = xml_.place(testset), .listed = true});
      if (group > 0) test.groups = {group};
      problem_.tests.push_back(std::move(test));
    }
  }

  TestSpec read_test(const Node& testset, const Node& node, std::size_t index) {
    const Node inputs = xml_.child(testset, "input-path-pattern");
    const std::string input = name_by(xml_, inputs, index);
    TestSpec test{parts_by(xml_, inputs, index)[1], xml_.place(node)};
    const bool generated = attribute(node, "method") == "generated";
    const bool stored = !generated || package_.has(input);
    const Words words = split_words(attribute(node, "cmd"));
    const Source* generator = generated && !words.empty() ? programs_.generator(words[0]) : nullptr;
    if (generator != nullptr) {
      GeneratorCall call{*generator, {words.begin() + 1, words.end()}, false, attribute(node, "from-file")};
      // A generator names a test's file by its number, and may put one or two zeros before that.
      if (parse_integer(call.output_file))
        call.output_choices = {call.output_file, "0" + call.output_file, "00" + call.output_file};
      offer_for_stress(call);
      if (!stored) note_other_random_numbers(*generator);
      test.input = GeneratedInput{call};
    } else if (!stored) {
      throw UserError(test.place, "the package has no generator '" + (words.empty() ? "" : words[0]) + "'");
    }
    if (stored) test.input = FileInput{package_.file(input, test.place)};
    if (const Node pattern = testset.child("answer-path-pattern");
        pattern && package_.has(name_by(xml_, pattern, index)))
      test.answer = package_.path(name_by(xml_, pattern, index));
    test.sample = node.attribute("sample").as_bool();
    test.points = xml_.points(node);
    test.options = options_for(node, attribute(testset, "name"), tells_checker_);
    return test;
  }

  /// testlib seeds itself from all its arguments, so one more makes another test of the same kind.
  void offer_for_stress(const GeneratorCall& call) {
    const std::string kind =
        call.source.path.string() + " " + (call.arguments.size() > 1 ? call.arguments[0] : "");
    if (call.output_file.empty() && problem_.stress.size() < kMostStressCalls &&
        stressed_.insert(kind).second)
      problem_.stress.push_back({call.source, ready_for_a_seed(call.source, call.arguments)});
  }

  void note_other_random_numbers(const Source& generator) {
    if (!examined_.insert(generator.path).second || !file_matches(generator.path, "^[^/]*\\bsrand *\\(") ||
        file_matches(generator.path, "testlib\\.h"))
      return;
    problem_.caveats.push_back(
        {{generator.path},
         "rand() gives other numbers here than on Polygon's Windows, so the tests differ",
         "download the package with its tests"});
  }

  const ProblemXml& xml_;
  const PackageFolder& package_;
  Problem& problem_;
  Programs& programs_;
  bool tells_checker_;
  std::set<std::string> stressed_;
  std::set<fs::path> examined_;
  std::set<std::string> testsets_;    ///< The further ones that have been read.
  std::set<std::string> identities_;  ///< Those of the tests so far, once there is a further testset.
};

/// A validator on Windows wants CRLF, and one on Linux refuses that, whatever else the test is meant to show.
std::string with_unix_line_ends(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) != "\r\n") result += text[at];
  }
  return result;
}

}  // namespace

void read_testsets(const ProblemXml& xml, Programs& programs) {
  TestsetReader(xml, programs).read(xml.child(xml.root(), "judging"));
}

void read_self_tests(const ProblemXml& xml, const Node& testset, const std::string& of) {
  Problem& problem = xml.problem;
  const bool tells_checker = of == "checker" && checker_asks_for_group(problem);
  std::size_t index = 0;
  for (const Node node : testset.child("tests").children("test")) {
    ++index;
    const auto file = [&](const char* pattern) {
      return xml.package.file(name_by(xml, xml.child(testset, pattern), index), xml.place(node));
    };
    const std::string verdict = attribute(node, "verdict");
    SelfTest test{
        {fmt::format("{} test {}", of, index), xml.place(node), FileInput{file("input-path-pattern")}}};
    test.test.options = options_for(node, attribute(node, "testset"), tells_checker);
    test.valid = verdict == "ok" || verdict == "valid";
    if (of == "checker") {
      test.test.answer = file("answer-path-pattern");
      test.output = FileInput{file("output-path-pattern")};
    } else if (!test.valid) {
      test.test.input = LiteralInput{with_unix_line_ends(read_file(file("input-path-pattern")).view())};
    }
    if (verdict == "crashed") {
      problem.unchecked.push_back({xml.place(node), "a test on which the checker should fail"});
    } else {
      problem.self_tests.push_back(std::move(test));
    }
  }
}

}  // namespace gavel::polygon
