// Writes a problem as a gavel.yaml with its files.

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "checkers/builtin.hpp"
#include "checkers/number.hpp"
#include "judge/formats/export.hpp"
#include "judge/problem/gavel_yaml.hpp"
#include "judge/problem/test_entries.hpp"
#include "judge/system/files.hpp"
#include "judge/yaml/quote.hpp"

namespace gavel {
namespace {

std::string verdict_list(const std::vector<Verdict>& verdicts) {
  std::string list;
  for (const Verdict verdict : verdicts) list += (list.empty() ? "" : ", ") + std::string(name_of(verdict));
  return verdicts.size() == 1 ? list : "[" + list + "]";
}

std::string size_text(Bytes size) {
  const std::uint64_t kibs = (size.count + 1023) >> 10;
  return kibs % 1024 == 0 ? fmt::format("{}MiB", kibs >> 10) : fmt::format("{}KiB", kibs);
}

bool same(const std::optional<Comparison>& a, const std::optional<Comparison>& b) {
  const auto members = [](const Comparison& rules) {
    return std::tie(rules.spacing, rules.ignore_case, rules.unordered, rules.absolute_tolerance,
                    rules.relative_tolerance, rules.exact_integers, rules.clean_output);
  };
  return a && b ? members(*a) == members(*b) : !a && !b;
}

std::string checker_name(const Comparison& rules) {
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
  explicit GavelWriter(Export& source) : source_(source), problem_(source.problem), draft_(source) {}

  Draft write() {
    flatten_tallies(source_.problem, draft_);
    write_rules();
    write_languages();
    write_jury();
    write_solutions();
    write_tests();
    write_self_tests();
    write_groups();
    draft_.add(kProblemFile, text_);
    return std::move(draft_);
  }

 private:
  void key(const std::string& name, const std::string& value) { text_ += name + ": " + value + "\n"; }

  void write_rules() {
    key("name", yaml::quoted(problem_.name));
    Words statement;
    for (const fs::path& file : problem_.statement)
      draft_.add(statement.emplace_back("statement/" + file.filename().string()), read_file(file));
    if (!statement.empty()) key("statement", yaml::quoted_list(statement));
    key("time_limit", real_text(seconds(problem_.limits.cpu)) + "s");
    key("memory_limit", size_text(problem_.limits.memory));
    key("output_limit", size_text(problem_.limits.output));
    if (!problem_.input_file.empty() || !problem_.output_file.empty()) {
      text_ += "files:\n";
      if (!problem_.input_file.empty()) key("  input", yaml::quoted(problem_.input_file));
      if (!problem_.output_file.empty()) key("  output", yaml::quoted(problem_.output_file));
    }
    if (problem_.input) key("input", yaml::quoted(problem_.input->text()));
    if (problem_.output_only()) key("output_only", "true");
    if (problem_.passes() > 1) key("passes", std::to_string(problem_.passes()));
    if (problem_.log_is_next_input())
      draft_.lose("the second run: the interactor must now ask for it, by writing nextpass.in");
  }

  void write_languages() {
    const LanguageChoices& choices = problem_.languages;
    Words standards;
    for (const auto& standard : choices.standards) standards.push_back(standard.name);
    if (problem_.reference && problem_.reference->standard == "c++17") standards.push_back("c++17");
    if (!standards.empty()) key("standard", yaml::quoted_list(standards));
    if (!choices.customary.empty()) key("prefer", yaml::quoted_list(choices.customary));
    if (choices.same_time_for_all || !choices.time_multipliers.empty()) {
      text_ += "time_multipliers:\n";
      for (const Language& language : source_.builder.languages())
        key("  " + language.id, real_text(language.usual.time_multiplier));
    }
    if (!choices.additions.files.empty())
      text_ += choices.additions.graders ? "grader: include/default\n" : "include:\n";
    for (const auto& [id, files] : choices.additions.files) {
      const std::string language = id.empty() ? "default" : id;
      draft_.add_all("include/" + language, files);
      if (!choices.additions.graders) key("  " + language, yaml::quoted("include/" + language));
    }
  }

  void write_jury() {
    std::string protocol;
    const auto add = [&](const Source& program) {
      if (!program.protocol.empty()) protocol = program.protocol;
      return draft_.add_program("jury", program, false);
    };
    text_ += '\n';
    Words validators;
    std::ranges::transform(problem_.validators, std::back_inserter(validators), add);
    if (!validators.empty()) key("validator", yaml::quoted_list(validators));
    if (problem_.interactor()) key("interactor", yaml::quoted(add(*problem_.interactor())));
    if (const auto* program = std::get_if<Source>(&problem_.checker)) {
      key("checker", yaml::quoted(add(*program)));
    } else if (!problem_.interactor()) {
      key("checker", yaml::quoted(checker_name(std::get<Comparison>(problem_.checker))));
    }
    if (!protocol.empty()) key("protocol", protocol);
    if (problem_.points_scale != PointsScale::fraction)
      key("checker_points", problem_.points_scale == PointsScale::percent ? "percent" : "absolute");
    if (!problem_.more_checkers.empty()) draft_.lose("every output validator but the first");
    if (const std::string usual = options_of(problem_.usual, {}, "\n"); !usual.empty())
      text_ += usual.substr(1) + "\n";
  }

  /// The keys for what differs from `usual`, each after `lead`.
  std::string options_of(const TestOptions& options, const TestOptions& usual, const std::string& lead) {
    std::string keys;
    if (options.checker_arguments != usual.checker_arguments)
      keys += lead + "checker_args: " + yaml::quoted_list(options.checker_arguments);
    if (options.validator_arguments != usual.validator_arguments)
      keys += lead +
              "validator_args: " + yaml::quoted_list(common_validator_arguments(options, problem_, draft_));
    if (!same(options.comparison, problem_.usual.comparison))
      draft_.lose("comparison flags that differ between tests: the last test's apply to all");
    if (!options.arguments.empty() || !options.files.empty())
      draft_.lose("the arguments and files that tests give the solution");
    return keys;
  }

  std::string expectation_of(const Export::Solution& solution) {
    const ExpectedSolution& expected = solution.expected;
    if (solution.must_pass) return "AC";
    if (problem_.tallies.empty() && expected.details.empty()) return verdict_list(expected.verdicts);
    draft_.lose(
        "the rules for what each solution may get on each test: it must now get the verdict and score that "
        "it gets today");
    if (!solution.verdict) return "[AC, WA, TLE, MLE, OLE, RE]";
    if (problem_.groups.empty() || !problem_.tallies.empty()) return std::string(name_of(*solution.verdict));
    return fmt::format("{{verdict: {}, score: {}}}", name_of(*solution.verdict), solution.score);
  }

  void write_solutions() {
    text_ += '\n';
    std::string listed;
    for (const Export::Solution& solution : source_.solutions) {
      const Source& program = solution.expected.source;
      const std::string name = yaml::quoted(draft_.add_program("solutions", program, false));
      if (problem_.reference && program.path == problem_.reference->path) {
        key("reference", name);
      } else if (problem_.naive && program.path == problem_.naive->path) {
        key("naive", name);
      } else {
        listed += "  " + name + ": " + expectation_of(solution) + "\n";
      }
    }
    if (!listed.empty()) text_ += "solutions:\n" + listed;
  }

  std::string unique_name(const TestSpec& spec) {
    std::string name = plain_name(spec.name).substr(0, 90);
    for (int copy = 2; !used_.insert(name).second; ++copy)
      name = fmt::format("{}_{}", plain_name(spec.name).substr(0, 90), copy);
    return name;
  }

  void write_tests() {
    text_ += "\nkeep_answers: true\ntests:\n";
    for (const Export::Test& test : source_.tests) {
      const std::string& name = names_.emplace_back(unique_name(*test.spec));
      draft_.add("tests/" + name + ".in", test.input);
      draft_.add("tests/" + name + ".ans", test.answer);
      std::string keys = options_of(test.spec->options, problem_.usual, ", ");
      if (test.spec->sample != is_sample_name(name)) keys += fmt::format(", sample: {}", test.spec->sample);
      const auto sums = [&](std::size_t group) { return problem_.groups[group].rule == Group::Rule::sum; };
      if (test.spec->points && std::ranges::any_of(test.groups, sums))
        keys += ", points: " + real_text(*test.spec->points);
      text_ += fmt::format("  \"{0}\": {{files: tests/{0}.in{1}}}\n", name, keys);
      if (std::holds_alternative<GeneratedInput>(test.spec->input))
        draft_.lose("the generators: their tests are written as files");
    }
    if (!problem_.stress.empty()) draft_.lose("the generators for stress tests");
  }

  void write_self_tests() {
    if (!source_.self_tests.empty()) text_ += "\nself_tests:\n";
    for (const Export::Test& test : source_.self_tests) {
      const std::string name = unique_name(*test.spec);
      const auto file = [&](const char* role, const char* extension, const auto& bytes) {
        draft_.add("self_tests/" + name + extension, bytes);
        return fmt::format("{}: {{file: self_tests/{}{}}}, ", role, name, extension);
      };
      std::string keys = file("input", ".in", test.input);
      if (test.output) keys += file("answer", ".ans", test.answer) + file("output", ".out", *test.output);
      const char* fate = test.output ? (test.valid ? "AC" : "WA") : (test.valid ? "valid" : "invalid");
      text_ += fmt::format("  \"{}\": {{{}expect: {}{}}}\n", name, keys, fate,
                           options_of(test.spec->options, problem_.usual, ", "));
    }
  }

  void write_groups() {
    if (!problem_.groups.empty()) text_ += "\ngroups:\n";
    for (std::size_t index = 0; index < problem_.groups.size(); ++index) {
      const Group& group = problem_.groups[index];
      text_ += "  " + yaml::quoted(group.name) + ":\n";
      key("    points", real_text(group.points));
      key("    scoring", std::array{"min", "sum", "all"}[static_cast<std::size_t>(group.rule)]);
      if (group.open_ended && group.points == 0)
        draft_.lose("that the group " + group.name + " has no highest score: give it points");
      Words needs;
      for (const std::size_t need : group.needs) needs.push_back(problem_.groups[need].name);
      if (!needs.empty()) key("    needs", yaml::quoted_list(needs));
      if (group.where) key("    where", yaml::quoted(group.where_text));
      Words members;
      for (std::size_t test = 0; test < names_.size(); ++test) {
        if (std::ranges::count(source_.tests[test].groups, index) > 0) members.push_back(names_[test]);
      }
      if (group.listed) key("    tests", yaml::quoted_list(members));
    }
  }

  Export& source_;
  const Problem& problem_;
  Draft draft_;
  std::string text_;
  Words names_;
  std::set<std::string> used_;
};

}  // namespace

Draft as_gavel(Export& source) { return GavelWriter(source).write(); }

}  // namespace gavel
