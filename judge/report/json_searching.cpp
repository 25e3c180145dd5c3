// JSON views of stress, hack, harden, mutate and profile.

#include "judge/report/json_values.hpp"
#include "judge/report/searching_caveats.hpp"

namespace gavel::report {
namespace {

/// A finding's texts are cut here; its whole input is in its file.
constexpr std::size_t kLongestText = 4096;

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json of_finding(const Finding& finding, const std::filesystem::path& file,
                const std::optional<SavedTest>& saved, const std::string& recipe = "") {
  constexpr std::array sides{"solution", "reference", "checker"};
  return {{"verdict", name_of(finding.fault.verdict)},
          {"file", file.string()},
          {"side", sides[static_cast<std::size_t>(finding.fault.side)]},
          {"message", finding.message},
          {"input", finding.input.substr(0, kLongestText)},
          {"expected", finding.expected.substr(0, kLongestText)},
          {"got", finding.got.substr(0, kLongestText)},
          {"flaky", finding.flaky()},
          {"failed_runs", finding.failures},
          {"fresh_runs", finding.runs},
          {"recipe", text_or_null(recipe)},
          {"test", saved ? Json{{"name", saved->name}, {"added", !saved->file.empty()}} : Json()}};
}

Json of_value(input::Int value, int decimals) { return Json::parse(input::number_text(value, decimals)); }

Json of_variable(const input::ObservedRange& variable) {
  const auto of_range = [&](const input::Range& range) {
    if (range.empty()) return Json();
    return Json::array({of_value(range.low, variable.decimals), of_value(range.high, variable.decimals)});
  };
  return {{"name", variable.name},
          {"bounds", of_range(variable.declared)},
          {"seen", of_range(variable.seen)},
          {"approached", !fell_short(variable)}};
}

/// The members that say what a search did, which `stress`, `hack` and `mutate` share.
Json of_summary(const SearchSummary& summary, const std::vector<std::string>& caveats) {
  const SearchTotals& totals = summary.totals;
  Json undefined;
  if (totals.undefined) {
    undefined = {{"file", totals.undefined->file},
                 {"line", totals.undefined->line == 0 ? Json() : Json(totals.undefined->line)},
                 {"message", totals.undefined->message},
                 {"inputs", totals.unanswered},
                 {"input_file", text_or_null(summary.undefined_file.string())}};
  }
  return {{"caveats", caveats},
          {"dropped", totals.dropped},
          {"refused", totals.refused},
          {"inferred", text_or_null(summary.inferred)},
          {"doubtful", summary.doubts_finding()},
          {"unrepeated", totals.unrepeated},
          {"uncompared", summary.compared() ? totals.alone : totals.cases},
          {"undefined_in_reference", undefined},
          {"variables", list(totals.ranges, of_variable)}};
}

/// The members that say what the solution did under the sanitizers.
Json of_sanitized(const SearchSummary& summary) {
  Json undefined;
  if (const std::optional<UndefinedBehaviour>& report = summary.sanitized.undefined) {
    undefined = {{"file", report->file},
                 {"line", report->line == 0 ? Json() : Json(report->line)},
                 {"message", report->message},
                 {"input", report->input.substr(0, kLongestText)},
                 {"input_file", text_or_null(summary.sanitized_file.string())}};
  }
  return {{"undefined", undefined}, {"sanitized_cases", summary.sanitized.cases}};
}

Json json_of_change(const Change& change) {
  return {{"line", change.line}, {"kind", change.kind}, {"before", change.before}, {"after", change.after}};
}

Json json_of_gap(const Gap& gap) {
  Json value = json_of_change(gap.changes[0]);
  value.update(of_finding(gap.finding, gap.file, gap.saved, gap.recipe));
  value["mutants"] = list(gap.changes, json_of_change);
  return value;
}

Json of_measurement(const Measurement& point) {
  return {{"n", point.size}, {"cpu_ms", milliseconds(point.cpu)}, {"memory_kib", point.memory.count / 1024}};
}

Json of_growth(const Curve& curve) {
  return {{"exponent", curve.time.exponent},
          {"factor", curve.time.factor == 0 ? Json() : Json(curve.time.factor)},
          {"memory_exponent", curve.memory.exponent},
          {"predicted_seconds", curve.predicted_seconds},
          {"predicted_memory_kib", curve.predicted_bytes / 1024},
          {"largest_fitting_n", curve.largest_fitting},
          {"shape", curve.name}};
}

Json json_of_curve(const Curve& curve) {
  Json value = of_growth(curve);
  value.update({{"recipe", curve.recipe},
                {"cut_short", curve.cut_short},
                {"failure", text_or_null(curve.failure)},
                {"points", list(curve.points, of_measurement)}});
  return value;
}

}  // namespace

std::string json(const StressResult& result, std::span<const std::string> again) {
  const auto of_mode = [](const auto& program) -> Json {
    return {{"path", program.first.string()}, {"way", warm::name_of(program.second)}};
  };
  Json value{{"cases", result.summary.totals.cases},
             {"seconds", seconds(result.time)},
             {"finding", result.finding ? of_finding(*result.finding, result.file, result.saved) : Json()},
             {"largest_input_bytes", result.summary.totals.largest_input},
             {"enumerated",
              {{"inputs", result.enumerated.passed},
               {"range", result.enumerated.sentence},
               {"exhaustive", result.fresh.exhaustive},
               {"refused", result.enumerated.refused},
               {"fresh_inputs", result.fresh.passed},
               {"fresh_range", result.fresh.sentence}}},
             {"programs", list(result.modes, of_mode)},
             {"command", Words(again.begin(), again.end())}};
  value.update(of_summary(result.summary, caveats(result)));
  value.update(of_sanitized(result.summary));
  return dump(value);
}

std::string json(const HackResult& result) {
  Json slowest;
  if (const std::optional<SlowestInput>& input = result.large.slowest; input && !result.finding) {
    slowest = {{"recipe", result.recipe},
               {"input_bytes", input->size.count},
               {"cpu_ms", milliseconds(input->usage.cpu)},
               {"memory_kib", input->usage.memory.count / 1024},
               {"share_of_limit", seconds(input->usage.cpu) / seconds(result.limits.cpu)}};
  }
  Json value{
      {"cases", result.summary.totals.cases},
      {"seconds", seconds(result.time)},
      {"finding",
       result.finding ? of_finding(*result.finding, result.file, result.saved, result.recipe) : Json()},
      {"full_size_cases", result.large.full_size_cases},
      {"slowest", slowest}};
  value.update(of_summary(result.summary, caveats(result)));
  value.update(of_sanitized(result.summary));
  return dump(value);
}

std::string json(const HardenResult& result) {
  const auto of_test = [](const HardenedTest& made) -> Json {
    return {{"name", made.test.name},
            {"purposes", made.purposes},
            {"groups", made.groups},
            {"input_bytes", made.test.input.size()},
            {"input", made.test.input.substr(0, kLongestText)},
            {"recipe", text_or_null(made.recipe)}};
  };
  const auto of_fault = [](const HardenFault& fault) {
    Json value = of_finding(fault.finding, fault.file, std::nullopt);
    value["program"] = fault.program.string();
    return value;
  };
  return dump({{"tests", list(result.tests, of_test)},
               {"existing", result.existing},
               {"saved", text_or_null(result.saved_in.string())},
               {"cases", result.cases},
               {"seconds", seconds(result.time)},
               {"branches", result.branches},
               {"mutants", result.mutants},
               {"killed", result.mutants - result.survivors.size()},
               {"survivors", list(result.survivors, json_of_change)},
               {"untried", result.untried_mutants},
               {"unrejected", list(result.accepted_solutions,
                                   [](const std::filesystem::path& path) { return Json(path.string()); })},
               {"faults", list(result.faults, of_fault)},
               {"caveats", caveats(result)}});
}

std::string json(const MutateResult& result) {
  Json value{{"mutants", result.mutants},
             {"killed", result.killed},
             {"gaps", list(result.gaps, json_of_gap)},
             {"undistinguished", list(result.undistinguished, json_of_change)},
             {"untried", result.untried},
             {"seconds", seconds(result.time)},
             {"unjudged", list(result.unjudged, json_of_change)},
             {"unsearched", result.unsearched},
             {"conclusive", result.conclusive()}};
  value.update(of_summary(result.summary, caveats(result)));
  return dump(value);
}

std::string json(const ProfileResult& result) {
  Json value = of_growth(result.curves[0]);
  const std::optional<bool> fits = result.fits();
  value.update({{"variable", result.variable},
                {"largest_n", result.largest},
                {"largest_fitting_n", result.tightest().largest_fitting},
                {"fits", fits ? Json(*fits) : Json()},
                {"caveats", caveats(result)},
                {"refused", result.refused},
                {"variables", Json::array({of_variable(result.reach)})},
                {"curves", list(result.curves, json_of_curve)}});
  return dump(value);
}

}  // namespace gavel::report
