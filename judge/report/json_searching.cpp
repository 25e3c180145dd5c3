// JSON views of stress, hack, mutate and profile.

#include "judge/report/json_values.hpp"
#include "judge/report/searching.hpp"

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
          {"recipe", text_or_null(recipe)},
          {"test", saved ? Json{{"name", saved->name}, {"added", !saved->file.empty()}} : Json()}};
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
                {"failure", text_or_null(curve.failure)},
                {"points", list(curve.points, of_measurement)}});
  return value;
}

}  // namespace

std::string json(const StressResult& result, std::span<const std::string> again) {
  const SearchResult& search = result.search;
  const auto of_way = [](const auto& program) -> Json {
    return {{"path", program.first.string()}, {"way", warm::name_of(program.second)}};
  };
  return dump({{"cases", search.cases},
               {"seconds", seconds(search.time)},
               {"finding", search.finding ? of_finding(*search.finding, result.file, result.saved) : Json()},
               {"dropped", search.dropped},
               {"largest_input_bytes", search.largest_input},
               {"enumerated",
                {{"inputs", search.enumerated.inputs},
                 {"range", search.enumerated.sentence},
                 {"exhaustive", search.enumerated.exhaustive}}},
               {"programs", list(result.ways, of_way)},
               {"command", Words(again.begin(), again.end())}});
}

std::string json(const HackResult& result) {
  const HuntResult& hunt = result.hunt;
  Json slowest;
  if (!hunt.finding && hunt.slowest) {
    slowest = {{"recipe", result.recipe},
               {"input_bytes", hunt.slowest->size.count},
               {"cpu_ms", milliseconds(hunt.slowest->usage.cpu)},
               {"memory_kib", hunt.slowest->usage.memory.count / 1024},
               {"share_of_limit", seconds(hunt.slowest->usage.cpu) / seconds(result.limits.cpu)}};
  }
  return dump({{"cases", hunt.cases},
               {"seconds", seconds(hunt.time)},
               {"finding",
                hunt.finding ? of_finding(*hunt.finding, result.file, result.saved, result.recipe) : Json()},
               {"full_size_cases", hunt.large_cases},
               {"slowest", slowest}});
}

std::string json(const MutateResult& result) {
  return dump({{"mutants", result.mutants},
               {"killed", result.killed},
               {"gaps", list(result.gaps, json_of_gap)},
               {"undistinguished", list(result.undistinguished, json_of_change)},
               {"untried", result.untried},
               {"seconds", seconds(result.time)}});
}

std::string json(const ProfileResult& result) {
  Json value = of_growth(result.curves[0]);
  value.update({{"variable", result.variable},
                {"largest_n", result.largest},
                {"largest_fitting_n", result.tightest().largest_fitting},
                {"curves", list(result.curves, json_of_curve)}});
  return dump(value);
}

}  // namespace gavel::report
