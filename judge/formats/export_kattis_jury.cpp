// Writes validators that speak Kattis's protocol and need nothing of Gavel's.

#include <fmt/core.h>

#include <algorithm>

#include "checkers/builtin.hpp"
#include "judge/formats/export_kattis.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel::kattis {
namespace {

constexpr const char* kBuildStart = "#!/bin/sh\nset -e\n";
constexpr const char* kRunStart = "#!/bin/sh\nhere=$(cd \"$(dirname \"$0\")\" && pwd)\n";

constexpr const char* kJudgeStart =
    R"(# Runs programs that follow testlib as an output validator: run INPUT ANSWER FEEDBACK/ WORTH [ARGUMENT...]
# WORTH is "whole" to reject a partial score, "fraction" to pass it on, or the points of the test.
case $1 in /*) input=$1 ;; *) input=$PWD/$1 ;; esac
case $2 in /*) answer=$2 ;; *) answer=$PWD/$2 ;; esac
cd "$3" || exit 1
worth=${4:-whole}
shift 3
[ $# -eq 0 ] || shift
)";

constexpr const char* kJudgeEnd = R"(read -r word given rest < judgemessage.txt
case $status,$word,$given in
  *,partially,correct) given=${rest#?}; given=${given%%)*}; scale=100 ;;
  7,*) ;;
  0,*) given=1; scale=1 ;;
  1,Traceback,*) exit 1 ;;
  1,* | 2,*) exit 43 ;;
  *) exit 1 ;;
esac
[ "$status,$worth" != 0,whole ] || exit 42
awk -v given="$given" -v scale="$scale" -v worth="$worth" 'BEGIN {
  if (given + 0 <= 0 || (worth == "whole" && given + 0 < scale + 0)) exit 43
  if (worth == "whole" || (getline line < "nextpass.in") >= 0) exit 42
  if (scale == 0) printf "%.9f\n", given > "score.txt"
  else if (worth == "fraction") printf "%.9f\n", given / scale > "score_multiplier.txt"
  else printf "%.9f\n", worth * given / scale > "score.txt"
  exit 42
}'
)";

std::string for_shell(const std::string& word) {
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

/// A folder with `build` and `run` scripts around programs that follow another protocol.
class Wrapper {
 public:
  Wrapper(const Export& source, std::string folder, Draft& draft)
      : source_(source), folder_(std::move(folder)), draft_(draft) {}

  /// Adds a program, and returns the command that runs it. It gets the subfolder `name` only if it must.
  std::string add(const std::string& name, const Source& program) {
    const SourceFiles files = draft_.files_of(program, true);
    const bool clashes = std::ranges::any_of(files.files, [&](const NamedBlob& file) {
      const auto other = draft_.files.find(folder_ + "/" + file.name);
      return other != draft_.files.end() && other->second.view() != file.bytes.view();
    });
    const std::string home = clashes ? name : ".";
    draft_.add_files(folder_ + "/" + home, files);
    const Plan& plan = source_.toolchain.plan(program);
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
    draft_.add_script(folder_ + "/build", build_);
    draft_.add_script(folder_ + "/run", kRunStart + script);
  }

 private:
  const Export& source_;
  std::string folder_;
  Draft& draft_;
  std::string build_ = kBuildStart;
};

bool gives_scores(const Export& source, const Source& program) {
  const SourceFiles& files = source.toolchain.plan(program).files;
  const bool kattis = program.protocol == Protocol::kattis;
  return std::ranges::any_of(files.files, [&](const NamedBlob& file) {
    if (kattis) return matches(file.bytes.view(), "score(_multiplier)?\\.txt", {});
    return file.name == files.main &&
           matches(file.bytes.view(), "\\b(partial|quitp|_pc) *\\(|_points|[\"']points ", {});
  });
}

void write_comparer(const Comparison& rules, const std::string& folder, Draft& draft) {
  std::string settings =
      fmt::format("  rules.spacing = gavel::Comparison::Spacing::{};\n",
                  std::array{"free", "lines", "exact"}[static_cast<std::size_t>(rules.spacing)]);
  settings +=
      fmt::format("  rules.ignore_case = {};\n  rules.unordered = {};\n", rules.ignore_case, rules.unordered);
  if (rules.absolute_tolerance)
    settings += fmt::format("  rules.absolute_tolerance = {};\n", *rules.absolute_tolerance);
  if (rules.relative_tolerance)
    settings += fmt::format("  rules.relative_tolerance = {};\n", *rules.relative_tolerance);
  draft.add(folder + "/comparer.h", read_file(installed("include/gavel/comparer.hpp")));
  draft.add(folder + "/main.cpp",
            "#include \"comparer.h\"\n\nint main(int argc, char** argv) {\n  gavel::Comparison rules;\n" +
                settings + "  return gavel::run_comparer(argc, argv, rules);\n}\n");
}

void write_wrapped_jury(const Export& source, const std::string& folder, Draft& draft) {
  const Problem& problem = source.problem;
  const auto* checker = std::get_if<Source>(&problem.checker);
  Wrapper wrapper(source, folder, draft);
  // A scale of 0 stands for points that are given outright.
  std::string script =
      kJudgeStart +
      fmt::format("scale={}\n", std::array{1, 100, 0}[static_cast<std::size_t>(problem.points_scale)]);
  const std::string ending = " \"$answer\" \"$@\" 2> judgemessage.txt\nstatus=$?\n";
  if (problem.interactor)
    script += wrapper.add("interactor", *problem.interactor) + " \"$input\" interaction.log" + ending;
  if (checker != nullptr) {
    const std::string call = wrapper.add("checker", *checker) + " \"$input\" " +
                             (problem.interactor ? "interaction.log" : "/dev/stdin") + ending;
    script +=
        problem.interactor ? "if [ $status -eq 0 ] && [ ! -f nextpass.in ]; then\n" + call + "fi\n" : call;
  }
  wrapper.finish(script + kJudgeEnd);
}

}  // namespace

void write_validators(const Export& source, Draft& draft) {
  const Problem& problem = source.problem;
  if (problem.input) {
    std::string conditions;
    for (const Group& group : problem.groups)
      conditions += (conditions.empty() ? "" : ", ") + quoted_text(group.where_text);
    draft.add("input_validators/description/validator.h",
              read_file(installed("include/gavel/validator.hpp")));
    draft.add(
        "input_validators/description/main.cpp",
        fmt::format("#include \"validator.h\"\n\nconstexpr const char* description = R\"gavel({})gavel\";\n\n"
                    "int main(int argc, char** argv) {{\n  return gavel::input::run_validator(argc, argv, "
                    "description, {{{}}});\n}}\n",
                    problem.input->text(), conditions));
  }
  for (const Source& validator : problem.validators) {
    if (validator.protocol == Protocol::kattis || validator.path.extension() == ".ctd" ||
        fs::exists(validator.path / "run")) {
      draft.add_program("input_validators", validator, true);
      continue;
    }
    Wrapper wrapper(source, "input_validators/" + plain_name(validator.path.stem()), draft);
    wrapper.finish(wrapper.add("validator", validator) +
                   " \"$@\"\ncase $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac\n");
  }
  if (!problem.input && problem.validators.empty())
    draft.lose("an input validator, which the format requires: the problem has none");
}

OutputValidator write_output_validator(const Export& source, const std::string& folder, Draft& draft) {
  const Problem& problem = source.problem;
  const auto* checker = std::get_if<Source>(&problem.checker);
  const Source* judge = problem.interactor ? &*problem.interactor : checker;
  if (judge == nullptr) {
    const auto& rules = std::get<Comparison>(problem.checker);
    if (!kattis_flags(rules)) write_comparer(rules, folder, draft);
    return {.custom = !kattis_flags(rules)};
  }
  if (!problem.more_checkers.empty()) draft.lose("every output validator but the first");
  const bool scores = !problem.groups.empty() && (gives_scores(source, *judge) ||
                                                  (checker != nullptr && gives_scores(source, *checker)));
  if (judge->protocol == Protocol::kattis) {
    draft.add_files(folder, draft.files_of(*judge, true));
    return {true, scores};
  }
  write_wrapped_jury(source, folder, draft);
  if (scores) draft.lose("the verdict WA for a partial score: the format calls that accepted");
  return {true, scores, true};
}

}  // namespace gavel::kattis
