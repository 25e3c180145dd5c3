#include "judge/workflows/statement/packaged_statement.hpp"

#include <algorithm>

#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/body.hpp"
#include "judge/system/files.hpp"
#include "judge/workflows/statement/statement.hpp"

namespace gavel {
namespace {

/// The command has shown the problem's caveats already, and `verify` says the rest.
class UnshownProgress final : public Progress {
 public:
  void begin(const std::string& /*stage*/, std::size_t /*steps*/) override {}
  void advance(std::size_t /*steps*/) override {}
  void warn(const Diagnostic& /*warning*/) override {}
};

}  // namespace

void add_typeset_statement(const PreparedProblem& prepared, const Words& names, Package& package) {
  StatementOptions options{.problems = {{prepared.problem}}};
  Problem& problem = options.problems[0].problem;
  std::erase_if(problem.statement_texts,
                [](const StatementText& text) { return !statement::is_typeset(text); });
  if (problem.statement_texts.empty()) return;
  // The limit has been derived already.
  problem.timing.reset();
  UnshownProgress progress;
  for (const std::string& name : names) {
    options.out = name;
    try {
      for (const auto& file : typeset_statements(prepared.runtime, progress, options).files)
        package.files[file.first] = {[bytes = file.second] { return bytes; }};
      return;
    } catch (const UserError& error) {
      package.losses.push_back("the statement as " + name + ": " + error.diagnostic().text());
    }
  }
}

bool is_for_typesetting_only(const Problem& problem, const fs::path& file) {
  const auto text = std::ranges::find(problem.statement_texts, file, &StatementText::file);
  if (text == problem.statement_texts.end() || !statement::is_typeset(*text)) return false;
  const std::string source = statement::source_of(*text);
  return source != read_text(file).view() || statement::read_body(problem, *text).has_generated_parts ||
         infer::has(source, file.extension() == ".tex" ? R"((?<!\\)%.*\w)" : "<!--");
}

}  // namespace gavel
