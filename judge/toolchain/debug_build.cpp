// The part of ProgramBuilder that turns a language into its debug form.

#include <algorithm>
#include <iterator>

#include "judge/toolchain/program_builder.hpp"

namespace gavel {

const Language& ProgramBuilder::as_built(const Language& language, BuildKind kind) const {
  if (kind == BuildKind::usual) return language;
  return debug_languages_.get({&language, kind}, [&] {
    Language built = language;
    if (!language.sanitize_flags.empty()) {
      std::ranges::copy(language.sanitize_flags, std::back_inserter(built.flags));
      built.usual = language.sanitized;
      // The usual ones link statically and strip the program, and neither goes with a sanitizer.
      built.link_flags.clear();
      built.link_flags_with.clear();
    }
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
