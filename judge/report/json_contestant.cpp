#include "judge/report/contestant.hpp"
#include "judge/report/json.hpp"
#include "judge/report/json_values.hpp"

namespace gavel::report {
namespace {

Json of_unanswered(const ShownRun& run) {
  return {{"name", run.result.name},
          {"cpu_ms", milliseconds(run.result.cpu)},
          {"memory_kib", run.result.memory.count / 1024},
          {"output", run.evidence.output.after},
          {"output_bytes", run.evidence.output.whole}};
}

}  // namespace

std::string json(const OwnSolutionResult& result) {
  Json all = Json::parse(json(std::vector{result.submission}));
  Json& submission = all["submissions"][0];
  submission["warnings"] = result.notes.warnings;
  submission["unanswered"] = list(result.unanswered, of_unanswered);
  const std::optional<FailingCase> found = result.failure ? result.failure->failing_case : std::nullopt;
  submission["failing_case"] = found ? Json(found->number) : Json();
  return dump(all);
}

std::string json(const ProgramRun& run, std::string_view output, std::string_view errors) {
  const bool has_verdict = run.was_judged || run.verdict != Verdict::AC;
  return dump({{"ok", run.verdict == Verdict::AC},
               {"verdict", has_verdict ? Json(name_of(run.verdict)) : Json()},
               {"message", run.message},
               {"cpu_ms", milliseconds(run.usage.cpu)},
               {"wall_ms", milliseconds(run.usage.wall)},
               {"memory_kib", run.usage.memory.count / 1024},
               {"output", output},
               {"errors", errors},
               {"warnings", run.notes.warnings}});
}

std::string json(const SavedProblem& problem) {
  return dump({{"name", problem.name},
               {"url", problem.url},
               {"folder", problem.folder.string()},
               {"new", problem.is_new},
               {"samples", problem.samples},
               {"notes", problem.notes}});
}

}  // namespace gavel::report
