// Writes the data/ of a Kattis package: the tests, the self-tests and how they are scored.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "checkers/builtin.hpp"
#include "checkers/tokens.hpp"
#include "judge/formats/export_kattis.hpp"
#include "judge/system/files.hpp"
#include "judge/yaml/quote.hpp"

namespace gavel::kattis {
namespace {

using Arguments = std::map<std::string, Words>;
using Tests = std::vector<const Export::Test*>;

/// What a folder tells its validators, beside the tests' own arguments.
struct Telling {
  std::string worth = "whole";           ///< For a wrapped checker.
  std::optional<std::size_t> condition;  ///< The group whose condition the inputs must meet.
};

std::string joined(const Words& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text;
}

std::string numbered(std::size_t number, std::size_t count, const std::string& name) {
  return fmt::format("{:0{}}-{}", number, std::to_string(count).size(),
                     plain_name(fs::path(name).filename()));
}

class DataWriter {
 public:
  DataWriter(const Export& source, bool legacy, const OutputValidator& validator, Draft& draft)
      : source_(source), problem_(source.problem), legacy_(legacy), validator_(validator), draft_(draft) {}

  void write() {
    write_tests();
    write_self_tests();
  }

 private:
  bool scoring() const { return !problem_.groups.empty(); }

  /// What the programs are told of a test, by the stem of each key.
  Arguments arguments(const TestOptions& options, const Telling& telling) {
    Words output = options.checker_arguments;
    if (validator_.wrapped) output.insert(output.begin(), telling.worth);
    if (!validator_.custom)
      output = kattis_flags(options.comparison.value_or(std::get<Comparison>(problem_.checker))).value();
    Words input = common_validator_arguments(options, problem_, draft_);
    if (telling.condition && problem_.validators.empty())
      input = {"--condition", std::to_string(*telling.condition)};
    if (!options.files.empty() || (legacy_ && !options.arguments.empty()))
      draft_.lose("the files or arguments that tests give the solution");
    return {{"input_validator_", input},
            {"output_validator_", output},
            {"", legacy_ ? Words() : options.arguments}};
  }

  /// The lines of a settings file for the arguments that differ from those that it inherits.
  std::string settings(const Arguments& own, Arguments inherited = {}) const {
    std::string lines;
    for (const auto& [stem, words] : own) {
      if (words == inherited[stem]) continue;
      lines += stem +
               (legacy_ ? "flags: " + yaml::quoted(joined(words)) : "args: " + yaml::quoted_list(words)) +
               "\n";
    }
    return lines;
  }

  void write_dialogue(const std::string& name, const Export::Test& sample) {
    if (sample.dialogue.empty())
      return draft_.lose("the .interaction files, which the statement shows, of some samples");
    std::string text;
    for (TokenReader lines(sample.dialogue); !lines.rest().empty();)
      text += std::string(lines.next_line()).erase(1, 1);
    draft_.add(name + ".interaction", text);
    if (legacy_) return;
    draft_.add(name + ".in.download", sample.input);
    draft_.add(name + ".ans.download", sample.answer);
  }

  /// `start` is what their paths start with, and `inherited` the arguments of their folder.
  void write_cases(const std::string& start, const Tests& tests, const Telling& telling,
                   const Arguments& inherited) {
    for (std::size_t index = 0; index < tests.size(); ++index) {
      const Export::Test& test = *tests[index];
      const std::string name = start + numbered(index + 1, tests.size(), test.spec->name);
      draft_.add(name + ".in", test.input);
      if (start != "data/invalid_input/") draft_.add(name + ".ans", test.answer);
      if (test.output) draft_.add(name + ".out", *test.output);
      if (start == "data/sample/" && problem_.is_staged()) write_dialogue(name, test);
      const std::string own = settings(arguments(test.spec->options, telling), inherited);
      if (!own.empty() && legacy_)
        draft_.lose("arguments that differ within " + start + ": the first test's apply to all");
      if (!own.empty() && !legacy_) draft_.add(name + ".yaml", own);
    }
  }

  /// Returns the folder's arguments, which are those of its first test.
  Arguments write_folder(const std::string& folder, const Tests& tests, const std::string& rules,
                         const Telling& telling = {}, const Arguments& inherited = {}) {
    Arguments usual = tests.empty() ? inherited : arguments(tests[0]->spec->options, telling);
    if (const std::string text = rules + settings(usual, inherited); !text.empty())
      draft_.add(folder + (legacy_ ? "/testdata.yaml" : "/test_group.yaml"), text);
    write_cases(folder + "/", tests, telling, usual);
    return usual;
  }

  template <typename Keep>
  static Tests select(const std::vector<Export::Test>& all, Keep keep) {
    Tests tests;
    for (const Export::Test& test : all) {
      if (keep(test)) tests.push_back(&test);
    }
    return tests;
  }

  void write_tests() {
    const Tests samples = select(source_.tests, [](const Export::Test& test) { return test.spec->sample; });
    const bool graded = legacy_ && scoring();
    const Telling no_worth{worth_word(0, !legacy_)};
    write_folder("data/sample", samples,
                 graded ? "range: 0 0\naccept_score: 0\ngrader_flags: first_error\n" : "", no_worth);
    if (samples.empty()) draft_.lose("samples: no test is marked as one");
    const Tests rest = select(
        source_.tests, [](const Export::Test& test) { return !test.spec->sample && test.groups.empty(); });
    if (!scoring()) {
      write_folder("data/secret", rest.empty() ? samples : rest, "");
      return;
    }
    if (graded)
      draft_.add("data/testdata.yaml",
                 fmt::format("on_reject: continue\nrange: 0 {}\ngrader_flags: ignore_sample\n",
                             total_points(problem_)));
    write_folder("data/secret", {},
                 legacy_ ? "grader_flags: first_error accept_if_any_accepted\n"
                         : fmt::format("max_score: {}\n", total_points(problem_)));
    for (std::size_t index = 0; index < problem_.groups.size(); ++index) write_group(index);
    if (!rest.empty())
      write_folder("data/secret/ungrouped", rest,
                   legacy_ ? "range: 0 0\naccept_score: 0\ngrader_flags: min\n" : "max_score: 0\n", no_worth);
  }

  std::string group_folder(std::size_t index) const {
    return "secret/" + numbered(index + 1, problem_.groups.size(), problem_.groups[index].name);
  }

  bool is_pass_fail(const Group& group) const {
    return group.rule == Group::Rule::all || (group.rule == Group::Rule::min && !validator_.gives_scores);
  }

  /// How a group comes to depend on those that it needs, directly or through others.
  struct Dependencies {
    Words required;                 ///< The folders for `require_pass`.
    std::set<std::size_t> lenders;  ///< The groups that cannot be named there, and lend it their tests.
  };

  Dependencies dependencies_of(std::size_t index) {
    const Group& group = problem_.groups[index];
    Dependencies found;
    std::set<std::size_t> needs(group.needs.begin(), group.needs.end());
    for (std::size_t need = index; need-- > 0;) {
      if (!needs.contains(need)) continue;
      const Group& other = problem_.groups[need];
      if (!legacy_ && is_pass_fail(other)) {
        found.required.push_back(group_folder(need));
      } else if (group.rule == Group::Rule::sum) {
        draft_.lose("that the group " + group.name + " needs " + other.name);
      } else {
        found.lenders.insert(need);
        needs.insert(other.needs.begin(), other.needs.end());
      }
    }
    return found;
  }

  /// How the group is scored, if each of its tests is `worth` so much.
  std::string rules_of(const Group& group, double worth, const Words& required) {
    const bool sums = group.rule == Group::Rule::sum;
    if (legacy_) {
      return fmt::format("on_reject: {}\nrange: 0 {}\naccept_score: {}\ngrader_flags: {}\n",
                         sums ? "continue" : "break", group.points, worth,
                         sums ? "sum accept_if_any_accepted" : "min");
    }
    if (group.points != std::floor(group.points))
      draft_.lose("whole points for the group " + group.name + ", which the format asks for");
    const char* shared = sums ? "sum" : "min";
    return fmt::format("max_score: {}\nscore_aggregation: {}\n", group.points,
                       is_pass_fail(group) ? "pass-fail" : shared) +
           (required.empty() ? "" : "require_pass: " + yaml::quoted_list(required) + "\n");
  }

  /// The first argument of a wrapped checker, for a test that is `worth` so much.
  std::string worth_word(double worth, bool whole) const {
    if (legacy_ && validator_.gives_scores) return fmt::format("{}{}", whole ? "whole:" : "", worth);
    return whole || legacy_ ? "whole" : "fraction";
  }

  void write_group(std::size_t index) {
    const Group& group = problem_.groups[index];
    const Dependencies needs = dependencies_of(index);
    const auto is_lent = [&](const Export::Test& test) {
      return std::ranges::any_of(test.groups,
                                 [&](std::size_t other) { return needs.lenders.contains(other); });
    };
    const Tests own = select(source_.tests, [&](const Export::Test& test) {
      return std::ranges::count(test.groups, index) > 0 && !is_lent(test);
    });
    const bool sums = group.rule == Group::Rule::sum;
    const double worth = sums ? group.points / static_cast<double>(own.size()) : group.points;
    const auto differs = [&](const Export::Test* test) {
      return std::abs(test->spec->points.value_or(worth) - worth) > 1e-9;
    };
    if (sums && std::ranges::any_of(own, differs))
      draft_.lose("the points of each test in the group " + group.name + ": they now have equal shares");
    const std::string folder = "data/" + group_folder(index);
    const Arguments usual = write_folder(
        folder, own, rules_of(group, worth, needs.required),
        {worth_word(worth, is_pass_fail(group)), group.where ? std::optional(index) : std::nullopt});
    // A part of such a test's score is as bad as none. Only folders have arguments in the legacy version.
    const Tests lent = select(source_.tests, is_lent);
    const bool parts_pass = !validator_.wrapped || problem_.points_scale == PointsScale::absolute;
    if (!lent.empty() && validator_.gives_scores && parts_pass)
      draft_.lose("that " + group.name +
                  " only needs other groups to pass: their tests' scores now count in it");
    if (legacy_) {
      write_folder(folder + "/needed", lent, "", {worth_word(worth, true)}, usual);
    } else {
      write_cases(folder + "/needed-", lent, {}, usual);
    }
  }

  void write_self_tests() {
    if (legacy_ && !source_.self_tests.empty()) return draft_.lose("the self-tests");
    const auto of_kind = [&](bool output, bool valid) {
      return select(source_.self_tests, [&](const Export::Test& test) {
        return test.output.has_value() == output && test.valid == valid;
      });
    };
    write_folder("data/invalid_input", of_kind(false, false), "");
    write_folder("data/invalid_output", of_kind(true, false), "");
    write_folder("data/valid_output", of_kind(true, true), "");
    if (!of_kind(false, true).empty()) draft_.lose("the self-tests of valid inputs");
  }

  const Export& source_;
  const Problem& problem_;
  bool legacy_;
  const OutputValidator& validator_;
  Draft& draft_;
};

}  // namespace

double total_points(const Problem& problem) {
  double total = 0;
  for (const Group& group : problem.groups) total += group.points;
  return total;
}

void write_data(const Export& source, bool legacy, const OutputValidator& validator, Draft& draft) {
  DataWriter(source, legacy, validator, draft).write();
}

}  // namespace gavel::kattis
