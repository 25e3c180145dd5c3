// The part of ProgramBuilder that turns a language into its debug form.

#include <algorithm>
#include <iterator>

#include "judge/toolchain/program_builder.hpp"
#include "judge/toolchain/sanitized_language.hpp"

namespace gavel {

const Language& ProgramBuilder::as_built(const Language& language, BuildKind kind) const {
  if (kind == BuildKind::usual) return language;
  return debug_languages_.get({&language, kind}, [&] {
    Language built = language.sanitize_flags.empty() ? language : with_sanitizers(language);
    // See run/support/smaller_stack.cpp.
    if (!language.sanitize_flags.empty() && !language.support.empty())
      built.added.link_flags.emplace_back("-Wl,-u,gavel_use_smaller_stack");
    std::ranges::copy(language.debug.flags, std::back_inserter(built.flags));
    if (kind == BuildKind::for_gdb) {
      std::ranges::copy(language.debug.gdb_flags, std::back_inserter(built.flags));
      // Precompiling a header for these flags would take longer than a few builds do.
      built.precompiled.clear();
      built.warm = WarmLoading::none;
    }
    const ProgramPatch changes{.replace = language.debug.replace};
    for (Words* command : {&built.compile, &built.precompile, &built.run})
      *command = changes.applied_to(*command);
    for (RunSettings* settings : {&built.usual, &built.sanitized})
      settings->environment.emplace_back("LOCAL=1");
    return built;
  });
}

}  // namespace gavel
