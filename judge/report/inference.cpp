#include "judge/report/inference.hpp"

#include "checkers/counting.hpp"
#include "checkers/text.hpp"
#include "judge/report/json_values.hpp"
#include "judge/report/terminal.hpp"

namespace gavel::report {

std::string sources_text(const InferResult& result) {
  const std::string samples = result.left_out == 0 ? counted(result.samples, "sample")
                                                   : std::to_string(result.samples) + " of the " +
                                                         counted(result.samples + result.left_out, "test");
  return "from " + samples +
         (result.statement.empty() ? " and no statement" : " and " + printable(result.statement.string()));
}

std::string inference_notice(const InferResult& result) {
  return "The input was inferred " + sources_text(result) + ". To edit it, run 'gavel infer --save'.\n\n  " +
         safe_lines(result.description.text(), "  ") + "\n\n";
}

std::string json(const InferResult& result) {
  const auto path_or_null = [](const std::filesystem::path& path) {
    return path.empty() ? Json() : Json(path.string());
  };
  return dump({{"input", result.description.text()},
               {"unexpressed", result.inference.unexpressed},
               {"samples", result.samples},
               {"left_out", result.left_out},
               {"statement", path_or_null(result.statement)},
               {"saved", path_or_null(result.saved)}});
}

}  // namespace gavel::report
