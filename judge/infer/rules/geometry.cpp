#include <algorithm>

#include "judge/infer/rules/rules.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

constexpr std::string_view kNoThreeInLine =
    R"((?i)\b(?:no|any) three (?!consecutive|neighbo|adjacent|successive).*(?:\blines?\b|collinear))";
constexpr std::string_view kConvexPolygon = R"((?i)(?<!non-|non|not |not necessarily )\bconvex\b)";
constexpr std::string_view kSimplePolygon =
    R"((?i)\bsimple polygon|polygon\b.*(?:\b(?:no|without|not|n.t)\b.*self-?(?:intersect|cross|touch)|is simple))";

class PointReader {
 public:
  PointReader(Draft& draft, const Statement& statement, std::size_t x)
      : draft_(draft), statement_(statement), x_(x) {}

  void read() {
    const bool of_polygon = says("(?i)polygon") && says(R"((?i)clockwise|\border\b|traversal)");
    if (of_polygon && says(kConvexPolygon) && add_polygon("convex", kConvexPolygon)) return;
    if (of_polygon && says(kSimplePolygon) && add_polygon("simple", kSimplePolygon)) return;
    if (says(kNoThreeInLine)) install({x_, "points", "general"}, kNoThreeInLine);
  }

 private:
  bool says(std::string_view pattern) const {
    const auto states = [&](const std::string& text) {
      return has(text, pattern) && !has(text, R"((?i)\b(?:if|whether|find|such that|called|necessarily)\b)");
    };
    return std::ranges::any_of(statement_.sentences, states, &Sentence::text) ||
           std::ranges::any_of(statement_.legend, states);
  }

  bool add_polygon(const std::string& kind, std::string_view pattern) {
    const bool counter = says("(?i)(?:counter|anti)-? ?clockwise");
    const bool clockwise = says("(?i)(?<!counter|counter-|counter |anti|anti-)clockwise");
    const std::string words = kind + (counter == clockwise ? " either" : clockwise ? " clockwise" : "");
    return install({x_, "polygon", words}, pattern) ||
           install({x_, "polygon", words + " collinear"}, pattern);
  }

  bool install(const PointRows& points, std::string_view pattern) {
    const bool kept = draft_.attempt([&](Rules& rules) {
      rules.points.push_back(points);
      rules.distinct_rows.erase(draft_.variables()[x_].step);
    });
    for (std::size_t at = 0; kept && at < statement_.sentences.size(); ++at) {
      if (has(statement_.sentences[at].text, pattern)) draft_.record(at, true);
    }
    return kept;
  }

  Draft& draft_;
  const Statement& statement_;
  std::size_t x_;
};

}  // namespace

void add_geometry(Draft& draft, const Statement& statement) {
  const std::vector<Variable>& variables = draft.variables();
  for (std::size_t at = 0; at + 1 < variables.size() && draft.rules().points.empty(); ++at) {
    const Step& step = draft.reading().layout.steps[variables[at].step];
    const auto is_coordinate = [&](std::size_t one) {
      return draft.rules().traits[one].type == ValueType::integer && !is_edge_end(draft, one) &&
             draft.rules().traits[one].words.empty() && draft.rules().traits[one].modifiers.empty();
    };
    if (variables[at].position == 0 && step.singles == 2 && !step.array && step.rows &&
        step.rows->form != Count::Form::to_end && is_coordinate(at) && is_coordinate(at + 1))
      PointReader(draft, statement, at).read();
  }
}

}  // namespace gavel::infer
