// Writes the data/ of a Kattis package: the tests, the self-tests and how they are scored.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "checkers/builtin.hpp"
#include "checkers/tokens.hpp"
#include "judge/formats/kattis/writer.hpp"
#include "judge/system/files.hpp"
#include "judge/yaml/emit.hpp"

namespace gavel::kattis {
namespace {

using yaml::Value;
using Arguments = std::map<std::string, Words>;
using Tests = std::vector<const ExportSource::Test*>;

/// The arguments that a folder gives its validators, beside those of each test.
struct FolderArguments {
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

/// The settings of a legacy folder whose score lies in 0..`most`, and whose tests are each `worth` so much.
Value legacy_rules(double most, double worth, const char* grader_flags) {
  return Value()
      .add("range", Value::word(fmt::format("0 {}", most)))
      .add("accept_score", Value::word(fmt::format("{}", worth)))
      .add("grader_flags", Value::word(grader_flags));
}

Value max_score(double points) { return Value().add("max_score", Value::word(fmt::format("{}", points))); }

class DataWriter {
 public:
  DataWriter(const ExportSource& source, bool legacy, const OutputValidator& validator, ExportedFiles& out)
      : source_(source), problem_(source.problem), legacy_(legacy), validator_(validator), out_(out) {}

  void write() {
    write_tests();
    write_self_tests();
  }

 private:
  bool scoring() const { return !problem_.scoring.groups.empty(); }

  /// The arguments of the programs on a test, each under the start of its key in a settings file.
  Arguments arguments(const TestOptions& options, const FolderArguments& of_folder) {
    const Words output = validator_.stated_flags.empty()
                             ? output_validator_arguments(problem_, options, validator_, of_folder.worth)
                             : Words();
    Words input = common_validator_arguments(options, problem_, out_);
    if (of_folder.condition && problem_.validators.empty())
      input = {"--condition", std::to_string(*of_folder.condition)};
    const auto has_space = [](const std::string& word) {
      return word.find_first_of(" \t\n") != std::string::npos;
    };
    if (legacy_ &&
        (std::ranges::any_of(input, has_space) || std::ranges::any_of(options.checker_arguments, has_space)))
      out_.note_loss("the spaces within arguments, at which the legacy format splits them");
    if (!options.files.empty() || (legacy_ && !options.arguments.empty()))
      out_.note_loss("the files or arguments that tests give the solution");
    return {{"input_validator_", input},
            {"output_validator_", output},
            {"", legacy_ ? Words() : options.arguments}};
  }

  /// `settings` with the keys for the arguments that differ from those that are inherited.
  Value with_arguments(Value settings, const Arguments& own, Arguments inherited) const {
    for (const auto& [stem, words] : own) {
      if (words == inherited[stem]) continue;
      settings.add(stem + (legacy_ ? "flags" : "args"),
                   legacy_ ? Value::text(joined(words)) : Value::texts(words));
    }
    return settings;
  }

  void write_dialogue(const std::string& name, const ExportSource::Test& sample) {
    if (sample.dialogue.empty())
      return out_.note_loss("the .interaction files, which the statement shows, of some samples");
    std::string text;
    for (TokenReader lines(sample.dialogue); !lines.rest().empty();)
      text += std::string(lines.next_line()).erase(1, 1);
    out_.add(name + ".interaction", text);
    if (legacy_) return;
    out_.add(name + ".in.download", sample.input);
    out_.add(name + ".ans.download", sample.answer);
  }

  /// `start` is what their paths start with, and `inherited` the arguments of their folder.
  void write_cases(const std::string& start, const Tests& tests, const FolderArguments& of_folder,
                   const Arguments& inherited) {
    for (std::size_t index = 0; index < tests.size(); ++index) {
      const ExportSource::Test& test = *tests[index];
      const std::string name = start + numbered(index + 1, tests.size(), test.spec->name);
      out_.add(name + ".in", test.input);
      if (start != "data/invalid_input/") out_.add(name + ".ans", test.answer);
      if (test.output) out_.add(name + ".out", *test.output);
      if (start == "data/sample/" && problem_.is_interactive_or_multi_pass()) write_dialogue(name, test);
      const Value own = with_arguments({}, arguments(test.spec->options, of_folder), inherited);
      if (!own.empty() && legacy_)
        out_.note_loss("arguments that differ within " + start + ": the first test's apply to all");
      if (!own.empty() && !legacy_) out_.add(name + ".yaml", own.document());
    }
  }

  /// Returns the folder's arguments, which are those of its first test.
  Arguments write_folder(const std::string& folder, const Tests& tests, const Value& rules,
                         const FolderArguments& of_folder = {}, const Arguments& inherited = {}) {
    Arguments usual = tests.empty() ? inherited : arguments(tests[0]->spec->options, of_folder);
    if (const Value settings = with_arguments(rules, usual, inherited); !settings.empty())
      out_.add(folder + (legacy_ ? "/testdata.yaml" : "/test_group.yaml"), settings.document());
    write_cases(folder + "/", tests, of_folder, usual);
    return usual;
  }

  template <typename Keep>
  static Tests select(const std::vector<ExportSource::Test>& all, Keep keep) {
    Tests tests;
    for (const ExportSource::Test& test : all) {
      if (keep(test)) tests.push_back(&test);
    }
    return tests;
  }

  void write_tests() {
    const Tests samples =
        select(source_.tests, [](const ExportSource::Test& test) { return test.spec->sample; });
    const bool graded = legacy_ && scoring();
    const FolderArguments no_worth{worth_word(0, !legacy_)};
    write_folder("data/sample", samples, graded ? legacy_rules(0, 0, "first_error") : Value(), no_worth);
    if (samples.empty()) out_.note_loss("samples: no test is marked as one");
    if (!scoring()) {
      const Tests rest =
          select(source_.tests, [](const ExportSource::Test& test) { return !test.spec->sample; });
      write_folder("data/secret", rest.empty() ? samples : rest, {});
      return;
    }
    const double total = total_points(problem_);
    if (graded) {
      write_folder("data", {},
                   Value()
                       .add("on_reject", Value::word("continue"))
                       .add("range", Value::word(fmt::format("0 {}", total)))
                       .add("grader_flags", Value::word("ignore_sample")));
    }
    write_folder("data/secret", {},
                 legacy_ ? Value().add("grader_flags", Value::word("first_error accept_if_any_accepted"))
                         : max_score(total));
    for (std::size_t index = 0; index < problem_.scoring.groups.size(); ++index) write_group(index);
    if (takes_strays(source_.needs_strays)) return;
    if (std::ranges::any_of(source_.tests, &ExportSource::Test::is_stray))
      out_.note_loss("that failing a test which is in no group with points costs points");
    const Tests rest = select(source_.tests, [](const ExportSource::Test& test) {
      return !test.spec->sample && test.groups.empty();
    });
    if (!rest.empty())
      write_folder("data/secret/ungrouped", rest, legacy_ ? legacy_rules(0, 0, "min") : max_score(0),
                   no_worth);
  }

  /// Whether the group gets copies of the stray tests, so that it fails with them.
  bool takes_strays(std::size_t index) const {
    const std::vector<Group>& groups = problem_.scoring.groups;
    return index == source_.needs_strays && index < groups.size() && groups[index].rule != Group::Rule::sum;
  }

  std::string group_folder(std::size_t index) const {
    return "secret/" +
           numbered(index + 1, problem_.scoring.groups.size(), problem_.scoring.groups[index].name);
  }

  bool is_pass_fail(const Group& group) const {
    return group.rule == Group::Rule::all || (group.rule == Group::Rule::min && !validator_.gives_scores);
  }

  /// How a group comes to depend on those that it needs, directly or through others.
  struct Dependencies {
    Words required;                ///< The folders for `require_pass`.
    std::set<std::size_t> copied;  ///< The groups that cannot be named there, so that their tests are copied.
  };

  Dependencies dependencies_of(std::size_t index) {
    const Group& group = problem_.scoring.groups[index];
    Dependencies found;
    std::set<std::size_t> needs(group.needs.begin(), group.needs.end());
    for (std::size_t need = index; need-- > 0;) {
      if (!needs.contains(need)) continue;
      const Group& other = problem_.scoring.groups[need];
      if (!legacy_ && is_pass_fail(other)) {
        found.required.push_back(group_folder(need));
      } else if (group.rule == Group::Rule::sum) {
        out_.note_loss("that the group " + group.name + " needs " + other.name);
      } else {
        found.copied.insert(need);
        needs.insert(other.needs.begin(), other.needs.end());
      }
    }
    return found;
  }

  /// How the group is scored, if each of its tests is `worth` so much.
  Value rules_of(const Group& group, double worth, const Words& required) {
    const bool sums = group.rule == Group::Rule::sum;
    if (legacy_) {
      return legacy_rules(group.points, worth, sums ? "sum accept_if_any_accepted" : "min")
          .add("on_reject", Value::word(sums ? "continue" : "break"));
    }
    if (is_pass_fail(group) && validator_.gives_scores && !validator_.wrapped)
      throw UserError(
          group.place,
          "the format lets no checker give a score in the group " + group.name + ", which is all or nothing",
          "give it 'scoring: min'");
    if (group.points != std::floor(group.points))
      out_.note_loss("whole points for the group " + group.name + ", which the format asks for");
    const char* shared = sums ? "sum" : "min";
    Value rules = max_score(group.points)
                      .add("score_aggregation", Value::word(is_pass_fail(group) ? "pass-fail" : shared));
    if (!required.empty()) rules.add("require_pass", Value::texts(required));
    return rules;
  }

  /// The first argument of a wrapped checker, for a test that is `worth` so much.
  std::string worth_word(double worth, bool whole) const {
    if (legacy_ && validator_.gives_scores) return fmt::format("{}{}", whole ? "whole:" : "", worth);
    return whole || legacy_ ? "whole" : "fraction";
  }

  void write_group(std::size_t index) {
    const Group& group = problem_.scoring.groups[index];
    const Dependencies needs = dependencies_of(index);
    const auto is_copied = [&](const ExportSource::Test& test) {
      if (test.is_stray && takes_strays(index)) return true;
      return std::ranges::any_of(test.groups,
                                 [&](std::size_t other) { return needs.copied.contains(other); });
    };
    const Tests own = select(source_.tests, [&](const ExportSource::Test& test) {
      return std::ranges::count(test.groups, index) > 0 && !is_copied(test);
    });
    const bool sums = group.rule == Group::Rule::sum;
    const double worth = sums ? group.points / static_cast<double>(own.size()) : group.points;
    const auto differs = [&](const ExportSource::Test* test) {
      return std::abs(test->spec->points.value_or(worth) - worth) > 1e-9;
    };
    if (sums && std::ranges::any_of(own, differs))
      out_.note_loss("the points of each test in the group " + group.name + ": they now have equal shares");
    const std::string folder = "data/" + group_folder(index);
    const Arguments usual = write_folder(
        folder, own, rules_of(group, worth, needs.required),
        {worth_word(worth, is_pass_fail(group)), group.where ? std::optional(index) : std::nullopt});
    // A copied test must pass in full, so its checker is told to reject a partial score. In the legacy
    // version only a folder can have arguments, so there the copies get a folder of their own.
    const Tests copies = select(source_.tests, is_copied);
    const bool parts_pass = !validator_.wrapped || problem_.points_scale == PointsScale::absolute;
    if (!copies.empty() && validator_.gives_scores && parts_pass)
      out_.note_loss("that " + group.name +
                     " only needs other groups to pass: their tests' scores now count in it");
    if (legacy_) {
      write_folder(folder + "/needed", copies, {}, {worth_word(worth, true)}, usual);
    } else {
      write_cases(folder + "/needed-", copies, {}, usual);
    }
  }

  void write_self_tests() {
    if (legacy_ && !source_.self_tests.empty()) return out_.note_loss("the self-tests");
    const auto of_kind = [&](bool output, bool valid) {
      return select(source_.self_tests, [&](const ExportSource::Test& test) {
        return test.output.has_value() == output && test.valid == valid;
      });
    };
    write_folder("data/invalid_input", of_kind(false, false), {});
    write_folder("data/invalid_output", of_kind(true, false), {});
    write_folder("data/valid_output", of_kind(true, true), {});
    if (!of_kind(false, true).empty()) out_.note_loss("the self-tests of valid inputs");
  }

  const ExportSource& source_;
  const Problem& problem_;
  bool legacy_;
  const OutputValidator& validator_;
  ExportedFiles& out_;
};

}  // namespace

double total_points(const Problem& problem) {
  double total = 0;
  for (const Group& group : problem.scoring.groups) total += group.points;
  return total;
}

Words output_validator_arguments(const Problem& problem, const TestOptions& options,
                                 const OutputValidator& validator, const std::string& worth) {
  if (!validator.custom)
    return kattis_flags(options.comparison.value_or(std::get<Comparison>(problem.checker))).value();
  Words arguments = options.checker_arguments;
  if (validator.wrapped) arguments.insert(arguments.begin(), worth);
  return arguments;
}

void write_data(const ExportSource& source, bool legacy, const OutputValidator& validator,
                ExportedFiles& out) {
  DataWriter(source, legacy, validator, out).write();
}

}  // namespace gavel::kattis
