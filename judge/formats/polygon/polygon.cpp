// Reads a problem.xml. The programs, the tests and the groups have files of their own.

#include "judge/formats/polygon/polygon.hpp"

#include <algorithm>
#include <map>

#include "checkers/suggestion.hpp"
#include "judge/formats/named_files.hpp"
#include "judge/formats/polygon/problem_xml.hpp"
#include "judge/formats/polygon/programs.hpp"
#include "judge/formats/polygon/statement.hpp"
#include "judge/formats/polygon/tests.hpp"
#include "judge/formats/unused_files.hpp"
#include "judge/system/files.hpp"

namespace gavel::polygon {
namespace {

using enum Verdict;

const std::vector<Verdict>& verdicts_of(const ProblemXml& xml, const Node& node) {
  static const std::map<std::string, std::vector<Verdict>> tags{
      {"main", {AC}},
      {"accepted", {AC}},
      {"rejected", {WA, TLE, MLE, OLE, RE}},
      {"wrong-answer", {WA}},
      {"presentation-error", {WA}},
      {"time-limit-exceeded", {TLE}},
      {"memory-limit-exceeded", {MLE}},
      {"time-limit-exceeded-or-accepted", {AC, TLE}},
      {"time-limit-exceeded-or-memory-limit-exceeded", {TLE, MLE}},
      {"runtime-error", {RE}},
      {"failed", {WA, TLE, MLE, OLE, RE}},
      {"do-not-run", {}}};
  const std::string tag = attribute(node, "tag");
  if (const auto found = tags.find(tag); found != tags.end()) return found->second;
  Words known;
  for (const auto& entry : tags) known.push_back(entry.first);
  throw UserError(xml.place(node), "unknown tag '" + tag + "'", suggestion(tag, known));
}

void read_problem_name(const ProblemXml& xml) {
  const Node names = xml.root().child("names");
  const Node english = names.find_child_by_attribute("name", "language", "english");
  if (const Node name = english ? english : names.child("name")) xml.problem.name = attribute(name, "value");
}

void read_judging_programs(const ProblemXml& xml, const Programs& programs) {
  Problem& problem = xml.problem;
  const Node assets = xml.root().child("assets");
  if (const Node checker = assets.child("checker")) {
    problem.checker = programs.tool(checker, "testlib");
    read_self_tests(xml, checker.child("testset"), "checker");
  }
  if (const Node scorer = assets.child("scorer"))
    xml.note_caveat(scorer, "the scorer is not run, so the score comes from the points of the tests");
  if (const Node interactor = assets.child("interactor"))
    problem.task =
        InteractiveTask{.interactor = programs.tool(interactor, "testlib"), .takes_checker_arguments = false};
  for (const Node validator : assets.child("validators").children("validator")) {
    problem.validators.push_back(programs.tool(validator, "testlib"));
    read_self_tests(xml, validator.child("testset"), "validator");
  }
}

void read_judging_settings(const ProblemXml& xml) {
  Problem& problem = xml.problem;
  const Node judging = xml.child(xml.root(), "judging");
  for (const auto& [key, name] :
       {std::pair{"input-file", &problem.input_file}, {"output-file", &problem.output_file}}) {
    const std::string text = attribute(judging, key);
    if (text != "stdin" && text != "stdout") *name = text;
  }
  check_named_files(problem.input_file, problem.output_file, xml.place(judging));
  problem.points_scale = judging.attribute("treat-points-from-checker-as-percent").as_bool()
                             ? PointsScale::percent
                             : PointsScale::absolute;
  if (!judging.attribute("run-count")) return;
  const auto runs = static_cast<unsigned>(xml.number(judging, attribute(judging, "run-count"), 1, 10));
  if (runs == 1) return;
  auto* task = std::get_if<InteractiveTask>(&problem.task);
  if (task == nullptr)
    throw UserError(xml.place(judging), "a second run needs an interactor, to make its input");
  task->passes = runs;
  task->log_is_next_input = true;
}

void read_solution(const ProblemXml& xml, const Programs& programs, const Node& node) {
  Problem& problem = xml.problem;
  if (verdicts_of(xml, node).empty()) return;
  ExpectedSolution solution{programs.solution(node), verdicts_of(xml, node)};
  if (attribute(node, "tag") == "main") problem.reference = solution.source;
  for (const Node extra : node.child("extra-tags").children("extra-tag")) {
    if (std::ranges::count(problem.scoring.groups, attribute(extra, "group"), &Group::name) > 0) {
      solution.details.push_back({attribute(extra, "group"), verdicts_of(xml, extra)});
    } else {
      problem.unchecked.push_back(
          {xml.place(extra), "a tag for a testset, or for a group in a package without points"});
    }
  }
  problem.solutions.push_back(std::move(solution));
}

void read_package(Problem& problem, bool /*closed*/) {
  const ProblemXml xml(problem);
  read_problem_name(xml);
  Programs programs(xml);
  read_judging_programs(xml, programs);
  read_judging_settings(xml);
  read_testsets(xml, programs);
  read_statements(xml);
  note_unlisted_tests(folders_of_tests(problem), problem);
  for (const Node solution : xml.root().child("assets").child("solutions").children("solution"))
    read_solution(xml, programs, solution);
  require_named_files(problem);
}

}  // namespace

ProblemFormat format() {
  return {.name = "Polygon",
          .detect = [](const fs::path& folder) { return has_entry(folder / "problem.xml"); },
          .read = read_package};
}

}  // namespace gavel::polygon
