// Writes a problem as a Kattis package, in the version 2025-09 or the legacy one.

#include "judge/formats/export_kattis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "checkers/number.hpp"
#include "judge/system/files.hpp"
#include "judge/yaml/quote.hpp"

namespace gavel {
namespace {

class KattisWriter {
 public:
  KattisWriter(Export& source, bool legacy)
      : source_(source), problem_(source.problem), legacy_(legacy), draft_(source) {}

  Draft write() {
    if (problem_.log_is_next_input() || (legacy_ && (problem_.passes() > 1 || problem_.output_only())))
      throw UserError({problem_.folder}, "this kind of problem cannot be written in that format",
                      legacy_ ? "try --to kattis" : "");
    flatten_tallies(source_.problem, draft_);
    kattis::write_validators(source_, draft_);
    validator_ = kattis::write_output_validator(source_, legacy_, draft_);
    write_metadata();
    write_statement();
    kattis::write_data(source_, legacy_, validator_, draft_);
    write_included_files();
    write_submissions();
    return std::move(draft_);
  }

 private:
  bool scoring() const { return !problem_.groups.empty(); }

  void write_metadata() {
    // It should stay the same as tests are added.
    const Hash id = Key("uuid").add(problem_.name).add(source_.tests.front().input.bytes().view()).hash();
    std::string text = legacy_ ? "" : "problem_format_version: 2025-09\n";
    text += fmt::format("name: {}\nuuid: {}-{}-8{}-8{}-{}\n", yaml::quoted(problem_.name), id.substr(0, 8),
                        id.substr(8, 4), id.substr(12, 3), id.substr(15, 3), id.substr(18, 12));
    Words types{scoring() ? "scoring" : "pass-fail"};
    if (!legacy_ && problem_.interactor()) types.emplace_back("interactive");
    if (problem_.passes() > 1) types.emplace_back("multi-pass");
    if (problem_.output_only()) types.emplace_back("submit-answer");
    text += "type: " + (types.size() == 1 ? types[0] : yaml::quoted_list(types)) + "\n";
    if (legacy_ && validator_.custom)
      text += fmt::format("validation: custom{}{}\n", problem_.interactor() ? " interactive" : "",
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
      if (problem_.passes() > 1) text += fmt::format("  validation_passes: {}\n", problem_.passes());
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
    const bool is_kattis = main.stem().stem() == "problem" && main.stem().has_extension();
    const std::string name = folder + (is_kattis ? main.stem().string() : "problem.en");
    if (main.extension() == ".md" && (legacy_ || !is_kattis))
      return draft_.add(name + ".tex", kattis::as_latex(read_text(main).view(), problem_.name));
    const Blob text = read_file(main);
    draft_.add(name + main.extension().string(), text);
    if (main.extension() == ".tex" && text.view().find("\\problemname") == std::string_view::npos)
      draft_.lose("a statement in the format's LaTeX: this one is copied as it is, and has no \\problemname");
  }

  void write_included_files() {
    const Additions& additions = problem_.languages.additions;
    for (const Language& language : source_.builder.languages()) {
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
    if (scoring() && solution.score > 0)
      return solution.score < kattis::total_points(problem_) ? "partially_accepted" : "";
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
            fmt::format("{}:\n  score: {}\n", yaml::quoted(name.substr(name.find('/') + 1)), solution.score);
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
