// Writes validators that speak Kattis's protocol and need nothing of Gavel's.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "checkers/builtin.hpp"
#include "judge/formats/kattis/writer.hpp"
#include "judge/protocols/checktestdata.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel::kattis {
namespace {

constexpr const char* kBuildStart = "#!/bin/sh\nset -e\n";
constexpr const char* kRunStart = "#!/bin/sh\nhere=$(cd \"$(dirname \"$0\")\" && pwd)\n";

constexpr const char* kJudgeStart =
    R"(# Runs programs that follow testlib as an output validator: run INPUT ANSWER FEEDBACK/ WORTH [ARGUMENT...]
# WORTH is "fraction" to pass a partial score on, or the points of the test. "whole" and "whole:POINTS" reject it.
case $1 in /*) input=$1 ;; *) input=$PWD/$1 ;; esac
case $2 in /*) answer=$2 ;; *) answer=$PWD/$2 ;; esac
cd "$3" || exit 1
worth=${4:-whole}
shift 3
[ $# -eq 0 ] || shift
)";

constexpr const char* kJudgeEnd = R"awk([ "$status,$worth" != 0,whole ] || exit 42
awk -v status="$status" -v scale="$scale" -v worth="$worth" '
/^points / { given = $2 + 0; gave = 1 }
/^partially correct \(/ { share = substr($0, 20) + 0; shared = 1 }
/Traceback \(most recent call last\):|Exception in thread "main"/ { threw = 1 }
END {
  if (shared) { given = share; if (scale) scale = 100 }
  else if (status == 0) given = scale = 1
  else if (status == 2 || (status == 1 && !threw)) exit 43
  else if (status != 7 || !gave) exit 1
  if (given < 0 || (scale && given > scale)) exit 1
  whole = sub(/^whole:?/, "", worth)
  if (given == 0 || (whole && given < scale)) exit 43
  if (worth == "" || (getline line < "nextpass.in") >= 0) exit 42
  if (whole) print worth > "score.txt"
  else if (scale == 0) printf "%.15g\n", given > "score.txt"
  else if (worth == "fraction") printf "%.15g\n", given / scale > "score_multiplier.txt"
  else printf "%.15g\n", worth * given / scale > "score.txt"
  exit 42
}' judgemessage.txt
)awk";

/// Follows the call of a checker of CMS's, and words its outcome as testlib would.
constexpr const char* kCmsEnding = R"sh( "$input" "$answer" /dev/stdin > outcome.txt 2> message.txt || exit 1
{ sed -n '1s/^[[:space:]]*\([-+.0-9][-+.0-9eE]*\)[[:space:]]*$/points \1/p' outcome.txt; echo; sed 's/^/ /' message.txt; } > judgemessage.txt
status=7
)sh";

std::string for_shell(const std::string& word) {
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

/// A folder with `build` and `run` scripts around programs that follow another protocol.
class Wrapper {
 public:
  Wrapper(const ExportSource& source, std::string folder, ExportedFiles& out)
      : source_(source), folder_(std::move(folder)), out_(out) {}

  /// Adds a program, and returns the command that runs it. It gets the subfolder `name` only if it must.
  std::string add(const std::string& name, const Source& program) {
    const SourceFiles files = out_.files_of(program, true);
    const bool clashes = std::ranges::any_of(files.files, [&](const NamedBlob& file) {
      const auto other = out_.files.find(folder_ + "/" + file.name);
      return other != out_.files.end() && other->second.bytes().view() != file.bytes.view();
    });
    const std::string home = clashes ? name : ".";
    out_.add_files(folder_ + "/" + home, files);
    const BuildPlan& plan = source_.builder.plan(program);
    const std::string& language = plan.language->id;
    std::string sources;
    for (const std::string& file : files.sources) sources += " " + for_shell(home + "/" + file);
    if (language == "python" || language == "pypy")
      return "python3 \"$here\"/" + for_shell(home + "/" + files.main);
    if (language == "java") {
      build_ += fmt::format("javac -encoding UTF-8 -d {}.classes{}\n", name, sources);
      return fmt::format("java -cp \"$here/{}.classes\" {}", name, for_shell(files.main_class));
    }
    if (language != "cpp" && language != "c")
      throw UserError({program.path}, "only a program in C, C++, Python or Java can be wrapped for Kattis");
    build_ += fmt::format("{0} -O2 -std={1}{2} -I . -o {3}.bin{4} -lm\n", language == "c" ? "cc" : "c++",
                          language == "c" ? "gnu" : "gnu++", plan.placeholders.at("standard_year").at(0),
                          name, sources);
    return "\"$here/" + name + ".bin\"";
  }

  void finish(const std::string& script) {
    out_.add_script(folder_ + "/build", build_);
    out_.add_script(folder_ + "/run", kRunStart + script);
  }

 private:
  const ExportSource& source_;
  std::string folder_;
  ExportedFiles& out_;
  std::string build_ = kBuildStart;
};

bool gives_scores(const ExportSource& source, const Source& program) {
  const SourceFiles& files = source.builder.plan(program).files;
  if (program.protocol == "cms") return true;
  const bool kattis = program.protocol == "kattis";
  return std::ranges::any_of(files.files, [&](const NamedBlob& file) {
    if (kattis) return matches(file.bytes.view(), "score(_multiplier)?\\.txt", {});
    return fs::path(file.name).filename() != "testlib.h" && fs::path(file.name).filename() != "check.hpp" &&
           matches(file.bytes.view(), "\\b(partial|quitp|_pc) *\\(|_points|[\"']points ", {});
  });
}

void write_comparer(const Comparison& rules, const std::string& folder, ExportedFiles& out) {
  std::string settings =
      fmt::format("  rules.spacing = gavel::Comparison::Spacing::{};\n",
                  std::array{"free", "lines", "exact"}[static_cast<std::size_t>(rules.spacing)]);
  settings +=
      fmt::format("  rules.ignore_case = {};\n  rules.unordered = {};\n", rules.ignore_case, rules.unordered);
  if (rules.first_line) settings += "  rules.first_line = true;\n";
  if (rules.absolute_tolerance)
    settings += fmt::format("  rules.absolute_tolerance = {};\n", *rules.absolute_tolerance);
  if (rules.relative_tolerance)
    settings += fmt::format("  rules.relative_tolerance = {};\n", *rules.relative_tolerance);
  if (!rules.other_judge.empty()) settings += "  rules.other_judge = \"" + rules.other_judge + "\";\n";
  if (rules.other_judge.starts_with("dmoj-line"))
    out.note_loss("the points for an output that is partly right");
  out.add(folder + "/comparer.h", read_file(installed("include/gavel/comparer.hpp")));
  out.add(folder + "/main.cpp",
          "#include \"comparer.h\"\n\nint main(int argc, char** argv) {\n  gavel::Comparison rules;\n" +
              settings + "  return gavel::run_comparer(argc, argv, rules);\n}\n");
}

void write_wrapped_checker(const ExportSource& source, const std::string& folder, ExportedFiles& out) {
  const Problem& problem = source.problem;
  const auto* checker = std::get_if<Source>(&problem.checker);
  Wrapper wrapper(source, folder, out);
  // A scale of 0 stands for points that are given outright.
  std::string script =
      kJudgeStart +
      fmt::format("scale={}\n", std::array{1, 100, 0}[static_cast<std::size_t>(problem.points_scale)]);
  const std::string ending = " \"$answer\" \"$@\" 2> judgemessage.txt\nstatus=$?\n";
  if (problem.interactor())
    script += wrapper.add("interactor", *problem.interactor()) + " \"$input\" interaction.log" + ending;
  if (checker != nullptr && checker->protocol == "cms") {
    script += wrapper.add("checker", *checker) + kCmsEnding;
  } else if (checker != nullptr) {
    const std::string call = wrapper.add("checker", *checker) + " \"$input\" " +
                             (problem.interactor() ? "interaction.log" : "/dev/stdin") + ending;
    script +=
        problem.interactor() ? "if [ $status -eq 0 ] && [ ! -f nextpass.in ]; then\n" + call + "fi\n" : call;
  }
  wrapper.finish(script + kJudgeEnd);
}

}  // namespace

void write_validators(const ExportSource& source, ExportedFiles& out) {
  const Problem& problem = source.problem;
  if (problem.input) {
    std::string conditions;
    for (const Group& group : problem.scoring.groups)
      conditions += (conditions.empty() ? "" : ", ") + ("R\"gavel(" + group.where_text + ")gavel\"");
    out.add("input_validators/description/validator.h", read_file(installed("include/gavel/validator.hpp")));
    out.add(
        "input_validators/description/main.cpp",
        fmt::format("#include \"validator.h\"\n\nconstexpr const char* description = R\"gavel({})gavel\";\n\n"
                    "int main(int argc, char** argv) {{\n  return gavel::input::run_validator(argc, argv, "
                    "description, {{{}}});\n}}\n",
                    problem.input->text(), conditions));
  }
  for (const Source& validator : problem.validators) {
    if (validator.protocol == "kattis" || is_checktestdata(validator) || fs::exists(validator.path / "run")) {
      out.add_program("input_validators", validator, true);
      continue;
    }
    Wrapper wrapper(source, "input_validators/" + plain_name(validator.path.stem()), out);
    wrapper.finish(wrapper.add("validator", validator) +
                   " \"$@\"\ncase $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac\n");
  }
  if (!problem.input && problem.validators.empty())
    out.note_loss("an input validator, which the format requires: the problem has none");
}

OutputValidator write_output_validator(const ExportSource& source, bool legacy, ExportedFiles& out) {
  const std::string folder = legacy ? "output_validators/checker" : "output_validator";
  const Problem& problem = source.problem;
  const auto* checker = std::get_if<Source>(&problem.checker);
  const Source* judge = problem.interactor() ? problem.interactor() : checker;
  if (judge == nullptr) {
    const auto& rules = std::get<Comparison>(problem.checker);
    if (!kattis_flags(rules)) write_comparer(rules, folder, out);
    return {.custom = !kattis_flags(rules)};
  }
  if (!problem.more_checkers.empty()) out.note_loss("every output validator but the first");
  const bool scores =
      !problem.scoring.groups.empty() &&
      (gives_scores(source, *judge) || (checker != nullptr && gives_scores(source, *checker)));
  const bool can_be_wrapped = judge->protocol == "cms" ? !problem.interactor()
                                                       : judge->protocol.ends_with("testlib") && !scores &&
                                                             problem.usual.checker_arguments.empty();
  if (protocol_named(judge->protocol).is_niche && !can_be_wrapped)
    throw UserError({judge->path}, "Gavel cannot wrap this program of " + judge->protocol + "'s for Kattis");
  if (problem.interactor() && checker != nullptr &&
      (judge->protocol == "kattis" || checker->protocol == "kattis")) {
    throw UserError({checker->path},
                    "the format has one program where this problem has an interactor and a checker",
                    "let the interactor decide, or write both for testlib");
  }
  if (judge->protocol == "kattis") {
    if (legacy && scores && !problem.usual.needs_points) {
      throw UserError(
          {judge->path},
          "the legacy format wants a score.txt for every accepted output, and this need not write one",
          "try --to kattis");
    }
    if (legacy && !scores && gives_scores(source, *judge))
      throw UserError({judge->path},
                      "the legacy format lets no checker write a score in a problem without groups",
                      "try --to kattis");
    out.add_files(folder, out.files_of(*judge, true));
    return {true, scores};
  }
  write_wrapped_checker(source, folder, out);
  if (scores) out.note_loss("the verdict WA for a partial score: the format calls that accepted");
  return {true, scores, true};
}

}  // namespace gavel::kattis
