// Writes the submissions/ of a Kattis package.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "checkers/word_list.hpp"
#include "judge/formats/kattis/writer.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/java_classes.hpp"

namespace gavel::kattis {
namespace {

using yaml::Value;
using Solution = ExportSource::Solution;

std::string name_of_solution(const Solution& solution) {
  return "the solution " + solution.expected.source.path.filename().string();
}

/// Empty if there is none for it.
std::string folder_for(const Solution& solution, const Problem& problem) {
  const Verdict verdict = solution.verdict.value_or(solution.must_pass ? Verdict::AC : Verdict::SKIP);
  if (verdict == Verdict::AC) return "accepted";
  if (solution.must_pass) return "";
  if (!problem.scoring.groups.empty() && solution.score > 0)
    return solution.score < total_points(problem) ? "partially_accepted" : "";
  if (verdict == Verdict::WA) return "wrong_answer";
  if (verdict == Verdict::TLE) return "time_limit_exceeded";
  return verdict == Verdict::RE || verdict == Verdict::MLE ? "run_time_error" : "";
}

class SubmissionWriter {
 public:
  SubmissionWriter(const ExportSource& source, bool legacy, ExportedFiles& out)
      : source_(source), problem_(source.problem), legacy_(legacy), out_(out) {}

  void write() {
    for (const Solution& solution : source_.solutions) write_solution(solution);
    const auto failed = std::ranges::find_if(source_.solutions, [](const Solution& solution) {
      return solution.must_pass && solution.verdict.value_or(Verdict::AC) != Verdict::AC;
    });
    if (failed != source_.solutions.end() && !folders_.contains("accepted"))
      throw UserError({failed->expected.source.path},
                      "the package would have no accepted submission: this " + failure_of(*failed),
                      "mend it, or raise the time limit");
    // Only the first failure is known, and these folders would by default rule out any other.
    for (const std::string& folder : folders_) {
      if (!folder.ends_with("accepted"))
        rules_.add(folder, Value().add("permitted", Value::words({"AC", "WA", "TLE", "RTE"})));
    }
    if (!legacy_ && !rules_.empty()) out_.add("submissions/submissions.yaml", rules_.document());
  }

 private:
  static std::string failure_of(const Solution& solution) {
    return fmt::format(
        "gets {} as the format's tools run it, with C++23, PyPy and one time limit for all languages",
        name_of(solution.verdict.value_or(Verdict::SKIP)));
  }

  bool uses_named_files(const SourceFiles& program) const {
    return std::ranges::any_of(program.files, [&](const NamedBlob& file) {
      const auto names = [&](const std::string& name) {
        return !name.empty() && file.bytes.view().find(name) != std::string_view::npos;
      };
      return names(problem_.input_file) || names(problem_.output_file);
    });
  }

  void write_solution(const Solution& solution) {
    const Source& program = solution.expected.source;
    const std::string folder = folder_for(solution, problem_);
    const SourceFiles files = out_.files_of(program, true);
    if (uses_named_files(files))
      return out_.note_loss(name_of_solution(solution) + ", which uses the named files");
    if (folder.empty())
      return out_.note_loss(name_of_solution(solution) + ", which " +
                            (solution.must_pass ? failure_of(solution) : "fits no folder"));
    if (folder == "accepted" && !solution.must_pass && !solution.expected.verdicts.empty() &&
        std::ranges::count(solution.expected.verdicts, Verdict::AC) == 0)
      return out_.note_loss(name_of_solution(solution) + ", which should fail and " + failure_of(solution));
    folders_.insert(folder);
    Value rule;
    const std::string name = add_files("submissions/" + folder, solution, files, rule);
    if (folder == "partially_accepted") rule.add("score", Value::number(solution.score));
    if (!rule.empty()) rules_.add(name.substr(name.find('/') + 1), std::move(rule));
  }

  /// Returns its path. The tools start a program by the names of its files, so `rule` says where that would
  /// fail.
  std::string add_files(const std::string& folder, const Solution& solution, SourceFiles files, Value& rule) {
    const Source& program = solution.expected.source;
    const std::string stem = plain_name(program.path.stem());
    if (problem_.languages.additions.graders) {
      if (program.path.extension() != ".py") return out_.add_program(folder, program, true);
      std::string name = folder + "/" + stem + "_py";
      out_.add(name + "/solution.py", read_file(program.path));
      return name;
    }
    const bool is_one_file = files.files.size() == 1 && !program.is_folder();
    const std::string& main_class = files.main_class;
    std::string name;
    if (is_one_file && !main_class.empty() &&
        (main_class != stem || out_.files.contains(folder + "/" + stem + ".java"))) {
      name = folder + "/" + stem;
      const auto is_taken = [&] {
        const auto next = out_.files.lower_bound(name + "/");
        return next != out_.files.end() && next->first.starts_with(name + "/");
      };
      for (int copy = 2; is_taken(); ++copy) name = fmt::format("{}/{}_{}", folder, stem, copy);
      if (find_java_classes(files.files[0].bytes.view(), stem).public_class.empty() &&
          main_class == plain_name(main_class))
        files.main = files.files[0].name = main_class + ".java";
      out_.add_files(name, files);
    } else {
      name = out_.add_program(folder, program, true);
    }
    const bool is_script = is_one_of(fs::path(files.main).extension().native(), {".py", ".js"});
    const std::string entry = is_script && !is_one_file ? files.main : main_class;
    if (entry.empty()) return name;
    if (!legacy_) rule.add("entrypoint", Value::text(entry));
    if (legacy_ && !starts_by_default(files))
      out_.note_loss("where " + name_of_solution(solution) + " starts, at " + entry +
                     ": the legacy format goes by the files' names");
    return name;
  }

  /// Kattis starts the source that is called main, or else the first, and in Java the class of that file's
  /// name.
  static bool starts_by_default(const SourceFiles& program) {
    const fs::path main = program.main;
    if (!program.main_class.empty() && program.main_class != main.stem()) return false;
    return is_one_of(main.stem().native(), {"main", "Main"}) ||
           std::ranges::none_of(program.files, [&](const NamedBlob& file) {
             return file.name < program.main && fs::path(file.name).extension() == main.extension();
           });
  }

  const ExportSource& source_;
  const Problem& problem_;
  bool legacy_;
  ExportedFiles& out_;
  std::set<std::string> folders_;  ///< Those that have a submission.
  Value rules_;
};

}  // namespace

void write_submissions(const ExportSource& source, bool legacy, ExportedFiles& out) {
  SubmissionWriter(source, legacy, out).write();
}

Value time_multipliers(const ExportSource& source, ExportedFiles& out) {
  // Times vary, so a margin that only just holds is lowered too.
  constexpr double kSpare = 1.2;
  const Timing usual;
  const Duration limit = source.problem.limits.cpu;
  std::set<std::string> lowered;
  for (const Solution& solution : source.solutions) {
    const std::string folder = folder_for(solution, source.problem);
    const bool is_slow = folder == "accepted" && scaled(solution.longest, usual.room * kSpare) > limit;
    const bool is_fast = folder == "time_limit_exceeded" && solution.longest > limit &&
                         solution.longest < scaled(limit, usual.margin);
    if (!is_slow && !is_fast) continue;
    lowered.insert(is_slow ? "ac_to_time_limit" : "time_limit_to_tle");
    out.note_loss(fmt::format("the usual margin around the time limit: {} takes {} of {}",
                              name_of_solution(solution), to_text(solution.longest), to_text(limit)));
  }
  Value multipliers;
  for (const std::string& key : lowered) multipliers.add(key, Value::word("1.0"));
  return multipliers;
}

}  // namespace gavel::kattis
