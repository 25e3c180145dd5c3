// Writes a problem as a gavel.yaml with its files.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "checkers/builtin.hpp"
#include "checkers/number.hpp"
#include "judge/formats/flat_groups.hpp"
#include "judge/formats/gavel/common_settings.hpp"
#include "judge/formats/gavel/gavel_yaml.hpp"
#include "judge/formats/gavel/test_entries.hpp"
#include "judge/formats/gavel/write_statement.hpp"
#include "judge/system/files.hpp"
#include "judge/yaml/emit.hpp"

namespace gavel::gavel_yaml {
namespace {

using yaml::Value;

Value verdict_list(const std::vector<Verdict>& verdicts) {
  Words names;
  for (const Verdict verdict : verdicts) names.emplace_back(name_of(verdict));
  return names.size() == 1 ? Value::word(names[0]) : Value::words(names);
}

std::string size_text(Bytes size) {
  const std::uint64_t kibs = (size.count + 1023) >> 10;
  return kibs % 1024 == 0 ? fmt::format("{}MiB", kibs >> 10) : fmt::format("{}KiB", kibs);
}

bool same(const std::optional<Comparison>& a, const std::optional<Comparison>& b) {
  const auto members = [](const Comparison& rules) {
    return std::tie(rules.spacing, rules.ignore_case, rules.unordered, rules.absolute_tolerance,
                    rules.relative_tolerance, rules.exact_integers, rules.clean_output, rules.first_line,
                    rules.other_judge);
  };
  return a && b ? members(*a) == members(*b) : !a && !b;
}

/// What to write under `checker` for these rules.
std::string comparison_name(const Comparison& rules) {
  if (!rules.other_judge.empty()) return rules.other_judge;
  for (const std::string& name : comparison_names()) {
    const std::string base = name.substr(0, name.find(':'));
    const auto tolerance = rules.absolute_tolerance ? rules.absolute_tolerance : rules.relative_tolerance;
    std::string written = base == name ? base : base + ":" + real_text(tolerance.value_or(0));
    if (same(parse_comparison(written), rules)) return written;
  }
  std::string flags;
  for (const std::string& flag : kattis_flags(rules).value_or(Words()))
    flags += (flags.empty() ? ":" : " ") + flag;
  return "kattis" + flags;
}

class GavelWriter {
 public:
  explicit GavelWriter(ExportSource& source) : source_(source), problem_(source.problem), out_(source) {}

  ExportedFiles write() {
    flatten_groups(source_, out_);
    write_rules();
    write_languages();
    write_judging_programs();
    write_solutions();
    write_tests();
    write_self_tests();
    write_groups();
    out_.add(kProblemFile, root_.document());
    return std::move(out_);
  }

 private:
  void add_unless_empty(const char* key, Value value) {
    if (!value.empty()) root_.add(key, std::move(value));
  }

  void write_rules() {
    root_.add("name", Value::text(problem_.name));
    write_credit_keys(problem_.credits, root_);
    out_.add_attachments("attachments");
    if (!problem_.attachments.empty()) root_.add("attachments", Value::text("attachments"));
    add_unless_empty("statement", Value::texts(write_statement(problem_, out_)));
    root_.add("time_limit", Value::word(real_text(seconds(problem_.limits.cpu)) + "s"));
    root_.add("memory_limit", Value::word(size_text(problem_.limits.memory)));
    root_.add("output_limit", Value::word(size_text(problem_.limits.output)));
    Value files;
    if (!problem_.input_file.empty()) files.add("input", Value::text(problem_.input_file));
    if (!problem_.output_file.empty()) files.add("output", Value::text(problem_.output_file));
    add_unless_empty("files", files);
    if (problem_.input) root_.add("input", Value::text(problem_.input->text()));
    if (problem_.exact_bytes) root_.add("exact_bytes", Value::boolean(true));
    if (problem_.output_only()) root_.add("output_only", Value::boolean(true));
    if (problem_.passes() > 1) root_.add("passes", Value::number(problem_.passes()));
    if (problem_.log_is_next_input())
      out_.note_loss("the second run: the interactor must now ask for it, by writing nextpass.in");
  }

  void write_languages() {
    const LanguageChoices& choices = problem_.languages;
    Words standards;
    for (const auto& standard : choices.standards) standards.push_back(standard.name);
    if (problem_.reference && problem_.reference->standard == "c++17") standards.push_back("c++17");
    add_unless_empty("standard", Value::texts(standards));
    add_unless_empty("prefer", Value::texts(choices.for_solutions));
    if (choices.same_time_for_all || !choices.time_multipliers.empty()) {
      Value multipliers;
      for (const Language& language : source_.builder.languages())
        multipliers.add(language.id, Value::number(language.usual.time_multiplier));
      root_.add("time_multipliers", multipliers);
    }
    Value folders;
    for (const auto& [id, files] : choices.additions.files) {
      const std::string language = id.empty() ? "default" : id;
      out_.add_all("include/" + language, files);
      folders.add(language, Value::text("include/" + language));
    }
    if (choices.additions.graders) {
      root_.add("grader", Value::text("include/default"));
    } else {
      add_unless_empty("include", folders);
    }
  }

  void write_judging_programs() {
    if (const auto* task = std::get_if<InteractiveTask>(&problem_.task)) {
      if (task->processes > 1 || task->solution_opens_pipes)
        throw UserError({task->interactor.path},
                        "a manager in gavel.yaml talks to one process, over its standard streams");
      if (!task->takes_checker_arguments && !problem_.usual.checker_arguments.empty())
        out_.note_loss("arguments for the checker alone: the interactor now gets them too");
    }
    std::string protocol;
    const auto add = [&](const Source& program) {
      if (!program.protocol.empty()) protocol = program.protocol;
      return out_.add_program("jury", program, false);
    };
    Words validators;
    std::ranges::transform(problem_.validators, std::back_inserter(validators), add);
    add_unless_empty("validator", Value::texts(validators));
    if (problem_.interactor()) root_.add("interactor", Value::text(add(*problem_.interactor())));
    if (const auto* program = std::get_if<Source>(&problem_.checker)) {
      root_.add("checker", Value::text(add(*program)));
    } else if (!problem_.interactor()) {
      root_.add("checker", Value::text(comparison_name(std::get<Comparison>(problem_.checker))));
    }
    if (!protocol.empty()) root_.add("protocol", Value::word(protocol));
    if (problem_.trusts_checker) root_.add("trust_checker", Value::boolean(true));
    if (problem_.points_scale != PointsScale::fraction)
      root_.add("checker_points",
                Value::word(problem_.points_scale == PointsScale::percent ? "percent" : "absolute"));
    if (!problem_.more_checkers.empty()) out_.note_loss("every output validator but the first");
    add_options(problem_.usual, {}, root_);
  }

  /// Adds to `map` the keys for those of the options that differ from `usual`.
  void add_options(const TestOptions& options, const TestOptions& usual, Value& map) {
    if (options.checker_arguments != usual.checker_arguments)
      map.add("checker_args", Value::texts(options.checker_arguments));
    if (options.validator_arguments != usual.validator_arguments)
      map.add("validator_args", Value::texts(common_validator_arguments(options, problem_, out_)));
    if (!same(options.comparison, problem_.usual.comparison))
      out_.note_loss("comparison flags that differ between tests: the last test's apply to all");
    if (!options.arguments.empty() || !options.files.empty())
      out_.note_loss("the arguments and files that tests give the solution");
  }

  Value expectation_of(const ExportSource::Solution& solution) {
    using enum Verdict;
    const ExpectedSolution& expected = solution.expected;
    const ScoreTree& tree = problem_.scoring;
    if (solution.must_pass) return verdict_list({AC});
    if (!tree.verdict_from_root && expected.details.empty()) return verdict_list(expected.verdicts);
    out_.note_loss(
        "the rules for what each solution may get on each test: it must now get the verdict and score that "
        "it gets today");
    if (!solution.verdict) return verdict_list({AC, WA, TLE, MLE, OLE, RE});
    if (tree.groups.empty() || tree.verdict_from_root) return verdict_list({*solution.verdict});
    return Value::one_line_map()
        .add("verdict", verdict_list({*solution.verdict}))
        .add("score", Value::number(solution.score));
  }

  void write_solutions() {
    Value listed;
    for (const ExportSource::Solution& solution : source_.solutions) {
      const Source& program = solution.expected.source;
      const std::string name = out_.add_program("solutions", program, false);
      if (problem_.reference && program.path == problem_.reference->path) {
        root_.add("reference", Value::text(name));
      } else if (problem_.naive && program.path == problem_.naive->path) {
        root_.add("naive", Value::text(name));
      } else {
        listed.add(name, expectation_of(solution));
      }
    }
    add_unless_empty("solutions", listed);
  }

  std::string unique_name(const TestSpec& spec) {
    std::string name = plain_name(spec.name).substr(0, 90);
    for (int copy = 2; !used_.insert(name).second; ++copy)
      name = fmt::format("{}_{}", plain_name(spec.name).substr(0, 90), copy);
    return name;
  }

  void write_tests() {
    const ScoreTree& tree = problem_.scoring;
    Value tests;
    for (const ExportSource::Test& test : source_.tests) {
      const std::string& name = names_.emplace_back(unique_name(*test.spec));
      out_.add("tests/" + name + ".in", test.input);
      out_.add("tests/" + name + ".ans", test.answer);
      Value entry = Value::one_line_map().add("files", Value::text("tests/" + name + ".in"));
      add_options(test.spec->options, problem_.usual, entry);
      if (test.spec->sample != is_sample_name(name)) entry.add("sample", Value::boolean(test.spec->sample));
      const auto sums = [&](std::size_t group) { return tree.groups[group].rule == Group::Rule::sum; };
      if (test.spec->points && std::ranges::any_of(test.groups, sums))
        entry.add("points", Value::number(*test.spec->points));
      tests.add(name, std::move(entry));
      if (std::holds_alternative<GeneratedInput>(test.spec->input))
        out_.note_loss("the generators: their tests are written as files");
      const auto is_free = [&](std::size_t group) {
        return tree.groups[group].points == 0 && !is_needed(group);
      };
      if (tree.has_free_groups && !test.spec->sample && !test.groups.empty() &&
          std::ranges::all_of(test.groups, is_free))
        out_.note_loss("that the tests of a group without points may fail at no cost");
    }
    root_.add("keep_answers", Value::boolean(true)).add("tests", std::move(tests));
    if (!problem_.stress.empty()) out_.note_loss("the generators for stress tests");
  }

  bool is_needed(std::size_t group) const {
    return std::ranges::any_of(problem_.scoring.groups, [&](const Group& other) {
      return std::ranges::count(other.needs, group) > 0;
    });
  }

  void write_self_tests() {
    Value self_tests;
    for (const ExportSource::Test& test : source_.self_tests) {
      const std::string name = unique_name(*test.spec);
      Value entry = Value::one_line_map();
      const auto add_file = [&](const char* role, const char* extension, const auto& bytes) {
        const std::string file = "self_tests/" + name + extension;
        out_.add(file, bytes);
        entry.add(role, Value::one_line_map().add("file", Value::text(file)));
      };
      add_file("input", ".in", test.input);
      if (test.output) {
        add_file("answer", ".ans", test.answer);
        add_file("output", ".out", *test.output);
        entry.add("expect", Value::word(test.valid ? "AC" : "WA"));
      } else {
        entry.add("expect", Value::word(test.valid ? "valid" : "invalid"));
      }
      add_options(test.spec->options, problem_.usual, entry);
      self_tests.add(name, std::move(entry));
    }
    add_unless_empty("self_tests", std::move(self_tests));
  }

  void write_groups() {
    const std::vector<Group>& groups = problem_.scoring.groups;
    Value entries;
    for (std::size_t index = 0; index < groups.size(); ++index) {
      const Group& group = groups[index];
      Value entry;
      entry.add("points", Value::number(group.points));
      entry.add("scoring",
                Value::word(std::array{"min", "sum", "all"}.at(static_cast<std::size_t>(group.rule))));
      if (group.open_ended && group.points == 0)
        out_.note_loss("that the group " + group.name + " has no highest score: give it points");
      Words needs;
      for (const std::size_t need : group.needs) needs.push_back(groups[need].name);
      if (!needs.empty()) entry.add("needs", Value::texts(needs));
      if (group.where) entry.add("where", Value::text(group.where_text));
      Words members;
      for (std::size_t test = 0; test < names_.size(); ++test) {
        if (std::ranges::count(source_.tests[test].groups, index) > 0) members.push_back(names_[test]);
      }
      if (group.listed) entry.add("tests", Value::texts(members));
      entries.add(group.name, std::move(entry));
    }
    add_unless_empty("groups", std::move(entries));
  }

  ExportSource& source_;
  const Problem& problem_;
  ExportedFiles out_;
  Value root_;
  Words names_;  ///< The tests' names in the new problem, in order.
  std::set<std::string> used_;
};

}  // namespace

ExportedFiles write(ExportSource& source) { return GavelWriter(source).write(); }

}  // namespace gavel::gavel_yaml
