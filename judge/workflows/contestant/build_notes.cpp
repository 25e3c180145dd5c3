#include "judge/workflows/contestant/build_notes.hpp"

#include <algorithm>

#include "checkers/tokens.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/lexer.hpp"

namespace gavel {
namespace {

std::string users_path(std::string_view name, const BuildPlan& plan) {
  const SourceFiles& files = plan.files;
  const auto file = std::ranges::find_if(files.files, [&](const NamedBlob& one) {
    return one.name == name || fs::path(one.name).filename() == name;
  });
  if (file == files.files.end()) return std::string(name);
  std::error_code unreachable;
  const bool is_folder = fs::is_directory(plan.path, unreachable);
  if (file->name == files.main && files.sources.size() == 1 && !is_folder) return plan.path;
  const fs::path from_main = fs::path(file->name).lexically_proximate(fs::path(files.main).parent_path());
  const fs::path path = is_folder ? plan.path / file->name : plan.path.parent_path() / from_main;
  return fs::exists(path, unreachable) ? path.lexically_normal().string() : std::string(name);
}

/// The file in the first `freopen("FILE", "MODE", stream)` that stands under a directive with LOCAL or
/// ONLINE_JUDGE in it; empty if there is none.
std::string locally_reopened(std::string_view source, std::string_view stream) {
  const std::vector<Lexeme> all = lex(source, Syntax::c);
  for (std::size_t at = 0; at + 6 < all.size(); ++at) {
    if (all[at].text != "freopen" || all[at + 6].text != stream || !all[at + 2].text.starts_with('"'))
      continue;
    const std::string_view before = source.substr(0, all[at].text.data() - source.data());
    const std::string_view directive = before.substr(std::min(before.rfind('#'), before.size()));
    if (directive.starts_with("#ifdef LOCAL") || directive.starts_with("#ifndef ONLINE_JUDGE"))
      return std::string(all[at + 2].text.substr(1, all[at + 2].text.size() - 2));
  }
  return {};
}

}  // namespace

BuildNotes build_notes(const PreparedProblem& prepared, const Source& source, const Program& program) {
  const Language& language = *program.plan->language;
  const bool is_debug = source.build != BuildKind::usual;
  return {with_users_paths(program.warnings(), *program.plan), is_debug,
          !is_debug && !language.sanitize_flags.empty() && !prepared.builder.sanitizes(language),
          !language.debug.gdb_flags.empty()};
}

std::string with_users_paths(std::string_view text, const BuildPlan& plan) {
  std::string changed;
  for (TokenReader lines(text); !lines.rest().empty();) {
    const std::string_view line = lines.next_line();
    const std::size_t colon = std::min(line.find(':'), line.size());
    changed.append(colon < line.size() ? users_path(line.substr(0, colon), plan) : line)
        .append(line.substr(colon));
  }
  return changed;
}

void warn_of_local_files(const PreparedProblem& prepared, const Source& source) {
  if (source.build == BuildKind::usual || !prepared.problem.input_file.empty()) return;
  const BuildPlan& plan = prepared.builder.plan(source);
  const auto main = std::ranges::find(plan.files.files, plan.files.main, &NamedBlob::name);
  if (plan.language->imports != Imports::c || main == plan.files.files.end()) return;
  const std::string input = locally_reopened(main->bytes.view(), "stdin");
  const std::string output = locally_reopened(main->bytes.view(), "stdout");
  if (input.empty() && output.empty()) return;
  prepared.progress.warn(
      {{source.path},
       "its debug build opens " + (input.empty() ? output : input) + " in place of a standard stream",
       "give --files " + input + "," + output});
}

}  // namespace gavel
