// Writes a problem as a Kattis package, in the version 2025-09 or the legacy one.

#include "judge/formats/export_kattis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "checkers/builtin.hpp"
#include "checkers/number.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

using Tests = std::vector<const Export::Test*>;

std::string joined(const Words& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text;
}

std::string numbered(std::size_t number, std::size_t count, const std::string& name) {
  return fmt::format("{:0{}}-{}", number, std::to_string(count).size(),
                     plain_name(fs::path(name).filename()));
}

class KattisWriter {
 public:
  KattisWriter(Export& source, bool legacy)
      : source_(source), problem_(source.problem), legacy_(legacy), draft_(source) {}

  Draft write() {
    if (problem_.log_feeds_pass || (legacy_ && (problem_.passes > 1 || problem_.output_only)))
      throw UserError({problem_.folder}, "this kind of problem cannot be written in that format",
                      legacy_ ? "try --to kattis" : "");
    flatten_tallies(source_.problem, draft_);
    kattis::write_validators(source_, draft_);
    validator_ = kattis::write_output_validator(
        source_, legacy_ ? "output_validators/checker" : "output_validator", draft_);
    write_metadata();
    write_statement();
    write_tests();
    write_self_tests();
    write_included_files();
    write_submissions();
    return std::move(draft_);
  }

 private:
  bool scoring() const { return !problem_.groups.empty(); }
  double total() const {
    return std::accumulate(problem_.groups.begin(), problem_.groups.end(), 0.0,
                           [](double sum, const Group& group) { return sum + group.points; });
  }

  void write_metadata() {
    const Hash id = Key("uuid").add(problem_.name).add(source_.tests.back().input.view()).hash();
    std::string text = legacy_ ? "" : "problem_format_version: 2025-09\n";
    text += fmt::format("name: {}\nuuid: {}-{}-8{}-8{}-{}\n", quoted_text(problem_.name), id.substr(0, 8),
                        id.substr(8, 4), id.substr(12, 3), id.substr(15, 3), id.substr(18, 12));
    Words types{scoring() ? "scoring" : "pass-fail"};
    if (!legacy_ && problem_.interactor) types.emplace_back("interactive");
    if (problem_.passes > 1) types.emplace_back("multi-pass");
    if (problem_.output_only) types.emplace_back("submit-answer");
    text += "type: " + (types.size() == 1 ? types[0] : flow_list(types)) + "\n";
    if (legacy_ && validator_.custom)
      text += fmt::format("validation: custom{}{}\n", problem_.interactor ? " interactive" : "",
                          validator_.gives_scores ? " score" : "");
    if (legacy_ && scoring()) text += "grading:\n  show_test_data_groups: true\n";
    const auto in_mib = [](Bytes size) { return (size.count + mib(1).count - 1) >> 20; };
    text += fmt::format("limits:\n  memory: {}\n  output: {}\n", in_mib(problem_.limits.memory),
                        in_mib(problem_.limits.output));
    const double limit = seconds(problem_.limits.cpu);
    if (legacy_) {
      text += "  time_multiplier: 2\n";
      draft_.add(".timelimit", real_text(limit) + "\n");
      draft_.lose(
          "a fixed time limit: Kattis derives one from the accepted solutions, while DOMjudge and Gavel read "
          ".timelimit");
    } else {
      text += fmt::format("  time_limit: {:#}\n", limit) +
              (limit == std::floor(limit) ? "" : fmt::format("  time_resolution: {:#}\n", limit));
      if (problem_.passes > 1) text += fmt::format("  validation_passes: {}\n", problem_.passes);
    }
    draft_.add("problem.yaml", text);
    if (!problem_.input_file.empty() || !problem_.output_file.empty())
      draft_.lose("the named input and output files: solutions must use the standard streams");
    if (!problem_.languages.same_time_for_all) draft_.lose("the extra time for slower languages");
  }

  void write_statement() {
    const std::string folder = legacy_ ? "problem_statement/" : "statement/";
    if (problem_.statement.empty())
      return draft_.lose("a statement, which the format requires: the problem has none");
    for (std::size_t index = 1; index < problem_.statement.size(); ++index)
      draft_.add(folder + problem_.statement[index].filename().string(),
                 read_file(problem_.statement[index]));
    const fs::path& main = problem_.statement[0];
    if (main.extension() != ".md") {
      const bool has_language = main.stem().stem() == "problem" && main.stem().has_extension();
      return draft_.add(
          folder + (has_language ? main.filename().string() : "problem.en" + main.extension().string()),
          read_file(main));
    }
    std::string text(read_text(main).view());
    // The title comes from problem.yaml.
    if (text.starts_with("# ")) text.erase(0, text.find_first_not_of('\n', text.find('\n')));
    draft_.lose(
        "the statement's tables, lists and images, which are plain text in its LaTeX; source.md has them");
    draft_.add(folder + "source.md", read_file(main));
    draft_.add(folder + "problem.en.tex", kattis::as_latex(text, problem_.name));
  }

  /// The lines of a settings file that tell the validators of a test's options. `worth` is for a wrapped
  /// checker.
  std::string arguments(const TestOptions& options, const std::string& worth,
                        std::optional<std::size_t> condition) {
    Words output = options.checker_arguments;
    if (validator_.wrapped) output.insert(output.begin(), worth);
    if (!validator_.custom)
      output = kattis_flags(options.comparison.value_or(std::get<Comparison>(problem_.checker))).value();
    Words input = options.validator_arguments.empty() ? Words() : options.validator_arguments.begin()->second;
    if (condition && problem_.validators.empty()) input = {"--condition", std::to_string(*condition)};
    const auto line = [&](const std::string& key, const Words& words) {
      if (words.empty()) return std::string();
      return legacy_ ? key + "_flags: " + quoted_text(joined(words)) + "\n"
                     : key + "_args: " + flow_list(words) + "\n";
    };
    if (!options.files.empty() || (legacy_ && !options.arguments.empty()))
      draft_.lose("the files or arguments that tests give the solution");
    return line("input_validator", input) + line("output_validator", output) +
           (legacy_ || options.arguments.empty() ? "" : "args: " + flow_list(options.arguments) + "\n");
  }

  void write_folder(const std::string& folder, const Tests& tests, const std::string& rules,
                    const std::string& worth, std::optional<std::size_t> condition = {}) {
    const std::string usual = tests.empty() ? "" : arguments(tests[0]->spec->options, worth, condition);
    if (!(rules + usual).empty())
      draft_.add(folder + (legacy_ ? "/testdata.yaml" : "/test_group.yaml"), rules + usual);
    for (std::size_t index = 0; index < tests.size(); ++index) {
      const Export::Test& test = *tests[index];
      const std::string name = folder + "/" + numbered(index + 1, tests.size(), test.spec->name);
      draft_.add(name + ".in", test.input);
      if (!folder.ends_with("invalid_input")) draft_.add(name + ".ans", test.answer);
      if (test.output) draft_.add(name + ".out", *test.output);
      const std::string own = arguments(test.spec->options, worth, condition);
      if (own != usual && legacy_)
        draft_.lose("arguments that differ within " + folder + ": the first test's apply to all");
      if (own != usual && !legacy_) draft_.add(name + ".yaml", own);
    }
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
    const std::string no_worth = graded && validator_.gives_scores ? "0" : "whole";
    write_folder("data/sample", samples,
                 graded ? "range: 0 0\naccept_score: 0\ngrader_flags: first_error\n" : "", no_worth);
    if (samples.empty()) draft_.lose("samples: no test is marked as one");
    if (!samples.empty() && problem_.is_staged())
      draft_.lose("the samples' .interaction files, which the statement shows");
    const Tests rest = select(
        source_.tests, [](const Export::Test& test) { return !test.spec->sample && test.groups.empty(); });
    if (!scoring()) return write_folder("data/secret", rest.empty() ? samples : rest, "", "whole");
    if (graded)
      draft_.add("data/testdata.yaml",
                 fmt::format("on_reject: continue\nrange: 0 {}\ngrader_flags: ignore_sample\n", total()));
    write_folder("data/secret", {},
                 legacy_ ? "grader_flags: first_error accept_if_any_accepted\n"
                         : fmt::format("max_score: {}\n", total()),
                 "");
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

  void write_group(std::size_t index) {
    const Group& group = problem_.groups[index];
    const bool sums = group.rule == Group::Rule::sum;
    // A group that the format cannot make it depend on lends it its tests.
    std::set<std::size_t> sources{index};
    Words required;
    for (std::size_t source = index + 1; source-- > 0;) {
      for (const std::size_t need :
           sources.contains(source) ? problem_.groups[source].needs : std::vector<std::size_t>()) {
        if (!legacy_ && is_pass_fail(problem_.groups[need])) {
          required.push_back(group_folder(need));
        } else if (sums) {
          draft_.lose("that the group " + group.name + " needs " + problem_.groups[need].name);
        } else {
          sources.insert(need);
        }
      }
    }
    const Tests tests = select(source_.tests, [&](const Export::Test& test) {
      return std::ranges::any_of(test.groups, [&](std::size_t other) { return sources.contains(other); });
    });
    const double worth = sums ? group.points / static_cast<double>(tests.size()) : group.points;
    if (sums && std::ranges::any_of(tests, [&](const Export::Test* test) {
          return test->spec->points.value_or(worth) != worth;
        }))
      draft_.lose("the points of each test in the group " + group.name + ": they now have equal shares");
    if (!legacy_ && group.points != std::floor(group.points))
      draft_.lose("whole points for the group " + group.name + ", which the format asks for");
    std::string rules =
        legacy_ ? fmt::format("on_reject: {}\nrange: 0 {}\naccept_score: {}\ngrader_flags: {}\n",
                              sums ? "continue" : "break", sums ? group.points + 0.001 : group.points, worth,
                              sums ? "sum accept_if_any_accepted" : "min")
                : fmt::format("max_score: {}\nscore_aggregation: {}\n", group.points,
                              is_pass_fail(group) ? "pass-fail"
                              : sums              ? "sum"
                                                  : "min");
    if (!required.empty()) rules += "require_pass: " + flow_list(required) + "\n";
    const std::string told = legacy_ && validator_.gives_scores ? real_text(worth)
                             : legacy_ || is_pass_fail(group)   ? "whole"
                                                                : "fraction";
    write_folder("data/" + group_folder(index), tests, rules, told,
                 group.where && sources.size() == 1 ? std::optional(index) : std::nullopt);
  }

  void write_self_tests() {
    if (legacy_ && !source_.self_tests.empty()) return draft_.lose("the self-tests");
    const auto of_kind = [&](bool output, bool valid) {
      return select(source_.self_tests, [&](const Export::Test& test) {
        return test.output.has_value() == output && test.valid == valid;
      });
    };
    write_folder("data/invalid_input", of_kind(false, false), "", "whole");
    write_folder("data/invalid_output", of_kind(true, false), "", "whole");
    write_folder("data/valid_output", of_kind(true, true), "", "whole");
    if (!of_kind(false, true).empty()) draft_.lose("the self-tests of valid inputs");
  }

  void write_included_files() {
    const Additions& additions = problem_.languages.additions;
    for (const Language& language : source_.toolchain.languages()) {
      std::vector<Additions::File> files = additions.files_for(language);
      const auto is_own = [&](const Additions::File& file) {
        return std::ranges::count(language.extensions, file.path.extension().native()) > 0;
      };
      if (language.id == "pypy" || (additions.graders && std::ranges::none_of(files, is_own))) continue;
      if (additions.graders) {
        std::erase_if(files, [&](const Additions::File& file) {
          return !is_own(file) && !file.path.extension().native().starts_with(".h");
        });
        if (language.imports == Imports::python)
          draft_.lose("the name solution.py for a Python submission: contestants must now use it themselves");
      }
      for (Additions::File& file : files) {
        if (additions.graders && language.imports == Imports::python &&
            (file.name == "grader.py" || std::ranges::count_if(files, is_own) == 1) && is_own(file))
          file.name = "main.py";
      }
      draft_.add_all("include/" + (language.id == "python" ? "python3" : language.id), files);
    }
  }

  std::string folder_for(const Export::Solution& solution) const {
    const Verdict verdict = solution.must_pass ? Verdict::AC : solution.verdict.value_or(Verdict::SKIP);
    if (verdict == Verdict::AC) return "accepted";
    if (scoring() && solution.score > 0) return solution.score < total() ? "partially_accepted" : "";
    if (verdict == Verdict::WA) return "wrong_answer";
    if (verdict == Verdict::TLE) return "time_limit_exceeded";
    return verdict == Verdict::RE || verdict == Verdict::MLE ? "run_time_error" : "";
  }

  bool uses_named_files(const Source& program) const {
    return std::ranges::any_of(draft_.files_of(program, false).files, [&](const NamedBlob& file) {
      const auto names = [&](const std::string& name) {
        return !name.empty() && file.bytes.view().find(name) != std::string_view::npos;
      };
      return names(problem_.input_file) || names(problem_.output_file);
    });
  }

  void write_submissions() {
    std::set<std::string> loose;
    std::string rules;
    for (const Export::Solution& solution : source_.solutions) {
      const Source& program = solution.expected.source;
      const std::string folder = folder_for(solution);
      const bool named = uses_named_files(program);
      if (folder.empty() || named) {
        draft_.lose("the solution " + program.path.filename().string() +
                    (named ? ", which uses the named files" : ", which fits no folder"));
        continue;
      }
      std::string name;
      if (problem_.languages.additions.graders && program.path.extension() == ".py") {
        name = "submissions/" + folder + "/" + plain_name(program.path.stem()) + "_py";
        draft_.add(name + "/solution.py", read_file(program.path));
      } else {
        name = draft_.add_program("submissions/" + folder, program, true);
      }
      if (folder != "accepted" && folder != "partially_accepted") loose.insert(folder);
      if (folder == "partially_accepted")
        rules +=
            fmt::format("{}:\n  score: {}\n", quoted_text(name.substr(name.find('/') + 1)), solution.score);
    }
    // Only the first failure is known, and these folders would by default rule out any other.
    for (const std::string& folder : loose) rules += folder + ":\n  permitted: [AC, WA, TLE, RTE]\n";
    if (!legacy_ && !rules.empty()) draft_.add("submissions/submissions.yaml", rules);
  }

  Export& source_;
  const Problem& problem_;
  bool legacy_;
  Draft draft_;
  kattis::OutputValidator validator_;
};

}  // namespace

Draft as_kattis(Export& source, bool legacy) { return KattisWriter(source, legacy).write(); }

}  // namespace gavel
