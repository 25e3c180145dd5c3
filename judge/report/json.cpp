#include "judge/report/json.hpp"

#include <algorithm>
#include <cmath>

#include "judge/report/json_values.hpp"

namespace gavel::report {
namespace {

/// A whole number is written as 100, and not as 100.0.
Json number(double value) {
  return value == std::floor(value) && std::abs(value) < 1e15 ? Json(static_cast<std::int64_t>(value))
                                                              : Json(value);
}

Json texts(const std::vector<Diagnostic>& diagnostics) {
  return list(diagnostics, std::mem_fn(&Diagnostic::text));
}

Json of_test(const TestResult& test) {
  return {{"name", test.name},
          {"verdict", name_of(test.verdict)},
          {"cpu_ms", milliseconds(test.cpu)},
          {"wall_ms", milliseconds(test.wall)},
          {"memory_kib", test.memory.count / 1024},
          {"stopped", test.stopped},
          {"message", test.message},
          {"reused", test.reused},
          {"fraction", test.fraction ? number(*test.fraction) : Json()},
          {"points", test.points ? number(*test.points) : Json()}};
}

Json of_group(const GroupResult& group) {
  return {{"name", group.name},
          {"points", number(group.points)},
          {"score", number(group.earned)},
          {"verdict", name_of(group.verdict)}};
}

Json of_submission(const SubmissionResult& result) {
  return {{"path", result.path.string()},
          {"language", result.language},
          {"verdict", name_of(result.verdict)},
          {"score", number(result.score)},
          {"message", result.message},
          {"groups", list(result.groups, of_group)},
          {"tests", list(result.tests, of_test)},
          {"worker", result.worker}};
}

Json of_check(const SolutionCheck& check) {
  Json value = of_submission(check.result);
  value["expected"] = list(check.expected, name_of);
  value["as_expected"] = check.as_expected;
  return value;
}

Json of_margin(const TimeMargin& margin) {
  const auto if_any = [](const std::optional<Duration>& time) {
    return time ? Json(milliseconds(*time)) : Json();
  };
  return {{"limit_ms", milliseconds(margin.limit)},
          {"slowest_accepted_ms", milliseconds(margin.slowest_accepted)},
          {"fastest_too_slow_ms", if_any(margin.fastest_too_slow)},
          {"cut_short", margin.cut_short},
          {"suggested_limit_ms", if_any(margin.suggested)}};
}

Json json_of_problem(const VerifyResult& result) {
  return {{"name", result.name},
          {"path", result.folder.string()},
          {"ok", result.ok()},
          {"tests", result.tests},
          {"errors", texts(result.errors)},
          {"warnings", texts(result.warnings)},
          {"not_checked", texts(result.unchecked)},
          {"self_tests", result.self_tests},
          {"time_limit_ms", milliseconds(result.time_limit)},
          {"margin", result.margin ? of_margin(*result.margin) : Json()},
          {"solutions", list(result.solutions, of_check)}};
}

Json of_layer(const std::string& fault) { return {{"works", fault.empty()}, {"message", fault}}; }

}  // namespace

Json json_of_score(double score) { return number(score); }
Json json_of_submission(const SubmissionResult& result) { return of_submission(result); }

std::string json(const std::vector<SubmissionResult>& submissions) {
  // Submissions are written one at a time, since a tree of 10,000 would take many times the memory of its
  // text.
  std::string text = R"({"submissions":[)";
  for (const SubmissionResult& result : submissions) {
    text += dump(of_submission(result));
    text.back() = ',';
  }
  if (!submissions.empty()) text.pop_back();
  return text + "]}\n";
}

std::string json(const std::vector<VerifyResult>& problems) {
  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> warnings;
  for (const VerifyResult& problem : problems) {
    errors.insert(errors.end(), problem.errors.begin(), problem.errors.end());
    warnings.insert(warnings.end(), problem.warnings.begin(), problem.warnings.end());
    for (const Diagnostic& part : problem.unchecked)
      warnings.push_back({part.place, "not checked: " + part.message, part.hint});
  }
  return dump({{"ok", errors.empty()},
               {"errors", texts(errors)},
               {"warnings", texts(warnings)},
               {"problems", list(problems, json_of_problem)}});
}

std::string json(const GenResult& result) {
  const auto of_written = [](const GenResult::Written& test) -> Json {
    return {{"name", test.name},
            {"input_bytes", test.input.count},
            {"answer_bytes", test.answer.count},
            {"changed", test.input_changed || test.answer_changed}};
  };
  return dump({{"ok", result.faults.empty()},
               {"errors", texts(result.faults)},
               {"tests", list(result.tests, of_written)}});
}

std::string json(const ConvertResult& result) {
  return dump({{"path", result.folder.string()}, {"files", result.files}, {"not_expressed", result.losses}});
}

std::string json(const std::vector<FileValidation>& files) {
  const auto of_file = [](const FileValidation& file) -> Json {
    const Diagnostic error = file.error.value_or(Diagnostic());
    return {{"path", file.file.string()}, {"valid", !file.error},         {"undecided", file.undecided},
            {"line", error.place.line},   {"column", error.place.column}, {"message", error.text()}};
  };
  const bool ok =
      std::ranges::none_of(files, [](const FileValidation& file) { return file.error.has_value(); });
  return dump({{"ok", ok}, {"files", list(files, of_file)}});
}

std::string json(const Judgement& judgement) {
  return dump({{"verdict", name_of(judgement.verdict)}, {"message", judgement.message}});
}

std::string json(const DoctorResult& machine) {
  const auto of_language = [](const DoctorResult::LanguageState& language) -> Json {
    return {{"id", language.id},     {"name", language.name},           {"extensions", language.extensions},
            {"tool", language.tool}, {"works", language.fault.empty()}, {"message", language.fault}};
  };
  const SandboxLayers& layers = machine.layers;
  Json landlock = of_layer(layers.no_landlock);
  landlock["abi"] = layers.landlock_abi;
  return dump({{"ok", layers.guarantees_hold()},
               {"sandbox",
                {{"namespaces", of_layer(layers.no_namespaces)},
                 {"landlock", landlock},
                 {"seccomp", of_layer(layers.no_seccomp)}}},
               {"languages", list(machine.languages, of_language)},
               {"cache", machine.cache.string()},
               {"cores", machine.cores}});
}

std::string json(const std::string& key, std::string_view text) { return dump({{key, text}}); }

}  // namespace gavel::report
